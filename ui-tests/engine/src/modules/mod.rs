//! Turns what an app imports into QuickJS modules: TypeScript, JSX, ES modules, CommonJS, CSS, JSON and assets.
//!
//! A module's name is its canonical path, with the query that it was imported with, or a name that starts with
//! [`HOST`] for the host's own. One that a Vite plugin makes up starts with [`vite::VIRTUAL`].

mod bytecode;
mod cache;
mod commonjs;
mod css_modules;
mod css_text;
mod cycles;
mod embedded;
mod import_map;
mod named_imports;
mod packages;
mod resolve;
mod setting;
mod solid;
mod source_map;
mod stack;
mod synthetic;
mod transform;
mod unit;
pub mod vite;

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rquickjs::loader::{ImportAttributes, Loader, Resolver};
use rquickjs::module::Declared;
use rquickjs::{Context, Ctx, Exception, Function, Module, Object, Runtime, Value};
use timetrial::files;
use url::Url;

#[cfg(feature = "automation")]
pub use bytecode::{compile_commonjs, run as run_bytecode};
pub use cache::Cache;
pub use embedded::host_file;
#[cfg(feature = "automation")]
pub use packages::install_packages;
#[cfg(feature = "automation")]
pub use setting::Compiler;
pub use setting::{Loading, Mode, Setting};
use unit::Unit;
use vite::Vite;

use crate::error::Result;
use crate::monitor::span;

pub const HOST: &str = "timetrial:/";
/// Inline scripts are named like files beside their page, so that their imports resolve from there.
const INLINE: &str = "index.html.script";
/// The global under which a page keeps its one `import.meta.env`.
const ENV: &str = "timetrial.env";
/// How the name of a test script ends.
pub const SCRIPT_ENDINGS: [&str; 4] = [".ui.ts", ".ui.tsx", ".test.ts", ".test.tsx"];
const CODE: [&str; 7] = ["js", "mjs", "cjs", "jsx", "ts", "mts", "tsx"];
/// About 10,000 calls, as in browsers.
pub const JS_STACK_BYTES: usize = 8 << 20;

/// Makes a runtime that can load modules and has no page, for a compiler that is written in JavaScript.
pub type BareContext = fn(Rc<Setting>) -> rquickjs::Result<Context>;

pub struct Modules {
    pub setting: Rc<Setting>,
    paths: resolve::Paths,
    installed: packages::Installed,
    import_map: RefCell<import_map::ImportMap>,
    inline: RefCell<HashMap<String, String>>,
    commonjs: commonjs::Interop,
    cycles: Rc<cycles::Cycles>,
    solid: solid::Compiler,
    is_loading: Cell<bool>,
}

/// Throws an `Error` with a message.
pub fn throw(ctx: &Ctx, message: impl ToString) -> rquickjs::Error {
    Exception::throw_message(ctx, &message.to_string())
}

fn split_query(name: &str) -> (&Path, &str) {
    let (path, query) = name.rsplit_once('?').filter(|(_, query)| !query.contains('/')).unwrap_or((name, ""));
    (Path::new(path), query)
}

fn extension(path: &Path) -> &str {
    path.extension().and_then(|extension| extension.to_str()).unwrap_or_default()
}

fn is_script(name: &str) -> bool {
    let (path, query) = split_query(name);
    CODE.contains(&extension(path)) && !matches!(query, "raw" | "url")
}

impl Modules {
    /// Makes the runtime load its modules through the result.
    pub fn install(runtime: &Runtime, setting: Rc<Setting>, bare_context: BareContext) -> Rc<Self> {
        let modules = Rc::new(Self {
            paths: resolve::Paths::new(setting.mode, setting.vite.as_ref().map(Vite::config)),
            setting,
            installed: packages::Installed::default(),
            import_map: RefCell::default(),
            inline: RefCell::default(),
            commonjs: commonjs::Interop::default(),
            cycles: Rc::default(),
            solid: solid::Compiler::new(bare_context),
            is_loading: Cell::new(false),
        });
        runtime.set_loader(Hooks(modules.clone()), Hooks(modules.clone()));
        modules
    }

    /// Adds the entries of a `<script type="importmap">`.
    pub fn add_import_map(&self, json: &str, base: &str) -> Result<()> {
        self.import_map.borrow_mut().add(json, base)
    }

    /// Registers the text of an inline script, and gives the name to import. Its imports resolve from the folder of
    /// the page at `base`, or from the app's if that address is only a route.
    pub fn define(&self, source: String, base: Option<Url>) -> String {
        let sandbox = &self.setting.sandbox;
        let in_full = |url: Url| if url.path().ends_with('/') { url.join("index.html").ok() } else { Some(url) };
        let page = base.and_then(in_full).and_then(|url| sandbox.file_at(&url));
        let folder = page.as_deref().and_then(Path::parent).unwrap_or(sandbox.app());
        let mut inline = self.inline.borrow_mut();
        let name = folder.join(format!("{INLINE}{}.mjs", inline.len() + 1)).display().to_string();
        inline.insert(name.clone(), source);
        name
    }

    /// Installs packages that the host pins, unless that is done. `files` are their `package.json` and its lock.
    /// Gives a file from which they resolve.
    pub fn pinned(&self, name: &str, files: &[(&str, &[u8])]) -> Result<PathBuf> {
        self.installed.pinned(&self.setting, name, files)
    }

    /// The page's `import.meta.env`. Making it also applies Vite's `define`.
    fn env<'js>(&self, ctx: &Ctx<'js>) -> rquickjs::Result<Value<'js>> {
        let key = rquickjs::Symbol::new_global(ctx.clone(), ENV)?;
        if !ctx.globals().contains_key(key.clone())? {
            ctx.globals().prop(key.clone(), ctx.json_parse(self.setting.env().to_string())?)?;
            if self.setting.vite.as_ref().is_some_and(|vite| !vite.config().define.is_empty()) {
                evaluate(ctx, &format!("{HOST}loader/defines.ts"))?
                    .get::<_, Function>("applyDefines")?
                    .call::<_, ()>(())?;
            }
        }
        ctx.globals().get(key)
    }

    fn declare<'js>(&self, ctx: &Ctx<'js>, name: &str) -> rquickjs::Result<Module<'js, Declared>> {
        if let Some((names, path)) = name.strip_prefix(commonjs::PICKED).and_then(|rest| rest.split_once('@')) {
            let module = synthetic::picking(ctx, name, self.require(ctx)?, path, names.split_terminator(','))?;
            module.meta()?.set("call", self.caller_for(ctx, name)?)?;
            return Ok(module);
        }
        // Before the module's imports are loaded, since CommonJS ones may run then.
        let env = (!name.starts_with(HOST)).then(|| self.env(ctx)).transpose()?;
        if !self.is_code(name) {
            return synthetic::for_file(ctx, name, self);
        }
        let module = match self.next_unit(ctx, name)? {
            Unit::CommonJs(_) => return synthetic::for_commonjs(ctx, name, self.require(ctx)?.call((name,))?),
            // SAFETY: this version of QuickJS wrote the bytes, and the cache has verified their checksum.
            Unit::Module(bytes) => self.loading(|| unsafe { Module::load(ctx.clone(), &bytes) })?,
            Unit::Broken(code) => Module::declare(ctx.clone(), name, code)?,
        };
        if let Some(env) = env {
            module.meta()?.set("env", env)?;
            let url = self.setting.sandbox.url_of(split_query(name).0);
            module.meta()?.set("url", &url)?;
            module.meta()?.set("resolve", url_resolver(ctx, url)?)?;
        }
        Ok(module)
    }

    /// One span covers a module and all that it imports.
    fn loading<T>(&self, work: impl FnOnce() -> T) -> T {
        if self.is_loading.replace(true) {
            return work();
        }
        let result = span(&*self.setting.monitor, "module.load", work);
        self.is_loading.set(false);
        result
    }
}

/// `import.meta.resolve`. As in a browser, it takes addresses, and no names of packages.
fn url_resolver<'js>(ctx: &Ctx<'js>, base: String) -> rquickjs::Result<Function<'js>> {
    Function::new(ctx.clone(), move |ctx: Ctx, specifier: String| {
        let is_relative = ["/", "./", "../"].iter().any(|start| specifier.starts_with(start));
        let url =
            if is_relative { Url::parse(&base).and_then(|base| base.join(&specifier)) } else { specifier.parse() };
        url.map(String::from).map_err(|_| Exception::throw_type(&ctx, &format!("\"{specifier}\" is no URL or path")))
    })
}

/// Runs a module that does not await at its top level, and gives its exports.
pub fn evaluate<'js>(ctx: &Ctx<'js>, name: &str) -> rquickjs::Result<Object<'js>> {
    run_importer(ctx, name, declare_importer(ctx, name)?)
}

/// Loads a module with all that it imports, and gives one that exports it as `exports`.
fn declare_importer<'js>(ctx: &Ctx<'js>, name: &str) -> rquickjs::Result<Module<'js, Declared>> {
    let source = format!("export * as exports from {};", serde_json::Value::from(name));
    Module::declare(ctx.clone(), format!("{HOST}evaluate?{}", files::sha256(name)), source)
}

fn run_importer<'js>(ctx: &Ctx<'js>, name: &str, importer: Module<'js, Declared>) -> rquickjs::Result<Object<'js>> {
    let (module, done) = importer.eval()?;
    done.result::<()>()
        .unwrap_or_else(|| Err(throw(ctx, format!("{name} awaits at its top level, so it cannot be required"))))?;
    module.get("exports")
}

struct Hooks(Rc<Modules>);

impl Resolver for Hooks {
    fn resolve<'js>(
        &mut self,
        ctx: &Ctx<'js>,
        base: &str,
        name: &str,
        _: Option<ImportAttributes<'js>>,
    ) -> rquickjs::Result<String> {
        let found = self.0.resolve_import(ctx, base, name).map_err(|why| throw(ctx, why))?;
        self.0.cycles.note_import(base, &found);
        Ok(found)
    }
}

impl Loader for Hooks {
    fn load<'js>(
        &mut self,
        ctx: &Ctx<'js>,
        name: &str,
        _: Option<ImportAttributes<'js>>,
    ) -> rquickjs::Result<Module<'js, Declared>> {
        let modules = self.0.clone();
        modules.cycles.declaring(name, || modules.declare(ctx, name))
    }
}
