//! The one interface to what the app runs on: a browser, a simulator or an Android device.

pub mod mobile;
mod web;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use timetrial::project::Project;

use crate::app::App;
use crate::error::Result;
use crate::options::Subject;
use crate::platform::Platform;
use crate::results::{BrowserUse, DeviceInfo};

/// A claimed device with the app on it. Dropping it puts everything back and releases it.
pub trait Device {
    fn info(&self) -> DeviceInfo;

    /// The versions of the tools behind it, by their names in the results' `host`, such as `xcode` and `warden`.
    fn toolchain(&self) -> Vec<(String, String)> {
        Vec::new()
    }

    /// How a framework reaches it. This may change in [`Device::before_framework`].
    fn address(&self) -> Address;

    /// Puts it into the state that every framework starts from. Not timed.
    fn before_framework(&mut self, handover: &Handover<'_>) -> Result<()>;

    /// Not timed.
    fn before_rep(&mut self) -> Result<()> {
        Ok(())
    }

    /// Opens the app and leaves it alone, for the idle control. On `web` it is at `url`.
    fn launch_app(&mut self, url: Option<&str>) -> Result<()>;

    /// What happened to it, if it has ended since [`Device::before_framework`], which brings it back.
    fn death(&self) -> Option<String> {
        None
    }

    /// Reads its use of CPU and memory: at the start and the end of every phase, and twice a second in between.
    fn meter(&self) -> Meter;

    /// Those of these driver apps that are installed. An id that ends in `*` is a prefix.
    fn installed(&self, _driver_apps: &[String]) -> Result<Vec<String>> {
        Ok(Vec::new())
    }

    /// Whether the host is kept from sleeping.
    fn caffeinated(&self) -> bool {
        false
    }

    /// What it did for fairness, as it really went: a sentence for each rule. Asked after [`Device::close`].
    fn rules(&self) -> Vec<String>;

    /// Saves its final state into the run's folder, and does what dropping would. Called on every way out.
    fn close(&mut self, _run_dir: &Path) {}
}

#[derive(Debug, Clone, Default)]
pub struct Address {
    /// A UDID, an adb serial, or `chromium-cdp-PORT`.
    pub device: String,
    /// With no slash at the end. The run fills it in.
    pub app_url: Option<String>,
    /// On `web`.
    pub cdp_url: Option<String>,
}

/// The change from one framework to the next.
#[derive(Debug, Clone, Copy, Default)]
pub struct Handover<'a> {
    /// The driver apps of the framework whose turn it is.
    pub next_drivers: &'a [String],
    /// The driver apps of every known framework.
    pub all_drivers: &'a [String],
    /// Whose browser that framework drives, on `web`.
    pub browser: BrowserUse,
    pub keep_drivers: bool,
    pub reboot: bool,
}

pub type Meter = Arc<dyn Fn(Moment) -> Reading + Send + Sync>;

/// When a [`Meter`] is read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Moment {
    /// At the start or the end of a phase, outside its time.
    Edge,
    /// During it, when a meter whose readings disturb the device may skip one.
    Between,
}

/// What a device cannot tell is `None`.
#[derive(Debug, Clone, Copy, Default)]
pub struct Reading {
    /// All CPU time so far.
    pub cpu: Option<Duration>,
    /// The use since the last reading, from a meter that skips some. 100 is one core.
    pub cpu_pct: Option<f64>,
    pub rss_bytes: Option<u64>,
    /// The figures are from inside an emulator or a phone, and are no share of the host's.
    pub guest: bool,
}

/// Whether this machine has the tools for the platform. Instant; an error says what is missing and how to get it.
pub fn check(platform: Platform) -> Result<()> {
    match platform {
        Platform::Web => Ok(timetrial::tools::chromium().map(drop)?),
        _ => mobile::check(platform),
    }
}

/// Claims or starts a device, and puts the app on it. Its own commands are logged to `log`.
pub fn open(project: &Project, subject: &Subject, app: &App, need: BrowserUse, log: &Path) -> Result<Box<dyn Device>> {
    match subject.platform() {
        Platform::Web => Ok(Box::new(web::Web::open(need, log)?)),
        _ => mobile::open(project, subject, app, log),
    }
}
