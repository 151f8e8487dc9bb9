//! Whether Xcode is there.

use timetrial::process::{Cmd, capture};
use timetrial::{Error, Result, text};

const GET_XCODE: &str = "iOS needs a Mac with Xcode: install it from the App Store, then run \
    `sudo xcode-select --switch /Applications/Xcode.app` and `xcodebuild -downloadPlatform iOS`";

/// Apple's command line tools bring an `xcrun`, but no `simctl`.
pub fn check() -> Result<()> {
    let what = match capture(&Cmd::new("xcrun").args(["--find", "simctl"]).cleanup()) {
        Ok(found) if found.success() => return Ok(()),
        Ok(found) => format!("Xcode is not installed or not selected ({})", text::one_line(&found.stderr)),
        Err(_) => "Xcode is not installed (there is no `xcrun` on PATH)".to_owned(),
    };
    Err(Error::Missing { what, fix: GET_XCODE.to_owned() })
}
