//! The host: a QuickJS runtime whose DOM is mirrored into a [`Page`]. `js/native.ts` lists what the two sides share.

mod bind;
mod dom_natives;
mod fatal;
mod module_natives;
mod page_natives;
mod platform_natives;
mod urls;

use std::cell::{LazyCell, OnceCell, RefCell};
use std::rc::Rc;
use std::sync::LazyLock;

use blitz_dom::UserAgentStylesheet;
use rquickjs::{Context, Ctx, Object, Persistent, Runtime};

pub(crate) use bind::bind;
pub use fatal::guarded;

use crate::error::{Error, Result};
use crate::modules::{self, HOST, JS_STACK_BYTES, Modules, Setting};
pub use crate::monitor::Monitor;
use crate::page::{self, Page};
use crate::render::Surface;

/// The stack that a thread needs to run a host. Only the part in use takes memory.
pub const THREAD_STACK_BYTES: usize = 256 << 20;
/// Refuses single allocations that are absurd. Steady growth is for a [`Monitor`] to stop.
const JS_HEAP_BYTES: usize = 2 << 30;

/// QuickJS takes its time zone from the environment. The process must have one thread.
pub fn use_utc() {
    // SAFETY: no other thread exists that could read the environment.
    unsafe { std::env::set_var("TZ", "UTC0") };
}

/// The sheet that every page starts with. [`warm_up`] may come to it before a host exists.
static SHEET: LazyLock<UserAgentStylesheet> = LazyLock::new(|| {
    page::configure_stylo();
    UserAgentStylesheet::parse(&modules::host_file("host.css").unwrap_or_default())
});

/// Makes what every page starts with. An idle thread can do this while a host loads its JavaScript.
#[cfg(feature = "automation")]
pub fn warm_up() {
    LazyLock::force(&SHEET);
    UserAgentStylesheet::default_sheet();
    crate::text::Fonts::warm_up();
}

/// It lives as long as its process, so nothing in it is ever freed.
pub struct Host {
    /// Made at its first use, which leaves time for [`warm_up`].
    pub page: LazyCell<RefCell<Page>, Box<dyn FnOnce() -> RefCell<Page>>>,
    pub surface: RefCell<Surface>,
    pub modules: Rc<Modules>,
    context: Context,
    exports: OnceCell<Persistent<Object<'static>>>,
}

fn new_context(setting: Rc<Setting>) -> rquickjs::Result<(Context, Rc<Modules>)> {
    let runtime = Runtime::new()?;
    runtime.set_max_stack_size(JS_STACK_BYTES);
    runtime.set_memory_limit(JS_HEAP_BYTES);
    // Start-up makes little garbage, and would otherwise be interrupted by a dozen collections.
    runtime.set_gc_threshold(16 << 20);
    let modules = Modules::install(&runtime, setting, bare_context);
    let context = Context::full(&runtime)?;
    context.with(|ctx| {
        let native = Object::new(ctx.clone())?;
        platform_natives::install(&native, &modules)?;
        module_natives::install(&native, &modules)?;
        ctx.globals().set("__native", native)?;
        ctx.globals().get::<_, Object>("Error")?.set("stackTraceLimit", 40)
    })?;
    Ok((context, modules))
}

/// A runtime that can load modules, and has no page.
fn bare_context(setting: Rc<Setting>) -> rquickjs::Result<Context> {
    new_context(setting).map(|(context, _)| context)
}

impl Host {
    pub fn new(setting: Setting, surface: Surface) -> rquickjs::Result<&'static Self> {
        page::configure_stylo();
        let sandbox = setting.sandbox.clone();
        let page = LazyCell::new(Box::new(|| RefCell::new(Page::new(sandbox, SHEET.clone()))) as _);
        let (context, modules) = new_context(Rc::new(setting))?;
        let host = Self { page, surface: surface.into(), modules, context, exports: OnceCell::new() };
        let host: &'static Self = Box::leak(Box::new(host));
        fatal::watch(host);
        platform_natives::track_rejections(&host.context)?;
        host.extend(|native| page_natives::install(native, host))?;
        host.extend(|native| platform_natives::motion::install(native, host))?;
        host.extend(|native| platform_natives::tab::install(native, host))?;
        host.extend(|native| dom_natives::install(native, host))?;
        Ok(host)
    }

    pub fn monitor(&self) -> &dyn Monitor {
        &*self.modules.setting.monitor
    }

    /// Adds native functions. This only works before the first [`Self::enter`].
    pub fn extend(&self, install: impl FnOnce(&Object) -> rquickjs::Result<()>) -> rquickjs::Result<()> {
        self.context.with(|ctx| install(&ctx.globals().get("__native")?))
    }

    /// Calls into the host's one entry module below `js/`, given its exports.
    pub fn enter<T>(
        &self,
        entry: &str,
        call: impl for<'js> FnOnce(&Ctx<'js>, Object<'js>) -> rquickjs::Result<T>,
    ) -> Result<T> {
        self.context.with(|ctx| {
            let exports = match self.exports.get() {
                Some(exports) => exports.clone().restore(&ctx),
                None => (self.modules.setting.cache)
                    .batched(entry, || modules::evaluate(&ctx, &format!("{HOST}{entry}")))
                    .inspect(|exports| drop(self.exports.set(Persistent::save(&ctx, exports.clone())))),
            };
            exports.and_then(|exports| call(&ctx, exports)).map_err(|error| Error::Thrown(self.describe(&ctx, error)))
        })
    }

    fn describe(&self, ctx: &Ctx, error: rquickjs::Error) -> String {
        match rquickjs::CaughtError::from_error(ctx, error) {
            rquickjs::CaughtError::Exception(thrown) => {
                let stack = self.modules.map_stack(&thrown.stack().unwrap_or_default());
                format!("{}\n{stack}", thrown.message().unwrap_or_default()).trim_end().to_owned()
            }
            other => other.to_string(),
        }
    }
}
