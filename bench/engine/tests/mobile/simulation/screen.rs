//! What becomes of a test on a simulated device. Nothing is tapped: it passes if the harness left the device as a
//! real framework would need it.

use super::{Handset, Refusal, State, daemon, fail};

const SCALES: [&str; 3] = ["window_animation_scale", "transition_animation_scale", "animator_duration_scale"];
pub const INJECTED: &str = "DYLD_INSERT_LIBRARIES";

/// One native run of a framework.
pub struct Session<'a> {
    pub framework: &'a str,
    pub device: &'a str,
    pub app: &'a str,
    pub scheme: &'a str,
}

impl Session<'_> {
    /// Starts the framework's driver, which changes the device as the real one does.
    pub fn begin(&self) -> Result<(), Refusal> {
        if std::env::vars().any(|(name, _)| name == "ANTHROPIC_API_KEY") {
            return fail(1, "a model's key reached the framework");
        }
        let drivers: &[&str] = match (self.framework, State::device(self.device, |device| Ok(device.is_ios))?) {
            ("agent-device" | "tester-army", true) => &["com.callstack.agentdevice.runner.uitests.xctrunner"],
            ("agent-device" | "tester-army", false) => {
                &["com.callstack.agentdevice.snapshothelper", "com.callstack.agentdevice.imehelper"]
            }
            ("argent", false) => &["com.argent.androiddevtools"],
            _ => &[],
        };
        State::device(self.device, |device| {
            if let Some(other) = device.running.iter().find(|app| !drivers.contains(&app.as_str())) {
                return fail(1, format!("{other} was still running"));
            }
            device.installed.extend(drivers.iter().map(ToString::to_string));
            device.running.extend(drivers.iter().map(ToString::to_string));
            match (self.framework, device.is_ios) {
                ("warden", false) => device.settings.extend(SCALES.map(|key| (key.to_owned(), "0".to_owned()))),
                ("argent", true) => drop(device.launchd_env.insert(INJECTED.to_owned(), "argent.dylib".to_owned())),
                _ => {}
            }
            Ok(())
        })?;
        if State::has_quirk(&format!("{} hangs", self.framework)) {
            daemon::hang();
        }
        Ok(())
    }

    /// The test's error, if it fails.
    pub fn play(&self, name: &str) -> Result<Option<String>, Refusal> {
        State::device(self.device, |device| {
            device.running.insert(self.app.to_owned());
            Ok(self.obstacle(device, name.contains("deep")).map(str::to_owned))
        })
    }

    fn obstacle(&self, device: &Handset, follows_link: bool) -> Option<&'static str> {
        let approval = format!(
            "com.apple.launchservices.schemeapproval com.apple.CoreSimulator.CoreSimulatorBridge-->{}",
            self.scheme
        );
        let is_approved = device.settings_at_boot.get(&approval).is_some_and(|app| app == self.app);
        let is_still = SCALES.iter().any(|key| device.scale_in_force(key) == "0");
        [
            (!device.installed.contains(self.app), "the app is not installed"),
            (device.slim, "the simulator lacks daemons that other workers' have"),
            (device.dialog, "a dialog covers the app"),
            (device.is_ios && follows_link && !is_approved, "an \"Open in\" sheet covers the app"),
            (self.framework != "argent" && device.launchd_env.contains_key(INJECTED), "Argent's library is in the app"),
            (self.framework != "warden" && is_still, "warden's animation scales are still set"),
        ]
        .into_iter()
        .find_map(|(holds, obstacle)| holds.then_some(obstacle))
    }
}

/// The titles of the `test('…')` calls in a spec.
pub fn titles(spec: &std::path::Path) -> Vec<String> {
    let source = std::fs::read_to_string(spec).unwrap();
    source.lines().filter_map(|line| Some(line.strip_prefix("test('")?.split_once("', ")?.0.to_owned())).collect()
}

/// The files of a folder whose names end so, sorted.
pub fn files_in(dir: &str, ending: &str) -> Vec<std::path::PathBuf> {
    let paths = std::fs::read_dir(dir).unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> = paths.filter(|path| path.to_str().unwrap().ends_with(ending)).collect();
    paths.sort();
    paths
}

/// The text between two marks.
pub fn between<'a>(text: &'a str, before: &str, after: &str) -> &'a str {
    text.split_once(before).and_then(|(_, rest)| rest.split_once(after)).unwrap_or_default().0
}
