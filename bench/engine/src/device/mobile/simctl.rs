//! Reads what `xcrun simctl` prints, and chooses a simulator.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Deserialize;
use timetrial::process::Cmd;
use timetrial::{Error, Result, text};

use super::journal::Journal;
use super::system::BOOT_TIMEOUT;

const IOS_RUNTIME: &str = "com.apple.CoreSimulator.SimRuntime.iOS-";

pub(super) fn simctl(verb: &str) -> Cmd {
    Cmd::new("xcrun").args(["simctl", verb])
}

/// One entry of `simctl list devices --json`.
#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Simulator {
    pub udid: String,
    name: String,
    state: String,
    is_available: bool,
    availability_error: Option<String>,
    device_type_identifier: Option<String>,
    /// The iOS version's numbers, from the key that the entry is listed under.
    #[serde(skip)]
    version: Vec<u32>,
}

impl Simulator {
    /// As in `iPhone 17`. Its own name is anyone's choice, and warden numbers its clones.
    pub fn model(&self) -> String {
        let kind = self.device_type_identifier.as_deref().and_then(|identifier| identifier.rsplit('.').next());
        kind.map_or_else(|| self.name.clone(), |kind| kind.replace('-', " "))
    }

    /// As in `iOS 18.2`.
    pub fn runtime(&self) -> String {
        format!("iOS {}", self.version.iter().map(u32::to_string).collect::<Vec<_>>().join("."))
    }

    /// Booted, then an iPhone, then the newest iOS, then the newest plain model. warden makes that model too, so
    /// hosted workers with and without it time the same kind of device.
    fn rank(&self) -> (bool, bool, Vec<u32>, Option<u32>) {
        let model = self.model();
        let generation = model.strip_prefix("iPhone ").and_then(|number| number.parse().ok());
        (self.state == "Booted", model.contains("iPhone"), self.version.clone(), generation)
    }
}

/// The iOS simulators of this machine, usable or not.
#[derive(Debug)]
pub(super) struct Simulators(Vec<Simulator>);

#[derive(Deserialize)]
struct Listing {
    devices: BTreeMap<String, Vec<Simulator>>,
}

impl Simulators {
    pub fn list(journal: &Journal) -> Result<Self> {
        let listing: Listing = journal.json(&simctl("list").args(["devices", "--json"]).timeout(BOOT_TIMEOUT))?;
        let mut all = Vec::new();
        for (runtime, simulators) in listing.devices {
            let Some(version) = runtime.strip_prefix(IOS_RUNTIME) else { continue };
            let version: Vec<u32> = version.split('-').filter_map(|number| number.parse().ok()).collect();
            all.extend(simulators.into_iter().map(|simulator| Simulator { version: version.clone(), ..simulator }));
        }
        Ok(Self(all))
    }

    /// The usable ones, best first.
    pub fn candidates(&self) -> Result<Vec<String>> {
        let mut usable: Vec<_> = self.0.iter().filter(|simulator| simulator.is_available).collect();
        usable.sort_by_key(|simulator| Reverse(simulator.rank()));
        if usable.is_empty() {
            return Err(Error::Missing {
                what: "Xcode has no usable iOS simulator".to_owned(),
                fix: "Run `xcodebuild -downloadPlatform iOS`".to_owned(),
            });
        }
        Ok(usable.into_iter().map(|simulator| simulator.udid.clone()).collect())
    }

    /// The simulator with this UDID, if it is usable.
    pub fn get(&self, udid: &str) -> Result<Simulator> {
        let what = match self.0.iter().find(|simulator| simulator.udid.eq_ignore_ascii_case(udid)) {
            Some(simulator) if simulator.is_available => return Ok(simulator.clone()),
            Some(Simulator { name, availability_error, .. }) => {
                let reason = availability_error.as_deref().map_or("simctl gives no reason".to_owned(), text::one_line);
                format!("the simulator {udid} ({name}) is unavailable: {reason}")
            }
            None => format!("there is no iOS simulator {udid}"),
        };
        Err(Error::Missing { what, fix: "Choose one from `xcrun simctl list devices available`".to_owned() })
    }
}

/// The bundle ids in the old-style property list that `simctl listapps` prints.
pub(super) fn installed_apps(listing: &str) -> Vec<String> {
    let values = listing.lines().filter_map(|line| line.trim().strip_prefix("CFBundleIdentifier = "));
    values.map(|value| value.trim_matches([';', '"']).to_owned()).collect()
}

/// The bundle ids of the apps that have a pid in `launchctl list`.
pub(super) fn running_apps(listing: &str) -> Vec<String> {
    let running = listing.lines().filter(|line| line.starts_with(|first: char| first.is_ascii_digit()));
    running.filter_map(|line| Some(line.split_once("UIKitApplication:")?.1.split('[').next()?.to_owned())).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_newest_plain_iphone_is_preferred_unless_another_is_booted() {
        let simulator = |name: &str, state: &str, ios: u32| {
            let entry = serde_json::json!({"udid": name, "name": name, "state": state, "isAvailable": true});
            super::Simulator { version: vec![ios], ..serde_json::from_value(entry).unwrap() }
        };
        let listed = [
            ("iPad", "Shutdown", 27),
            ("iPhone 18", "Shutdown", 18),
            ("iPhone 17 Pro", "Shutdown", 26),
            ("iPhone 16", "Shutdown", 26),
            ("iPhone 17", "Shutdown", 26),
            ("iPhone 8", "Booted", 16),
        ];
        let all = super::Simulators(listed.map(|(name, state, ios)| simulator(name, state, ios)).into());
        assert_eq!(
            all.candidates().unwrap(),
            ["iPhone 8", "iPhone 17", "iPhone 16", "iPhone 17 Pro", "iPhone 18", "iPad"]
        );
    }

    #[test]
    fn bundle_ids_are_read_with_or_without_quotes() {
        let listing =
            "{\n  \"a.b\" = {\n    CFBundleIdentifier = \"a.b\";\n  };\n  c = {\n    CFBundleIdentifier = c;\n  };\n}";
        assert_eq!(super::installed_apps(listing), ["a.b", "c"]);
    }

    #[test]
    fn an_app_without_a_pid_is_not_running() {
        let listing = "PID\tStatus\tLabel\n41\t0\tUIKitApplication:a.b[1f2e][rb-legacy]\n\
            -\t0\tUIKitApplication:c.d[77aa][rb-legacy]\n42\t0\tcom.apple.backboardd\n";
        assert_eq!(super::running_apps(listing), ["a.b"]);
    }
}
