//! Compiles modules to bytecode. CommonJS ones are sloppy-mode scripts, which rquickjs can run but not save.

use std::ffi::CString;

use rquickjs::loader::{ImportAttributes, Loader, Resolver};
use rquickjs::module::Declared;
use rquickjs::{Context, Ctx, Error, Module, Result, Runtime, Value, WriteOptions, qjs};

/// Answers every import with an empty module.
struct NoImports;

impl Resolver for NoImports {
    fn resolve<'js>(&mut self, _: &Ctx<'js>, _: &str, _: &str, _: Option<ImportAttributes<'js>>) -> Result<String> {
        Ok("empty".to_owned())
    }
}

impl Loader for NoImports {
    fn load<'js>(
        &mut self,
        ctx: &Ctx<'js>,
        name: &str,
        _: Option<ImportAttributes<'js>>,
    ) -> Result<Module<'js, Declared>> {
        Module::declare(ctx.clone(), name, "")
    }
}

/// Compiles an ES module, or gives `None` if it does not parse.
///
/// This takes a runtime of its own. QuickJS loads a module's imports while it is still reading that module's
/// bytecode, and compiling one of them in the same runtime would, in a cycle, look at the half-read module.
pub fn compile_module(name: &str, source: &str, strip_source: bool) -> Option<Vec<u8>> {
    let runtime = Runtime::new().ok()?;
    runtime.set_max_stack_size(super::JS_STACK_BYTES);
    runtime.set_loader(NoImports, NoImports);
    let options = WriteOptions { strip_source, ..WriteOptions::default() };
    Context::full(&runtime).ok()?.with(|ctx| {
        let bytes = Module::declare(ctx.clone(), name, source).and_then(|module| module.write(options));
        bytes.map_err(|_| drop(ctx.catch())).ok()
    })
}

/// Takes ownership of what a QuickJS call returned.
///
/// # Safety
/// `raw` must be a value of `ctx` that nothing else owns.
unsafe fn adopt<'js>(ctx: &Ctx<'js>, raw: qjs::JSValue) -> Result<Value<'js>> {
    // SAFETY: as the caller promises.
    unsafe { if qjs::JS_IsException(raw) { Err(Error::Exception) } else { Ok(Value::from_raw(ctx.clone(), raw)) } }
}

/// Compiles a script whose value is the module's body, as a function.
pub fn compile_commonjs(ctx: &Ctx, name: &str, source: &str) -> Result<Vec<u8>> {
    let comment = if source.starts_with("#!") { "//" } else { "" };
    let script = format!("(function (exports, require, module) {{{comment}{source}\n}})\0");
    let (name, raw) = (CString::new(name)?, ctx.as_raw().as_ptr());
    let flags = (qjs::JS_EVAL_TYPE_GLOBAL | qjs::JS_EVAL_FLAG_COMPILE_ONLY) as i32;
    // SAFETY: both strings end in NUL and outlive the calls; the buffer is copied before QuickJS frees it.
    unsafe {
        let compiled =
            adopt(ctx, qjs::JS_Eval(raw, script.as_ptr().cast(), (script.len() - 1) as _, name.as_ptr(), flags))?;
        let mut length = 0;
        let buffer = qjs::JS_WriteObject(raw, &mut length, compiled.as_raw(), qjs::JS_WRITE_OBJ_BYTECODE as i32);
        if buffer.is_null() {
            return Err(Error::Exception);
        }
        let bytes = std::slice::from_raw_parts(buffer, length as usize).to_vec();
        qjs::js_free(raw, buffer.cast());
        Ok(bytes)
    }
}

/// Runs what [`compile_commonjs`] made.
pub fn run<'js>(ctx: &Ctx<'js>, bytes: &[u8]) -> Result<Value<'js>> {
    let raw = ctx.as_raw().as_ptr();
    // SAFETY: this version of QuickJS wrote the bytes. `JS_EvalFunction` takes ownership of the script.
    unsafe {
        let script = qjs::JS_ReadObject(raw, bytes.as_ptr(), bytes.len() as _, qjs::JS_READ_OBJ_BYTECODE as i32);
        adopt(ctx, if qjs::JS_IsException(script) { script } else { qjs::JS_EvalFunction(raw, script) })
    }
}
