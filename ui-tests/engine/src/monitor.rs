//! How the parts of a host tell what they are doing, and learn that they must stop.

/// The span of installing packages and of running compilers, which do not count towards a timeout.
pub const UNTIMED: &str = "module.tools";

/// Whoever watches over a host. The plain host's does next to nothing.
pub trait Monitor {
    fn begin(&self, _span: &str) {}
    fn end(&self) {}

    /// Says that the run is not quite what the user asked for.
    fn warn(&self, warning: &str) {
        timetrial::note!("warning: {warning}");
    }

    /// Why the app has to stop now, if it has. Asked often while JavaScript runs.
    fn objection(&self) -> Option<String> {
        None
    }

    /// Ends the run from the middle of a call. Nothing unwinds, so no `catch` in the app can keep it going.
    fn abort(&self, reason: String) -> !;
}

/// Runs `work` as a named part of whatever is running now.
pub fn span<T>(monitor: &dyn Monitor, name: &str, work: impl FnOnce() -> T) -> T {
    monitor.begin(name);
    let result = work();
    monitor.end();
    result
}
