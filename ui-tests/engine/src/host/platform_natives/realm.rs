//! A fresh global object for each page that a test loads. See `js/automation/realms.ts`.

use std::ptr::NonNull;

use rquickjs::{Context, Ctx, Error, Object, Result, Runtime, qjs};

use crate::modules::{self, HOST};

/// Makes a realm with `native` as its natives, and gives the exports of the host's module `entry` in it.
pub fn open<'js>(runtime: &Runtime, ctx: &Ctx<'js>, native: Object<'js>, entry: &str) -> Result<Object<'js>> {
    // SAFETY: JavaScript is running, so the runtime's lock is held. `Context::full` would ask for it again.
    let realm = unsafe {
        let raw =
            NonNull::new(qjs::JS_NewContext(qjs::JS_GetRuntime(ctx.as_raw().as_ptr()))).ok_or(Error::Allocation)?;
        // Like the first realm, it lives as long as the process.
        std::mem::forget(Context::from_raw(raw, runtime.clone()));
        // QuickJS gives this only to a runtime's first realm.
        if qjs::JS_AddIntrinsicDOMException(raw.as_ptr()) != 0 {
            return Err(Error::Allocation);
        }
        Ctx::from_raw(raw)
    };
    let trace_limit: i32 = ctx.globals().get::<_, Object>("Error")?.get("stackTraceLimit")?;
    realm.globals().get::<_, Object>("Error")?.set("stackTraceLimit", trace_limit)?;
    realm.globals().set("__native", native)?;
    modules::evaluate(&realm, &format!("{HOST}{entry}"))
}
