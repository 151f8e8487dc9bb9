//! What iOS and Android each do in their own way.

use std::path::Path;
use std::time::Duration;

use timetrial::Result;

use crate::device::Meter;

/// The limit for a command that puts the device back, which runs even after a request to stop.
pub(super) const BRIEF: Duration = Duration::from_secs(30);
pub(super) const INSTALL_TIMEOUT: Duration = Duration::from_secs(5 * 60);
pub(super) const BOOT_TIMEOUT: Duration = Duration::from_secs(10 * 60);

/// A booted device. Apps are named by their bundle id or package.
pub(super) trait System {
    /// Its UDID or serial.
    fn id(&self) -> &str;

    /// Its model and the version of its system.
    fn kind(&self) -> (String, String);

    fn toolchain(&self) -> Option<(String, String)>;

    /// Records the settings that [`System::restore`] puts back, and makes the changes that last for the run.
    fn take_over(&mut self) -> Result<()>;

    fn install(&self, path: &Path) -> Result<()>;

    fn uninstall(&self, app: &str) -> Result<()>;

    fn installed_apps(&self) -> Result<Vec<String>>;

    fn running_apps(&self) -> Result<Vec<String>>;

    fn launch(&self, app: &str) -> Result<()>;

    /// An app that is not running is no error.
    fn stop(&self, app: &str) -> Result<()>;

    /// Returns once it is ready again.
    fn reboot(&self) -> Result<()>;

    /// Undoes what the last framework changed in the system, once its drivers are stopped.
    fn level(&mut self) -> Result<()>;

    /// Closes any dialog that outlives the app and would cover it.
    fn clear_screen(&mut self) -> Result<()> {
        Ok(())
    }

    fn meter(&self) -> Meter;

    fn screenshot(&self, png: &Path) -> Result<()>;

    fn restore(&mut self) -> Result<()>;

    /// What it did for fairness, as it really went.
    fn rules(&self) -> Vec<String>;
}
