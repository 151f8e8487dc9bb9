//! What the three command lines share.

mod switch;
mod time;

use clap::{CommandFactory, Parser};
pub use clap_complete::Shell;

pub use switch::Switch;
pub use time::Time;

use crate::{exit, terminal};

/// [`Parser::parse`], which also fails if the help or the version cannot be written.
pub fn parse<Cli: Parser>() -> Cli {
    Cli::try_parse().unwrap_or_else(|answer| {
        if answer.use_stderr() {
            answer.exit();
        }
        terminal::check(answer.print());
        std::process::exit(if terminal::failed() { exit::FAILED.into() } else { 0 })
    })
}

/// Prints the program's completion script.
pub fn print_completions<Cli: CommandFactory>(shell: Shell, program: &str) {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), program, &mut script);
    crate::terminal::print(&String::from_utf8_lossy(&script));
}

/// Parses a limit such as `10` or `7.5%`.
pub fn percent(text: &str) -> Result<f64, &'static str> {
    let number = text.strip_suffix('%').unwrap_or(text).parse::<f64>().ok();
    number.filter(|number| number.is_finite() && *number >= 0.0).ok_or("it must be a percentage, as in 10 or 7.5%")
}
