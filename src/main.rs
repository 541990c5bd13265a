//! The `campus` command.

mod process;

fn main() -> std::process::ExitCode {
    // SAFETY: no thread has been started yet.
    unsafe { process::set_up() };
    campus_roam::cli::main()
}
