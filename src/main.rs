fn main() -> std::process::ExitCode {
    // SAFETY: no thread has been started yet.
    unsafe { campus_roam::plugins::engine::quieten_driver() };
    campus_roam::cli::main()
}
