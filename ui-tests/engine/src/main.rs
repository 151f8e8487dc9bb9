//! The `timetrial-ui` program.

fn main() -> std::process::ExitCode {
    timetrial_ui::main()
}
