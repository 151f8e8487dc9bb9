//! The rules that the limits of a CI job make.

use timetrial::page::Unit;
use timetrial::stats::gate::Rule;

use crate::history::{SUITE_TIME, TEST_TIME};
use crate::options::Limits;

impl Limits {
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
