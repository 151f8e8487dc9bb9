//! iOS simulators and Android devices.

mod account;
mod adb;
mod android;
mod android_meter;
mod awake;
mod held;
mod ios;
mod journal;
mod launchd;
mod lease;
mod settings;
mod simctl;
mod system;
mod top;

use std::path::Path;

use timetrial::project::Project;
use timetrial::terminal::Progress;

use self::adb::Attached;
use self::android::Android;
use self::awake::Awake;
use self::held::Held;
use self::ios::Ios;
use self::journal::Journal;
use self::lease::Lease;
use self::simctl::Simulators;
use self::system::System;
use super::Device;
use crate::app::App;
use crate::error::Result;
use crate::options::Subject;
use crate::platform::Platform;
use crate::results::DeviceInfo;
use crate::tools::warden::Warden;
use crate::tools::xcode;

pub fn check(platform: Platform) -> Result<()> {
    Ok(if platform == Platform::Ios { xcode::check() } else { adb::check() }?)
}

/// `log` is in the `logs/` of a run, whose folder gets the device's last state even if this fails.
pub fn open(_project: &Project, subject: &Subject, app: &App, log: &Path) -> Result<Box<dyn Device>> {
    let (platform, awake, journal) = (subject.platform(), Awake::start(), Journal::at(log)?);
    let _progress = Progress::start("getting the device ready");
    let lease = match (&subject.udid, Warden::find()) {
        (Some(device), _) => Lease::named(device),
        (None, Some(warden)) => Lease::claim(&warden, platform.id(), &journal)?,
        (None, None) if platform == Platform::Ios => Lease::lock(&Simulators::list(&journal)?.candidates()?)?,
        (None, None) => Lease::lock(&Attached::list(&journal)?.candidates()?)?,
    };
    let system: Box<dyn System> = match platform {
        Platform::Ios => Box::new(Ios::boot(Simulators::list(&journal)?.get(&lease.device)?, app, journal.clone())?),
        _ => Box::new(Android::connect(Attached::list(&journal)?.get(&lease.device, journal.clone())?, app)?),
    };
    let ((name, runtime), udid, lease_id) = (system.kind(), system.id().to_owned(), lease.id().map(str::to_owned));
    let info = DeviceInfo { platform, udid, name: Some(name), runtime: Some(runtime), lease_id };
    let mut held = Held::new(system, info, lease, app, awake, journal);
    held.set_up(app).inspect_err(|_| log.ancestors().nth(2).into_iter().for_each(|run_dir| held.close(run_dir)))?;
    Ok(Box::new(held))
}
