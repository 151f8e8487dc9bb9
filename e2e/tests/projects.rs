//! A trial for each project.

fn main() -> std::process::ExitCode {
    timetrial_e2e::test_main()
}
