//! The `physics-lab` program.

fn main() -> std::process::ExitCode {
    physics_lab::cli::main()
}
