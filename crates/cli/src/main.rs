//! The `robosurf` binary: every command, with the built-in bots.

fn main() -> std::process::ExitCode {
    robosurf_cli::main([])
}
