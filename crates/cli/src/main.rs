fn main() -> std::process::ExitCode {
    eulerscope_cli::run(std::env::args_os()).into()
}
