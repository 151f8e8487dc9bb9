//! Building and recognising the app for iOS and Android.

use std::path::Path;

use super::{Build, Built};
use crate::error::{Error, Result};
use crate::platform::Platform;

/// Puts the `.app` or `.apk` into `into`.
pub fn build(build: &Build<'_>, _into: &Path) -> Result<Built> {
    Err(Error::Failed(format!("{} is not supported", build.platform)))
}

/// The bundle id or package of a bare `.app` or `.apk`; an error if it is not one for the platform.
pub fn bundle_id(_path: &Path, platform: Platform) -> Result<String> {
    Err(Error::Failed(format!("{platform} is not supported")))
}
