//! The `homhunt` command.

/// It makes a search a quarter faster than the system's does.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    homhunt::main_with(homhunt::Registry::default())
}
