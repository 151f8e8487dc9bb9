//! A device for the length of a run: the steps that iOS and Android share, in their order.

use std::path::Path;

use timetrial::terminal::Progress;
use timetrial::{files, note, text};

use super::awake::Awake;
use super::journal::Journal;
use super::lease::Lease;
use super::system::{BRIEF, System};
use crate::app::App;
use crate::device::{Address, Device, Handover, Meter};
use crate::error::Result;
use crate::platform::Platform;
use crate::results::DeviceInfo;

pub(super) struct Held {
    system: Box<dyn System>,
    journal: Journal,
    info: DeviceInfo,
    bundle_id: String,
    /// `None` once it is closed.
    lease: Option<Lease>,
    lease_rule: String,
    awake: Awake,
    /// The driver apps of every framework, as the last handover named them.
    drivers: Vec<String>,
    tally: Tally,
}

#[derive(Debug, Default)]
struct Tally {
    turns: usize,
    reboots: usize,
    reps: usize,
    kept_drivers: bool,
    uninstalled: usize,
    /// What went wrong on the way out.
    mishaps: Vec<String>,
}

impl Held {
    pub fn new(
        system: Box<dyn System>,
        info: DeviceInfo,
        lease: Lease,
        app: &App,
        awake: Awake,
        journal: Journal,
    ) -> Self {
        let (bundle_id, lease_rule) = (app.bundle_id.clone(), lease.rule().to_owned());
        let (lease, drivers, tally) = (Some(lease), Vec::new(), Tally::default());
        Self { system, journal, info, bundle_id, lease, lease_rule, awake, drivers, tally }
    }

    pub fn set_up(&mut self, app: &App) -> Result<()> {
        self.system.take_over()?;
        Ok(self.system.install(&app.path)?)
    }

    /// On Android a driver that runs on holds the one accessibility connection.
    fn stop_apps(&self) -> Result<()> {
        let drivers = self.installed(&self.drivers)?;
        Ok(drivers.iter().chain([&self.bundle_id]).try_for_each(|app| self.system.stop(app))?)
    }

    fn save_state(&self, run_dir: &Path) -> [Result<()>; 2] {
        let screenshot = self.system.screenshot(&run_dir.join("sim-final.png"));
        let lines =
            self.system.running_apps().map(|apps| apps.iter().map(|app| app.clone() + "\n").collect::<String>());
        let running = lines.and_then(|lines| files::write(&run_dir.join("running-apps.txt"), lines));
        [screenshot, running].map(|saved| Ok(saved?))
    }

    /// Every step is tried, whatever became of the one before.
    fn give_up(&mut self) {
        let Some(lease) = self.lease.take() else { return };
        let (stopped, restored) = (self.stop_apps(), self.system.restore().map_err(Into::into));
        for error in [stopped, restored].into_iter().filter_map(Result::err) {
            note!("warning: the device was not put back as it was: {error}");
            self.tally
                .mishaps
                .push(format!("The device was not put back as it was: {}", text::one_line(&error.to_string())));
        }
        self.tally.mishaps.extend(lease.release());
    }
}

impl Device for Held {
    fn info(&self) -> DeviceInfo {
        self.info.clone()
    }

    fn toolchain(&self) -> Vec<(String, String)> {
        let warden = self.lease.as_ref().and_then(Lease::warden).and_then(|warden| warden.build().ok());
        self.system.toolchain().into_iter().chain(warden.map(|build| ("warden".to_owned(), build.version))).collect()
    }

    fn address(&self) -> Address {
        Address { device: self.info.udid.clone(), ..Address::default() }
    }

    fn before_framework(&mut self, handover: &Handover<'_>) -> Result<()> {
        // warden's helper outlives a lease, and two accessibility clients on one simulator slow each other down.
        if let (Some(warden), Platform::Ios) = (self.lease.as_ref().and_then(Lease::warden), self.info.platform) {
            self.journal.run(&warden.cmd(["ui", "close", "--udid", &self.info.udid, "--json"]).timeout(BRIEF))?;
        }
        self.drivers = handover.all_drivers.to_vec();
        self.stop_apps()?;
        self.tally.kept_drivers = handover.keep_drivers;
        if !handover.keep_drivers {
            for driver in self.installed(handover.next_drivers)? {
                self.system.uninstall(&driver)?;
                self.tally.uninstalled += 1;
            }
        }
        if handover.reboot {
            let _progress = Progress::start("restarting the device");
            self.system.reboot()?;
            self.tally.reboots += 1;
        }
        self.system.level()?;
        self.tally.turns += 1;
        Ok(())
    }

    fn before_rep(&mut self) -> Result<()> {
        self.system.stop(&self.bundle_id)?;
        self.system.clear_screen()?;
        self.tally.reps += 1;
        Ok(())
    }

    fn launch_app(&mut self, _url: Option<&str>) -> Result<()> {
        Ok(self.system.launch(&self.bundle_id)?)
    }

    fn meter(&self) -> Meter {
        self.system.meter()
    }

    fn installed(&self, driver_apps: &[String]) -> Result<Vec<String>> {
        if driver_apps.is_empty() {
            return Ok(Vec::new());
        }
        let names =
            |app: &String, id: &String| id.strip_suffix('*').map_or(app == id, |prefix| app.starts_with(prefix));
        let is_driver = |app: &String| *app != self.bundle_id && driver_apps.iter().any(|id| names(app, id));
        Ok(self.system.installed_apps()?.into_iter().filter(is_driver).collect())
    }

    fn caffeinated(&self) -> bool {
        self.awake.holds()
    }

    fn rules(&self) -> Vec<String> {
        let Tally { turns, reboots, reps, kept_drivers, uninstalled, mishaps } = &self.tally;
        let own_drivers = match kept_drivers {
            true => "they stayed installed (--keep-drivers)".to_owned(),
            false => format!("the next framework's were uninstalled ({} in all)", text::count(*uninstalled, "app")),
        };
        let mut rules = vec![
            self.lease_rule.clone(),
            format!("The app was installed once, and stopped before every repetition ({reps} in all)."),
            format!("Before every turn ({turns} in all) each framework's driver apps were stopped, and {own_drivers}."),
        ];
        rules.extend(
            (*reboots > 0).then(|| format!("The device was restarted before {}.", text::count(*reboots, "turn"))),
        );
        rules.extend(self.awake.rule());
        rules.extend(self.system.rules());
        rules.extend(mishaps.iter().cloned());
        rules
    }

    fn close(&mut self, run_dir: &Path) {
        if self.lease.is_some() {
            for error in self.save_state(run_dir).into_iter().filter_map(Result::err) {
                note!("warning: the device's last state was not saved: {error}");
            }
        }
        self.give_up();
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        self.give_up();
    }
}
