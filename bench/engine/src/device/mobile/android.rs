//! An Android emulator or phone, through `adb`.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::{Duration, Instant};

use regex::Regex;
use timetrial::process::{Cmd, Scope, capture};
use timetrial::{Result, files, interrupt, text};

use super::adb::Adb;
use super::android_meter;
use super::settings::Original;
use super::system::{BOOT_TIMEOUT, BRIEF, INSTALL_TIMEOUT, System};
use crate::app::App;
use crate::device::Meter;

pub(super) struct Android {
    adb: Adb,
    package: String,
    model: String,
    release: String,
    original: Option<Original>,
    /// How many turns left other animation scales than they found.
    rescaled: usize,
    dialogs: usize,
    /// The helpers that still ran on the device when a turn began.
    lingering: BTreeSet<String>,
}

impl Android {
    pub fn connect(adb: Adb, app: &App) -> Result<Self> {
        wait_for_boot(&adb)?;
        let (model, release) = (adb.property("ro.product.model")?, adb.property("ro.build.version.release")?);
        let package = app.bundle_id.clone();
        Ok(Self { adb, package, model, release, original: None, rescaled: 0, dialogs: 0, lingering: BTreeSet::new() })
    }

    fn packages(&self, filter: &[&str]) -> Result<Vec<String>> {
        let listing = self.adb.shell(&[&["pm", "list", "packages"], filter].concat())?;
        Ok(listing.lines().filter_map(|line| line.strip_prefix("package:")).map(str::to_owned).collect())
    }

    fn reset_scales(&mut self) -> Result<()> {
        self.rescaled += usize::from(self.original.as_ref().map_or(Ok(false), Original::reset_scales)?);
        Ok(())
    }
}

fn wait_for_boot(adb: &Adb) -> Result<()> {
    let started = Instant::now();
    // While it boots, the device comes and goes.
    while !adb.property("sys.boot_completed").is_ok_and(|completed| completed == "1") {
        if started.elapsed() > BOOT_TIMEOUT {
            let limit = BOOT_TIMEOUT.as_secs();
            return Err(adb.cmd(["shell", "getprop", "sys.boot_completed"]).failure(format!("gave no 1 in {limit} s")));
        }
        interrupt::sleep(Duration::from_secs(1))?;
    }
    Ok(())
}

/// The middle of the dialog's "Close app" button, in what `uiautomator dump` prints.
fn close_button(dump: &str) -> Option<[String; 2]> {
    let button =
        Regex::new(r#"resource-id="android:id/aerr_close"[^>]*bounds="\[(\d+),(\d+)\]\[(\d+),(\d+)\]""#).ok()?;
    let [left, top, right, bottom] = button.captures(dump)?.extract().1.map(|edge| edge.parse::<u32>().ok());
    Some([left?.midpoint(right?).to_string(), top?.midpoint(bottom?).to_string()])
}

impl System for Android {
    fn id(&self) -> &str {
        &self.adb.serial
    }

    fn kind(&self) -> (String, String) {
        (self.model.clone(), format!("Android {}", self.release))
    }

    fn toolchain(&self) -> Option<(String, String)> {
        let printed = capture(&Cmd::new("adb").arg("version")).ok()?.ok().ok()?;
        Some(("adb".to_owned(), printed.lines().find_map(|line| line.strip_prefix("Version "))?.to_owned()))
    }

    fn take_over(&mut self) -> Result<()> {
        self.original.insert(Original::record(&self.adb)?).hide_error_dialogs()
    }

    fn install(&self, path: &Path) -> Result<()> {
        self.adb.change_packages(&self.adb.cmd(["install", "-r"]).arg(path).timeout(INSTALL_TIMEOUT))
    }

    fn uninstall(&self, app: &str) -> Result<()> {
        self.adb.change_packages(&self.adb.cmd(["uninstall", app]))
    }

    fn installed_apps(&self) -> Result<Vec<String>> {
        self.packages(&[])
    }

    fn running_apps(&self) -> Result<Vec<String>> {
        let names = self.adb.shell(&["ps", "-A", "-o", "NAME"])?;
        let runs = |package: &String| names.lines().any(|name| name.trim().split(':').next() == Some(package));
        Ok(self.packages(&["-3"])?.into_iter().filter(runs).collect())
    }

    fn launch(&self, app: &str) -> Result<()> {
        let launcher = ["-a", "android.intent.action.MAIN", "-c", "android.intent.category.LAUNCHER", app];
        let resolved =
            self.adb.shell(&[["cmd", "package", "resolve-activity", "--brief"].as_slice(), &launcher].concat())?;
        match resolved.lines().next_back().filter(|activity| activity.contains('/')) {
            Some(activity) => self.adb.shell(&["am", "start", "-W", "-n", activity]).map(drop),
            None => {
                Err(self.adb.cmd(["shell", "cmd", "package"]).failure(format!("found no launcher activity in {app}")))
            }
        }
    }

    fn stop(&self, app: &str) -> Result<()> {
        self.adb.shell(&["am", "force-stop", app]).map(drop)
    }

    fn reboot(&self) -> Result<()> {
        // `adb reboot` may return while the old system still answers, with its `sys.boot_completed` set.
        let boot_id = || self.adb.shell(&["cat", "/proc/sys/kernel/random/boot_id"]);
        let (before, started, reboot) = (boot_id()?, Instant::now(), self.adb.cmd(["reboot"]));
        self.adb.journal.output(&reboot)?;
        while !boot_id().is_ok_and(|now| now != before) {
            if started.elapsed() > BOOT_TIMEOUT {
                return Err(reboot.failure(format!("brought no new system up in {} s", BOOT_TIMEOUT.as_secs())));
            }
            interrupt::sleep(Duration::from_secs(1))?;
        }
        wait_for_boot(&self.adb)
    }

    fn level(&mut self) -> Result<()> {
        let helpers = android_meter::helpers(&self.adb, &self.package);
        self.lingering.extend(helpers.iter().map(|args| text::truncate(args, 100)));
        self.reset_scales()
    }

    fn clear_screen(&mut self) -> Result<()> {
        if !self.adb.shell(&["dumpsys", "window", "windows"])?.contains("Application Not Responding:") {
            return Ok(());
        }
        self.dialogs += 1;
        // There is no dump while a framework's helper holds the accessibility connection.
        let dump = self.adb.journal.run(&self.adb.cmd(["exec-out", "uiautomator", "dump", "/dev/tty"]))?;
        match close_button(&dump.stdout) {
            Some([x, y]) => self.adb.shell(&["input", "tap", &x, &y]).map(drop),
            None => self.adb.shell(&["input", "keyevent", "BACK"]).map(drop),
        }
    }

    fn meter(&self) -> Meter {
        android_meter::meter(self.adb.clone(), self.package.clone())
    }

    fn screenshot(&self, png: &Path) -> Result<()> {
        files::remove(png)?;
        let screencap = self.adb.cmd(["exec-out", "screencap", "-p"]).stdout(png).timeout(BRIEF).cleanup();
        Scope::new().run_ok(&screencap).map(drop).inspect_err(|_| drop(files::remove(png)))
    }

    fn restore(&mut self) -> Result<()> {
        self.reset_scales()?;
        self.original.as_ref().map_or(Ok(()), Original::restore_the_rest)
    }

    fn rules(&self) -> Vec<String> {
        let scales = self.original.iter().map(|original| {
            let changed = match self.rescaled {
                0 => "none left them changed".to_owned(),
                turns => format!("{} changed them, and so did not run under the same ones", text::count(turns, "turn")),
            };
            format!(
                "Every framework started from the device's own animation scales ({}); {changed}.",
                original.describe_scales()
            )
        });
        let off = self.original.iter().filter(|original| original.animations_are_off()).map(|_| {
            "Animations were already off when the run began. If another tool left them so, set the scales to 1."
                .to_owned()
        });
        let dialogs = (self.dialogs > 0).then(|| {
            format!("A not-responding dialog had to be closed before {}.", text::count(self.dialogs, "repetition"))
        });
        let lingering =
            self.lingering.iter().map(|args| format!("A helper still ran on the device when a turn began: {args}"));
        scales.chain(off).chain(dialogs).chain(lingering).chain([android_meter::RULE.to_owned()]).collect()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_close_button_is_found_among_the_others() {
        let node = |id: &str, bounds: &str| {
            format!(r#"<node resource-id="android:id/{id}" class="Button" bounds="{bounds}" />"#)
        };
        let wait = node("aerr_wait", "[0,0][10,10]");
        let dump = format!("{wait}{}", node("aerr_close", "[70,1170][1010,1296]"));
        assert_eq!(super::close_button(&dump).unwrap(), ["540", "1233"]);
        assert_eq!(super::close_button(&wait), None);
    }
}
