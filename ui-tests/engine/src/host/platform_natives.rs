//! The `Platform` part of `js/native.ts`: jobs, modules, files and text.

use std::cell::OnceCell;
use std::rc::Rc;

use rquickjs::{ArrayBuffer, Context, Ctx, Function, Object, Persistent, Result, TypedArray};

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
        "defineModule" => move |source: String| modules.define(source),
        "readAsset" => move |ctx: Ctx<'js>, url: String| {
            url.parse().ok().and_then(|url| sandbox.read(&url)).map(|bytes| ArrayBuffer::new_copy(ctx, bytes)).transpose()
        },
        "readText" => move |ctx: Ctx, url: String| {
            url.parse().map_or(Ok(None), |url| modules.read_text(&url)).map_err(|error| throw(&ctx, error))
        },
        "parseUrl" => |input: String, base: Option<String>| urls::parse(&input, base.as_deref()),
        "setUrlPart" => |href: String, part: String, value: String| urls::with_part(&href, &part, &value).unwrap_or(href),
        "encodeUtf8" => |ctx: Ctx<'js>, text: String| ArrayBuffer::new_copy(ctx, text),
        // SAFETY: no JavaScript runs while the bytes are borrowed.
        "decodeUtf8" => |bytes: TypedArray<u8>| String::from_utf8_lossy(unsafe { bytes.as_bytes() }.unwrap_or_default()).into_owned(),
    }
    Ok(())
}

/// Adds `onRejection`. The tracker is set here, since the runtime is locked by the time that JavaScript calls it.
pub fn track_rejections(context: &Context) -> Result<()> {
    type Slot = OnceCell<Persistent<Function<'static>>>;
    fn add<'js>(ctx: &Ctx<'js>, slot: &'static Slot) -> Result<()> {
        let native: Object = ctx.globals().get("__native")?;
        bind!(native, "onRejection" => move |ctx: Ctx<'js>, to: Function<'js>| drop(slot.set(Persistent::save(&ctx, to))));
        Ok(())
    }

    let slot: &'static Slot = Box::leak(Box::default());
    context.runtime().set_host_promise_rejection_tracker(Some(Box::new(move |ctx, promise, reason, handled| {
        let tracker = slot.get().and_then(|tracker| tracker.clone().restore(&ctx).ok());
        if tracker.is_some_and(|tracker| tracker.call::<_, ()>((promise, reason, handled)).is_err()) {
            ctx.catch();
        }
    })));
    context.with(|ctx| add(&ctx, slot))
}
