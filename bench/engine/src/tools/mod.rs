//! The user's own programs that both building an app and holding a device need.

pub mod warden;
pub mod xcode;
