//! Where Chromium and Chrome are.

use std::env;
use std::path::PathBuf;

use crate::{Error, Result};

/// The headless shell comes first: it is what Playwright starts by default, and it does far less in the background.
const USUAL: [&str; 9] = [
    "chromium-headless-shell",
    "chrome-headless-shell",
    "/usr/lib64/chromium-browser/headless_shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
];

/// The browsers to try, best first, and at least one: `TIMETRIAL_CHROMIUM` alone, else those that are installed.
pub fn browsers() -> Result<Vec<PathBuf>> {
    if let Some(named) = env::var_os("TIMETRIAL_CHROMIUM").filter(|named| !named.is_empty()) {
        return which::which(&named).map(|program| vec![program]).map_err(|_| Error::Missing {
            what: format!("TIMETRIAL_CHROMIUM names {}, which is no program", named.display()),
            fix: "Correct it or unset it".to_owned(),
        });
    }
    let mut found: Vec<PathBuf> = USUAL.iter().filter_map(|name| which::which(name).ok()).collect();
    found.dedup_by_key(|program| program.canonicalize().ok());
    if found.is_empty() {
        let is_mac = cfg!(target_os = "macos");
        let install = if is_mac { "brew install --cask google-chrome" } else { "sudo apt-get install chromium" };
        return Err(Error::Missing {
            what: "Chromium is not installed".to_owned(),
            fix: format!("Run `{install}`, or set TIMETRIAL_CHROMIUM to its path"),
        });
    }
    Ok(found)
}

/// The first of [`browsers`].
pub fn chromium() -> Result<PathBuf> {
    Ok(browsers()?.remove(0))
}
