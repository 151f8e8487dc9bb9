//! Where CommonJS and ES modules meet: `import` of the one, and `require` of the other.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::Path;

use rquickjs::{Ctx, Function, Object, Persistent, Value};

use super::named_imports::named_imports;
use super::resolve::By;
use super::{HOST, Modules, Unit, bytecode, declare_importer, extension, is_script, run_importer, stack, throw, vite};
use crate::error::Result;

/// Starts the name of a module that exports some names of a CommonJS one: `NAMES@PATH` follows.
pub(super) const PICKED: &str = "timetrial:/commonjs?";

#[derive(Default)]
pub(super) struct Interop {
    /// Whether each script that has been imported is CommonJS.
    kinds: RefCell<HashMap<String, bool>>,
    /// The scripts that were compiled to find that out, until their turn comes.
    looked_at: RefCell<HashMap<String, Unit>>,
    /// The JavaScript side's `require`.
    require: RefCell<Option<Persistent<Function<'static>>>>,
}

impl Modules {
    /// [`Self::unit`], unless that has been made already.
    pub(super) fn next_unit(&self, ctx: &Ctx, name: &str) -> rquickjs::Result<Unit> {
        let looked_at = self.commonjs.looked_at.borrow_mut().remove(name);
        looked_at.map_or_else(|| self.loading(|| self.unit(ctx, name)), Ok)
    }

    pub fn set_require<'js>(&self, ctx: &Ctx<'js>, require: Function<'js>) {
        self.commonjs.require.replace(Some(Persistent::save(ctx, require)));
    }

    fn is_commonjs(&self, ctx: &Ctx, name: &str) -> bool {
        if !name.starts_with('/') || !matches!(extension(Path::new(name)), "js" | "cjs") {
            return false;
        }
        if let Some(known) = self.commonjs.kinds.borrow().get(name) {
            return *known;
        }
        // What is wrong with it is thrown again when it is loaded.
        let Ok(unit) = self.loading(|| self.unit(ctx, name)).map_err(|_| ctx.catch()) else { return false };
        let found = matches!(unit, Unit::CommonJs(_));
        self.commonjs.kinds.borrow_mut().insert(name.to_owned(), found);
        self.commonjs.looked_at.borrow_mut().insert(name.to_owned(), unit);
        found
    }

    /// The module that an `import` leads to. For a CommonJS file, that has only the names which the importer lists.
    pub(super) fn resolve_import(&self, ctx: &Ctx, importer: &str, specifier: &str) -> Result<String> {
        let name = self.resolve(importer, specifier, By::Import)?;
        let picked = || {
            let source = self.source(importer).ok()?;
            let mut names = named_imports(&source, specifier)?;
            if self.has_dialect(importer) {
                // Compiled JSX may import this from React.
                names.insert("createElement");
            }
            Some(format!("{PICKED}{}@{name}", Vec::from_iter(names).join(",")))
        };
        let can_pick = !importer.starts_with(HOST) && self.is_commonjs(ctx, &name);
        Ok(can_pick.then(picked).flatten().unwrap_or(name))
    }

    pub(super) fn require<'js>(&self, ctx: &Ctx<'js>) -> rquickjs::Result<Function<'js>> {
        self.commonjs.require.borrow().clone().ok_or_else(|| throw(ctx, "require is not ready"))?.restore(ctx)
    }

    /// A function that calls `require` with a path, on behalf of the ES module `importer`.
    pub(super) fn caller_for<'js>(&self, ctx: &Ctx<'js>, importer: &str) -> rquickjs::Result<Function<'js>> {
        let (cycles, importer) = (self.cycles.clone(), importer.to_owned());
        let call = move |require: Function<'js>, path: String| -> rquickjs::Result<Value<'js>> {
            cycles.running(&importer, || require.call((path,)))
        };
        Function::new(ctx.clone(), call)
    }

    /// For `require`: `{ body }` of a CommonJS module, `{ namespace }` of an ES one, or `{ exports }` of any other.
    pub fn load_for_require<'js>(&self, ctx: &Ctx<'js>, name: &str) -> rquickjs::Result<Object<'js>> {
        let loaded = Object::new(ctx.clone())?;
        // The host's own modules are never CommonJS, and looking would read each of them twice.
        if !name.starts_with(super::HOST)
            && self.is_code(name)
            && let Unit::CommonJs(bytes) = self.next_unit(ctx, name)?
        {
            loaded.set("body", self.loading(|| bytecode::run(ctx, &bytes))?)?;
            return Ok(loaded);
        }
        let importer = declare_importer(ctx, name)?;
        if self.cycles.leads_to_running(name) {
            let file = stack::shown(Path::new(name));
            return Err(throw(ctx, format!("cannot require the ES module {file} in a cycle of imports")));
        }
        let exports = self.cycles.running(name, || run_importer(ctx, name, importer))?;
        if is_script(name) || name.starts_with(vite::VIRTUAL) {
            loaded.set("namespace", exports)?;
        } else {
            loaded.set("exports", exports.get::<_, Value>("default")?)?;
        }
        Ok(loaded)
    }
}
