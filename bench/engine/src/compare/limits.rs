//! The limits that fail a CI job, and the rules that they make.

use clap::Args;
use timetrial::cli::percent;
use timetrial::page::Unit;
use timetrial::stats::gate::Rule;

use crate::history::{SUITE_TIME, TEST_TIME};

#[derive(Debug, Clone, Default, Args)]
pub struct Limits {
    /// Exit 1 if the whole 95% interval says that a suite got more than PCT percent slower
    #[arg(long, env = "BENCH_MAX_REGRESSION", value_name = "PCT", value_parser = percent)]
    pub max_regression: Option<f64>,
    /// Exit 1 if any one test surely got more than PCT percent slower, and by 5 ms or more
    #[arg(long, env = "BENCH_MAX_TEST_REGRESSION", value_name = "PCT", value_parser = percent)]
    pub max_test_regression: Option<f64>,
    /// Exit 1 if a framework's CPU time or peak memory per repetition rose by more than PCT percent
    #[arg(long, env = "BENCH_MAX_CPU_REGRESSION", value_name = "PCT", value_parser = percent)]
    pub max_cpu_regression: Option<f64>,
    /// Exit 1 if the CPU time of framework, device and server together surely rose by more than PCT percent
    #[arg(long, env = "BENCH_MAX_TOTAL_CPU_REGRESSION", value_name = "PCT", value_parser = percent)]
    pub max_total_cpu_regression: Option<f64>,
}

impl Limits {
    pub fn any(&self) -> bool {
        self.need_samples() || self.max_cpu_regression.is_some()
    }

    /// Whether a limit is set that needs samples, which a baseline file lacks.
    pub(super) fn need_samples(&self) -> bool {
        self.max_regression.or(self.max_test_regression).or(self.max_total_cpu_regression).is_some()
    }

    pub(super) fn suites(&self) -> Rule {
        Rule { limit: self.max_regression, ..SUITE_TIME }
    }

    pub(super) fn tests(&self) -> Rule {
        Rule { limit: self.max_test_regression, ..TEST_TIME }
    }

    pub(super) fn cpu(&self) -> Rule {
        Rule { limit: self.max_cpu_regression, measure: "as much CPU time", ..SUITE_TIME }
    }

    pub(super) fn total_cpu(&self) -> Rule {
        Rule { limit: self.max_total_cpu_regression, measure: "as much total CPU time", ..SUITE_TIME }
    }

    pub(super) fn memory(&self) -> Rule {
        Rule { unit: Unit::Bytes, measure: "as much memory", ..self.cpu() }
    }
}
