//! The built-in frameworks on iOS and Android.

use super::Adapter;
use crate::platform::Platform;

/// The adapter of a built-in framework, or why it has none for the platform. Also asked for `web`, about the
/// frameworks that have no adapter there.
pub fn adapter(id: &str, platform: Platform) -> Result<Box<dyn Adapter>, String> {
    Err(format!("{id} does not run on {platform}"))
}
