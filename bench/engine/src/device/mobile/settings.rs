//! The Android settings that a run changes or that a framework may change, and how they are put back.

use timetrial::{Error, Result};

use super::adb::Adb;

const SCALES: [&str; 3] = ["window_animation_scale", "transition_animation_scale", "animator_duration_scale"];
const HIDE_DIALOGS: &str = "hide_error_dialogs";
/// Holds the original values while a run lasts. A run that is killed outright leaves it behind, so the next one
/// does not take a framework's zeros for the device's own. It is on the device because serials get reused.
const RECORD: &str = "timetrial_original_settings";
const DEFAULT_SCALE: &str = "1";
const UNSET: &str = "null";

/// The device's own values, as `settings get` prints them.
#[derive(Debug)]
pub(super) struct Original {
    adb: Adb,
    scales: [String; 3],
    hide_dialogs: String,
}

impl Original {
    /// Reads the values and records them on the device. Changes nothing else.
    pub fn record(adb: &Adb) -> Result<Self> {
        let mut record = get(adb, RECORD)?;
        if record == UNSET {
            let values: Result<Vec<_>> = SCALES.iter().chain([&HIDE_DIALOGS]).map(|key| get(adb, key)).collect();
            record = values?.join(",");
        }
        let values: Vec<String> = record.split(',').map(str::to_owned).collect();
        let usable =
            values.iter().all(|value| value == UNSET || value.parse().is_ok_and(|n: f64| n.is_finite() && n >= 0.0));
        let (true, Ok([window, transition, animator, hide_dialogs])) = (usable, <[String; 4]>::try_from(values)) else {
            return Err(Error::Missing {
                what: format!("{} has settings that could not be put back: {record:?}", adb.serial),
                fix: format!("Each of {}, {HIDE_DIALOGS} must be a number or unset", SCALES.join(", ")),
            });
        };
        set(adb, RECORD, &record)?;
        Ok(Self { adb: adb.clone(), scales: [window, transition, animator], hide_dialogs })
    }

    /// Keeps crash and not-responding dialogs from covering the app.
    pub fn hide_error_dialogs(&self) -> Result<()> {
        set(&self.adb, HIDE_DIALOGS, "1")
    }

    /// Puts back the scales that differ, and says whether any did.
    pub fn reset_scales(&self) -> Result<bool> {
        let mut changed = false;
        for (key, original) in SCALES.iter().zip(&self.scales) {
            let differs = get(&self.adb, key)? != *original;
            changed |= differs;
            // Deleting a scale leaves its last value in force, so one that reads as unset may still be 0.
            if original == UNSET {
                set(&self.adb, key, DEFAULT_SCALE)?;
            }
            if differs || original == UNSET {
                set(&self.adb, key, original)?;
            }
        }
        Ok(changed)
    }

    /// Puts back all but the scales, and forgets the record. Call it once they are reset.
    pub fn restore_the_rest(&self) -> Result<()> {
        set(&self.adb, HIDE_DIALOGS, &self.hide_dialogs)?;
        set(&self.adb, RECORD, UNSET)
    }

    pub fn animations_are_off(&self) -> bool {
        self.scales.iter().all(|scale| scale.parse() == Ok(0.0))
    }

    /// As in `window 1.0, transition 1.0, animator unset`.
    pub fn describe_scales(&self) -> String {
        let [window, transition, animator] = self.scales.each_ref().map(|value| value.replace(UNSET, "unset"));
        format!("window {window}, transition {transition}, animator {animator}")
    }
}

fn get(adb: &Adb, key: &str) -> Result<String> {
    adb.shell(&["settings", "get", "global", key])
}

fn set(adb: &Adb, key: &str, value: &str) -> Result<()> {
    match value {
        UNSET => adb.shell(&["settings", "delete", "global", key]).map(drop),
        _ => adb.shell(&["settings", "put", "global", key, value]).map(drop),
    }
}
