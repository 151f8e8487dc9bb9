//! An iOS simulator, through `xcrun simctl`.

use std::path::Path;

use timetrial::process::{Cmd, capture};
use timetrial::{Error, Result, note, text};

use super::journal::Journal;
use super::launchd;
use super::simctl::{self, Simulator, simctl};
use super::system::{BOOT_TIMEOUT, BRIEF, INSTALL_TIMEOUT, System};
use crate::app::App;
use crate::device::Meter;

/// Where iOS remembers a tap on "Open", by who opened the link and its scheme.
const APPROVALS: &str = "com.apple.launchservices.schemeapproval";
const SIMCTL_OPENER: &str = "com.apple.CoreSimulator.CoreSimulatorBridge";
/// Argent sets this for the whole simulator and leaves it set, which would load its libraries into the app under
/// every later framework.
const INJECTED: &str = "DYLD_INSERT_LIBRARIES";

pub(super) struct Ios {
    simulator: Simulator,
    journal: Journal,
    bundle_id: String,
    scheme: Option<String>,
    /// Why the app's links could not be approved, if that ever happened.
    unapproved: Option<String>,
    /// The simulator's own value of [`INJECTED`].
    own_libraries: Option<String>,
    injections: usize,
}

impl Ios {
    pub fn boot(simulator: Simulator, app: &App, journal: Journal) -> Result<Self> {
        let (bundle_id, scheme) = (app.bundle_id.clone(), app.scheme.as_ref().map(|scheme| scheme.to_lowercase()));
        let ios = Self { simulator, journal, bundle_id, scheme, unapproved: None, own_libraries: None, injections: 0 };
        ios.start().map(|()| ios)
    }

    fn cmd(&self, verb: &str) -> Cmd {
        simctl(verb).arg(self.id())
    }

    /// A program inside the simulator.
    fn spawn<const N: usize>(&self, words: [&str; N]) -> Cmd {
        self.cmd("spawn").args(words).timeout(BRIEF).cleanup()
    }

    /// Runs a command that fails with one of these words when there is nothing for it to do.
    fn ensure(&self, cmd: &Cmd, already: &[&str]) -> Result<()> {
        let ran = self.journal.run(cmd)?;
        if already.iter().any(|words| ran.stderr.contains(words)) { Ok(()) } else { ran.ok().map(drop) }
    }

    fn start(&self) -> Result<()> {
        self.ensure(&self.cmd("boot").timeout(BOOT_TIMEOUT), &["current state: Booted"])?;
        self.journal.output(&self.cmd("bootstatus").arg("-b").timeout(BOOT_TIMEOUT)).map(drop)
    }

    /// Keeps the "Open in …?" sheet away without any framework's driver. The preference is private to iOS, so a
    /// refusal is reported and the run goes on.
    fn approve_links(&mut self) -> Result<()> {
        let Some(scheme) = &self.scheme else { return Ok(()) };
        let key = format!("{SIMCTL_OPENER}-->{scheme}");
        if self.journal.run(&self.spawn(["defaults", "read", APPROVALS, &key]))?.stdout.trim() == self.bundle_id {
            return Ok(());
        }
        match self.journal.output(&self.spawn(["defaults", "write", APPROVALS, &key, "-string", &self.bundle_id])) {
            Ok(_) => {
                // Some versions of iOS read the approvals only when they boot.
                note!("restarting the simulator once, so that it opens {scheme}:// links without asking");
                self.reboot()
            }
            Err(error) => {
                self.unapproved = Some(text::one_line(&error.to_string()));
                Ok(())
            }
        }
    }

    fn libraries(&self) -> Result<String> {
        Ok(self.journal.run(&self.spawn(["launchctl", "getenv", INJECTED]))?.stdout.trim().to_owned())
    }

    fn reset_libraries(&mut self) -> Result<()> {
        let Some(own) = &self.own_libraries else { return Ok(()) };
        let now = self.libraries()?;
        if now != *own {
            self.injections += usize::from(!now.is_empty());
            self.journal.output(&match own.as_str() {
                "" => self.spawn(["launchctl", "unsetenv", INJECTED]),
                own => self.spawn(["launchctl", "setenv", INJECTED, own]),
            })?;
        }
        Ok(())
    }
}

impl System for Ios {
    fn id(&self) -> &str {
        &self.simulator.udid
    }

    fn kind(&self) -> (String, String) {
        (self.simulator.model(), self.simulator.runtime())
    }

    fn toolchain(&self) -> Option<(String, String)> {
        let printed = capture(&Cmd::new("xcrun").args(["xcodebuild", "-version"])).ok()?.ok().ok()?;
        Some(("xcode".to_owned(), printed.lines().next()?.trim_start_matches("Xcode ").to_owned()))
    }

    fn take_over(&mut self) -> Result<()> {
        self.own_libraries = Some(self.libraries()?);
        self.approve_links()
    }

    fn install(&self, path: &Path) -> Result<()> {
        self.journal.output(&self.cmd("install").arg(path).timeout(INSTALL_TIMEOUT)).map(drop)
    }

    fn uninstall(&self, app: &str) -> Result<()> {
        self.journal.output(&self.cmd("uninstall").arg(app)).map(drop)
    }

    fn installed_apps(&self) -> Result<Vec<String>> {
        Ok(simctl::installed_apps(&self.journal.output(&self.cmd("listapps").timeout(BRIEF).cleanup())?))
    }

    fn running_apps(&self) -> Result<Vec<String>> {
        Ok(simctl::running_apps(&self.journal.output(&self.spawn(["launchctl", "list"]))?))
    }

    fn launch(&self, app: &str) -> Result<()> {
        self.journal.output(&self.cmd("launch").arg(app)).map(drop)
    }

    fn stop(&self, app: &str) -> Result<()> {
        let terminate = self.cmd("terminate").arg(app).timeout(BRIEF).cleanup();
        self.ensure(&terminate, &["found nothing to terminate", "not running", "not currently running"])
    }

    fn reboot(&self) -> Result<()> {
        self.ensure(&self.cmd("shutdown").timeout(BOOT_TIMEOUT), &["current state: Shutdown"])?;
        self.start()
    }

    fn level(&mut self) -> Result<()> {
        self.approve_links()?;
        self.reset_libraries()
    }

    fn meter(&self) -> Meter {
        launchd::meter(self.id())
    }

    fn screenshot(&self, png: &Path) -> Result<()> {
        let png = std::path::absolute(png).map_err(Error::io("write", png))?;
        self.journal.output(&self.cmd("io").arg("screenshot").arg(png).timeout(BRIEF).cleanup()).map(drop)
    }

    fn restore(&mut self) -> Result<()> {
        self.reset_libraries()
    }

    fn rules(&self) -> Vec<String> {
        let links = match (&self.scheme, &self.unapproved) {
            (None, _) => "The manifest names no scheme, so a link may have raised the \"Open in …?\" sheet.".to_owned(),
            (Some(scheme), None) => {
                format!("{scheme}:// links were approved before every turn, which keeps the \"Open in …?\" sheet away.")
            }
            (Some(scheme), Some(cause)) => {
                format!("{scheme}:// links could not be approved, so the \"Open in …?\" sheet may have shown: {cause}")
            }
        };
        let own = match self.own_libraries.as_deref().unwrap_or_default() {
            "" => "no library injected into the app".to_owned(),
            own => format!("the simulator's own injected libraries ({own})"),
        };
        let libraries = match self.injections {
            0 => format!("Every framework started with {own}."),
            turns => format!(
                "Every framework started with {own}; {} left some, which were taken out.",
                text::count(turns, "turn")
            ),
        };
        let meter = "The device's CPU and memory are those of every process in the simulator, each up to the last \
            sample before it ended.";
        vec![links, libraries, meter.to_owned()]
    }
}
