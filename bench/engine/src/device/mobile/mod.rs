//! iOS simulators and Android devices.

use std::path::Path;

use timetrial::project::Project;

use super::Device;
use crate::app::App;
use crate::error::{Error, Result};
use crate::options::Subject;
use crate::platform::Platform;

/// The platform of a device, from the shape of its id alone.
pub fn platform_of(udid: &str) -> Platform {
    if udid.split('-').map(str::len).eq([8, 4, 4, 4, 12]) { Platform::Ios } else { Platform::Android }
}

pub fn check(platform: Platform) -> Result<()> {
    Err(Error::Failed(format!("{platform} is not supported")))
}

pub fn open(_project: &Project, subject: &Subject, _app: &App, _log: &Path) -> Result<Box<dyn Device>> {
    Err(Error::Failed(format!("{} is not supported", subject.platform())))
}
