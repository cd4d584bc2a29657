//! The `homhunt` command.

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    homhunt::main_with(homhunt::Registry::default())
}
