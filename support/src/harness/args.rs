//! libtest's command line, with the parts that libtest-mimic lacks, and the choice of trials.

use clap::Args;
use libtest_mimic::Arguments;

use super::Case;

/// libtest's flags and filters. Flatten this into a job's own options.
#[derive(Debug, Clone, Args)]
#[command(
    next_help_heading = "Test harness",
    help_template = "{about-with-newline}\n{usage-heading} {usage}\n\n{all-args}{after-help}"
)]
pub struct TestArgs {
    #[command(flatten)]
    libtest: Arguments,
    /// More filters; a trial that matches any of them runs
    #[arg(value_name = "FILTERS")]
    more_filters: Vec<String>,
    #[arg(long, hide = true)]
    no_capture: bool,
    // Accepted because IDEs pass it. Times are in the job's own report.
    #[arg(long, hide = true)]
    report_time: bool,
}

impl TestArgs {
    /// Whether the trials are only to be listed.
    pub fn lists(&self) -> bool {
        self.libtest.list
    }

    pub(super) fn threads(&self) -> Option<usize> {
        self.libtest.test_threads
    }

    pub(super) fn check(&self) -> Result<(), &'static str> {
        if self.threads() == Some(0) { Err("--test-threads must be at least 1") } else { Ok(()) }
    }

    fn filters_in(&self, name: &str) -> bool {
        let hit = |filter: &String| if self.libtest.exact { name == spelled(filter) } else { matches(name, filter) };
        let mut filters = self.libtest.filter.iter().chain(&self.more_filters).peekable();
        (filters.peek().is_none() || filters.any(hit)) && !self.libtest.skip.iter().any(hit)
    }

    /// Whether the trial is part of this run, be it as an ignored one.
    pub(super) fn runs(&self, case: &Case) -> bool {
        let wanted = !self.libtest.ignored || case.unavailable.is_some();
        !self.lists() && !self.libtest.bench && wanted && self.filters_in(&case.name)
    }

    /// Whether a trial that is part of this run is really started.
    pub(super) fn starts(&self, case: &Case) -> bool {
        case.unavailable.is_none() || self.libtest.ignored || self.libtest.include_ignored
    }

    /// Arguments under which libtest-mimic picks the same trials, and counts the rest as filtered out.
    pub(super) fn for_libtest(&self, cases: &[Case]) -> Arguments {
        let skip = cases.iter().map(|case| case.name.clone()).filter(|name| !self.filters_in(name)).collect();
        Arguments { filter: None, exact: true, skip, ..self.libtest.clone() }
    }
}

/// The trial name for a path of ids: `["tester-army", "sign-in/valid"]` is `tester_army::sign_in::valid`.
pub fn trial_name(ids: &[&str]) -> String {
    spelled(&ids.join("/"))
}

/// Whether a filter, which may be written with an id's own `-` and `/`, is part of a trial's name.
pub fn matches(name: &str, filter: &str) -> bool {
    name.contains(&spelled(filter))
}

fn spelled(id: &str) -> String {
    id.replace('-', "_").replace('/', "::")
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;

    #[derive(Parser)]
    struct Cli {
        #[command(flatten)]
        args: TestArgs,
    }

    fn selected(command_line: &str) -> Vec<&'static str> {
        let args = Cli::parse_from(["test"].into_iter().chain(command_line.split_whitespace())).args;
        let case = |name: &str| Case { name: name.into(), unavailable: name.starts_with('c').then(String::new) };
        ["a::deep_link", "a::sign_in::ok", "b::deep_link", "c::deep_link"]
            .into_iter()
            .filter(|name| args.runs(&case(name)) && args.starts(&case(name)))
            .collect()
    }

    #[test]
    fn filters_select_as_in_libtest() {
        assert_eq!(selected("sign_in b::"), ["a::sign_in::ok", "b::deep_link"]);
        assert_eq!(selected("sign-in/ok --no-capture --report-time"), ["a::sign_in::ok"]);
        assert_eq!(selected("deep-link --skip a:: --include-ignored"), ["b::deep_link", "c::deep_link"]);
        assert_eq!(selected("--exact a/deep-link deep_link"), ["a::deep_link"]);
        assert_eq!(selected("--ignored"), ["c::deep_link"]);
        assert_eq!(selected("--list"), [""; 0]);
    }
}
