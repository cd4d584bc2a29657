//! The `homhunt` command.

fn main() -> std::process::ExitCode {
    homhunt::main_with(homhunt::Registry::default())
}
