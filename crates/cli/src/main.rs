mod out_of_memory;

#[global_allocator]
static ALLOCATOR: out_of_memory::Allocator = out_of_memory::Allocator;

fn main() -> std::process::ExitCode {
    eulerscope_cli::run(std::env::args_os()).into()
}
