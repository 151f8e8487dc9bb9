//! Every canonical test in every framework, as trials.

fn main() -> std::process::ExitCode {
    timetrial_bench::test_main()
}
