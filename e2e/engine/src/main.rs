//! The `timetrial-e2e` program.

fn main() -> std::process::ExitCode {
    timetrial_e2e::main()
}
