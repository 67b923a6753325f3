//! The `maze` program.

fn main() -> std::process::ExitCode {
    maze::main()
}
