//! The options that every command which runs a host has.

use std::env;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use timetrial::cli::{Switch, Time};

use crate::modules::{Loading, Mode};
use crate::render::AdapterChoice;

/// How scripts run, in the program and under `cargo test` alike.
#[derive(Debug, Clone, Default, clap::Args, Serialize, Deserialize)]
pub struct Options {
    /// Store the pictures and trees that expectScreenshot and expectAccessibilityTree compare with
    #[arg(long, env = "UI_UPDATE", value_parser = Switch::Lenient)]
    pub update: bool,
    /// Draw every frame, so that each has its paint and render cost. By default only screenshots and resizes draw
    #[arg(long, env = "UI_RENDER_FRAMES", value_parser = Switch::Lenient)]
    pub render_frames: bool,
    /// The renderer. The GPU ones need the cargo feature `gpu`
    #[arg(long, env = "UI_ADAPTER", value_enum, default_value_t)]
    pub adapter: AdapterChoice,
    /// NODE_ENV, which picks the builds of packages
    #[arg(long, env = "UI_MODE", value_enum, default_value_t)]
    pub mode: Mode,
    #[command(flatten)]
    pub loading: Loading,
    /// A script's limit in wall time, as in 90s [default: 30s, or ARGUI_TEST_TIMEOUT_MS]
    #[arg(long, env = "UI_TIMEOUT", value_name = "DURATION", value_parser = Time::WITH_UNIT.at_most(Duration::from_hours(24)))]
    pub timeout: Option<Duration>,
    /// The CPU time that a frame may take, in ms [default: 16.67, or ARGUI_FRAME_BUDGET_MS]
    #[arg(long, env = "UI_FRAME_BUDGET_MS", value_name = "MS", value_parser = budget)]
    pub frame_budget_ms: Option<f64>,
}

fn budget(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|ms: &f64| ms.is_finite() && *ms > 0.0).ok_or("it must be a number above 0, as in 8.33")
}

/// As in argui, a value that is no number counts as unset.
fn argui_number(variable: &str) -> Option<f64> {
    env::var(variable).ok()?.trim().parse().ok().filter(|number: &f64| number.is_finite() && *number >= 0.0)
}

impl Options {
    pub fn timeout(&self) -> Duration {
        let argui_ms = || argui_number("ARGUI_TEST_TIMEOUT_MS").unwrap_or(30_000.0).clamp(100.0, 300_000.0);
        self.timeout.unwrap_or_else(|| Duration::from_secs_f64(argui_ms() / 1e3))
    }

    pub fn frame_budget_ms(&self) -> f64 {
        let argui = || argui_number("ARGUI_FRAME_BUDGET_MS").filter(|budget| *budget > 0.0);
        self.frame_budget_ms.or_else(argui).unwrap_or(16.67)
    }
}
