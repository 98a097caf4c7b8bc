fn main() -> std::process::ExitCode {
    vscc::cli::main()
}
