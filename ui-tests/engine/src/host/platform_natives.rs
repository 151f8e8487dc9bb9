//! The `Platform` part of `js/native.ts`: jobs, modules, files and text.

mod bytes;
mod intl;
mod misses;
pub mod motion;
mod realm;
pub mod tab;

use std::cell::RefCell;
use std::rc::Rc;

use rquickjs::{ArrayBuffer, Context, Ctx, Function, Object, Persistent, Result, Runtime, TypedArray};

use super::{bind, urls};
use crate::modules::{Modules, throw};

pub fn install<'js>(native: &Object<'js>, modules: &Rc<Modules>) -> Result<()> {
    native.set("mode", modules.setting.mode.name())?;
    // A runtime lives as long as its process.
    let modules: &'static Modules = Box::leak(Box::new(modules.clone()));
    let sandbox = &modules.setting.sandbox;
    bind! { native,
        "drain" => |ctx: Ctx| ctx.drain_jobs().map_err(|error| throw(&ctx, format!("a promise job failed: {error}"))),
        "log" => |text: String| timetrial::terminal::note(&text),
        "mapStack" => move |stack: String| modules.map_stack(&stack),
        "codeAt" => move |stack: String| modules.code_at(&stack).unwrap_or_default(),
        "resolve" => move |ctx: Ctx, importer: String, specifier: String| {
            modules.resolve_required(&importer, &specifier).map_err(|why| throw(&ctx, why))
        },
        "load" => move |ctx: Ctx<'js>, name: String| modules.load_for_require(&ctx, &name),
        "onRequire" => move |ctx: Ctx<'js>, require: Function<'js>| modules.set_require(&ctx, require),
        "defineModule" => move |source: String, base: String| modules.define(source, base.parse().ok()),
        "readAsset" => move |ctx: Ctx<'js>, url: String| {
            url.parse().ok().and_then(|url| sandbox.read(&url)).map(|bytes| ArrayBuffer::new_copy(ctx, bytes)).transpose()
        },
        "readText" => move |ctx: Ctx, url: String| {
            url.parse().map_or(Ok(None), |url| modules.read_text(&url)).map_err(|error| throw(&ctx, error))
        },
        "parseUrl" => |input: String, base: Option<String>| urls::parse(&input, base.as_deref()),
        "setUrlPart" => |href: String, part: String, value: String| urls::with_part(&href, &part, &value).unwrap_or(href),
        "pinnedPackages" => move |ctx: Ctx, set: String| pinned_packages(&ctx, modules, &set),
        "newWatcher" => misses::new_watcher,
        "missedNames" => misses::missed_names,
        "parseQuery" => |query: String| urls::parse_query(&query),
        "serializeQuery" => |items: Vec<String>| urls::serialize_query(&items),
        "mediaType" => |url: String| urls::media_type(&url),
        "setBlobUrl" => move |url: String, contents: Option<TypedArray<u8>>| {
            sandbox.set_blob(url, contents.map(|array| bytes::with_bytes(&array, <[u8]>::to_vec)));
        },
    }
    bytes::install(native)?;
    intl::install(native)
}

/// Installs a folder of `packages/`, unless that is done, and gives a file from which its packages resolve.
fn pinned_packages(ctx: &Ctx, modules: &Modules, set: &str) -> Result<String> {
    macro_rules! files_of {
        ($set:literal) => {
            [
                ("package.json", &include_bytes!(concat!("../../packages/", $set, "/package.json"))[..]),
                ("package-lock.json", &include_bytes!(concat!("../../packages/", $set, "/package-lock.json"))[..]),
            ]
        };
    }
    let files = if set == "intl" { files_of!("intl") } else { files_of!("apis") };
    let home = modules.pinned(&format!("ui-{set}"), &files).map_err(|why| throw(ctx, why))?;
    Ok(home.display().to_string())
}

/// Adds the natives that need the runtime, which is locked by the time that JavaScript calls them.
pub fn track_rejections(context: &Context) -> Result<()> {
    /// The current page's function.
    type Slot = RefCell<Option<Persistent<Function<'static>>>>;
    fn add<'js>(ctx: &Ctx<'js>, runtime: Runtime, slot: &'static Slot) -> Result<()> {
        let native: Object = ctx.globals().get("__native")?;
        bind! { native,
            "onRejection" => move |ctx: Ctx<'js>, to: Function<'js>| drop(slot.replace(Some(Persistent::save(&ctx, to)))),
            "openRealm" => move |ctx: Ctx<'js>, native: Object<'js>, entry: String| realm::open(&runtime, &ctx, native, &entry),
        }
        Ok(())
    }

    let slot: &'static Slot = Box::leak(Box::default());
    context.runtime().set_host_promise_rejection_tracker(Some(Box::new(move |ctx, promise, reason, handled| {
        let tracker = slot.borrow().clone().and_then(|tracker| tracker.restore(&ctx).ok());
        if tracker.is_some_and(|tracker| tracker.call::<_, ()>((promise, reason, handled)).is_err()) {
            ctx.catch();
        }
    })));
    context.with(|ctx| add(&ctx, context.runtime().clone(), slot))
}
