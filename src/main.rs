//! The `cargo see-estimate` binary.

fn main() -> std::process::ExitCode {
    see_estimate::cli::main()
}
