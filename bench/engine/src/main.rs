//! The `timetrial-bench` program.

fn main() -> std::process::ExitCode {
    timetrial_bench::main()
}
