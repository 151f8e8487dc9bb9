//! The two ways in which a run ends from the middle of a call: the monitor objects, or native code panics.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};

use rquickjs::{Ctx, Exception};

use super::Host;
use crate::page::Page;

thread_local! {
    /// `Some` while a panic on this thread is expected to be caught, with the message of the last one.
    static PANIC: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Runs `work`, and gives the message and place of its panic in place of printing them.
pub fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    static HOOK: std::sync::Once = std::sync::Once::new();
    HOOK.call_once(|| {
        let default = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            PANIC.with_borrow_mut(|slot| match slot {
                Some(message) => *message = describe(info),
                None => default(info),
            });
        }));
    });
    let outer = PANIC.replace(Some(String::new()));
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    let message = PANIC.replace(outer);
    result.map_err(|_| message.unwrap_or_default())
}

fn describe(info: &panic::PanicHookInfo) -> String {
    let place = info.location().map(|place| {
        // From the crate's folder on: the rest is a path of the machine that built the program.
        let start =
            place.file().rfind("/src/").and_then(|src| place.file()[..src].rfind('/')).map_or(0, |slash| slash + 1);
        format!(" ({}:{})", &place.file()[start..], place.line())
    });
    format!("{}{}", info.payload_as_str().unwrap_or("no message"), place.unwrap_or_default())
}

pub(super) fn watch(host: &'static Host) {
    host.context.runtime().set_interrupt_handler(Some(Box::new(move || {
        if let Some(reason) = host.monitor().objection() {
            host.abort(&reason);
        }
        false
    })));
}

impl Host {
    /// Ends the run, with the place at which the app's JavaScript stands. Only for calls that come from JavaScript.
    pub fn abort(&self, reason: &str) -> ! {
        // SAFETY: JavaScript is running on this thread, so the runtime's lock is held further up the stack.
        let ctx = unsafe { Ctx::from_raw(self.context.as_raw()) };
        // Making an error records the stack, and runs none of the app's code.
        let stack = Exception::from_message(ctx, "").ok().and_then(|error| error.stack()).unwrap_or_default();
        let message = format!("{reason}\n{}", self.modules.map_stack(&stack));
        self.monitor().abort(message.trim_end().to_owned())
    }

    /// Works on the page for a native function. A panic leaves Blitz in no state to go on, so it ends the run.
    pub fn with_page<T>(&self, work: impl FnOnce(&mut Page) -> T) -> T {
        guarded(|| work(&mut self.page.borrow_mut()))
            .unwrap_or_else(|message| self.abort(&format!("the layout engine panicked: {message}")))
    }
}
