//! Every script of every app in the UI suite, as trials.

fn main() -> std::process::ExitCode {
    timetrial_ui::test_main()
}
