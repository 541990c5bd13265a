fn main() -> std::process::ExitCode {
    campus_roam::cli::main()
}
