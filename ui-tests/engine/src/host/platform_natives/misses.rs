//! An object that remembers the names that were looked for in it in vain. See `js/web/missing.ts`.
//!
//! A JavaScript proxy cannot do this for the global object: QuickJS would take its answer as the variable's value, and
//! throw no `ReferenceError`. Nor can a class of rquickjs, which has all the hooks of a proxy or none.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ffi::c_int;

use rquickjs::{Ctx, Error, Result, Value, qjs};

/// A page that makes names up must not fill the memory with them.
const MAX_NAMES: usize = 10_000;

thread_local! {
    /// A thread has one runtime, which lives as long as the process. So these are never freed.
    static MISSED: RefCell<BTreeSet<qjs::JSAtom>> = const { RefCell::new(BTreeSet::new()) };
}

/// QuickJS calls this for a name that the object does not have, and goes on to its prototype when given 0.
unsafe extern "C" fn note(
    ctx: *mut qjs::JSContext,
    _: *mut qjs::JSPropertyDescriptor,
    _: qjs::JSValue,
    name: qjs::JSAtom,
) -> c_int {
    if MISSED.with_borrow_mut(|missed| missed.len() < MAX_NAMES && missed.insert(name)) {
        // SAFETY: QuickJS has passed a live context and one of its atoms.
        unsafe { qjs::JS_DupAtom(ctx, name) };
    }
    0
}

pub fn new_watcher(ctx: Ctx<'_>) -> Result<Value<'_>> {
    let hooks = Box::leak(Box::new(qjs::JSClassExoticMethods {
        get_own_property: Some(note),
        get_own_property_names: None,
        delete_property: None,
        define_own_property: None,
        has_property: None,
        get_property: None,
        set_property: None,
    }));
    let class =
        qjs::JSClassDef { class_name: c"Object".as_ptr(), finalizer: None, gc_mark: None, call: None, exotic: hooks };
    let raw = ctx.as_raw().as_ptr();
    // SAFETY: JavaScript is running, so the runtime's lock is held. QuickJS copies the definition but for `hooks`,
    // which are never freed, and the new object's one reference passes to the value.
    let watcher = unsafe {
        let (runtime, mut id) = (qjs::JS_GetRuntime(raw), 0);
        qjs::JS_NewClassID(runtime, &mut id);
        if qjs::JS_NewClass(runtime, id, &class) < 0 {
            return Err(Error::Allocation);
        }
        Value::from_raw(ctx, qjs::JS_NewObjectClass(raw, id))
    };
    if watcher.is_exception() { Err(Error::Exception) } else { Ok(watcher) }
}

/// The strings and symbols that any watcher has missed.
pub fn missed_names(ctx: Ctx<'_>) -> Vec<Value<'_>> {
    // SAFETY: `note` has kept the atom alive, and the new reference passes to the value.
    let name = |atom| unsafe { Value::from_raw(ctx.clone(), qjs::JS_AtomToValue(ctx.as_raw().as_ptr(), atom)) };
    MISSED.with_borrow(Clone::clone).into_iter().map(name).collect()
}
