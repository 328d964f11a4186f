//! The `physics-lab` program.

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    physics_lab::cli::main()
}

/// The page's script starts the lab, through `page.rs`.
#[cfg(target_family = "wasm")]
fn main() {
    use physics_lab as _;
}
