//! What the simulated programs remember between calls.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::{Deserialize, Serialize};
use timetrial::files::{self, Lock};

use super::{Refusal, fail};

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct State {
    /// By UDID or serial.
    pub devices: BTreeMap<String, Handset>,
    /// The device and the owner, by the lease's id.
    pub leases: BTreeMap<String, (String, String)>,
    /// What goes wrong, by the names that the programs look for.
    pub quirks: BTreeSet<String>,
}

#[derive(Debug, Default, Clone, Serialize, Deserialize)]
pub struct Handset {
    pub is_ios: bool,
    /// As simctl or adb gives it; a simulator may also be `unavailable`.
    pub state: String,
    pub installed: BTreeSet<String>,
    pub running: BTreeSet<String>,
    /// Android's global settings, or iOS's defaults.
    pub settings: BTreeMap<String, String>,
    /// iOS's defaults as they were at the last boot, which is when it reads the approved schemes.
    pub settings_at_boot: BTreeMap<String, String>,
    /// Android's deleted settings. A deleted animation scale stays in force.
    pub deleted: BTreeMap<String, String>,
    /// warden has turned off the simulator's background daemons.
    pub slim: bool,
    pub launchd_env: BTreeMap<String, String>,
    pub boots: u32,
    /// A not-responding dialog covers the screen.
    pub dialog: bool,
    /// What `top` prints at first, in place of its own table.
    pub top: Option<String>,
    pub top_calls: u32,
}

impl Handset {
    pub fn scale_in_force(&self, key: &str) -> &str {
        self.settings.get(key).or(self.deleted.get(key)).map_or("1", String::as_str)
    }
}

impl State {
    pub fn edit<T>(world: &Path, change: impl FnOnce(&mut Self) -> T) -> T {
        let (_lock, path) = (Lock::acquire(&world.join("state.lock")).unwrap(), world.join("state.json"));
        let mut state = if path.exists() { files::read_json(&path).unwrap() } else { Self::default() };
        let outcome = change(&mut state);
        files::write_json(&path, &state).unwrap();
        outcome
    }

    pub(super) fn with<T>(change: impl FnOnce(&mut Self) -> T) -> T {
        Self::edit(&super::world(), change)
    }

    pub(super) fn has_quirk(name: &str) -> bool {
        Self::with(|state| state.quirks.contains(name))
    }

    /// Works on a device that is up.
    pub(super) fn device<T>(id: &str, change: impl FnOnce(&mut Handset) -> Result<T, Refusal>) -> Result<T, Refusal> {
        Self::with(|state| match state.devices.get_mut(id) {
            Some(device) if matches!(device.state.as_str(), "Booted" | "device") => change(device),
            Some(device) => fail(149, format!("Unable to lookup in current state: {}", device.state)),
            None => fail(148, format!("Invalid device: {id}")),
        })
    }
}
