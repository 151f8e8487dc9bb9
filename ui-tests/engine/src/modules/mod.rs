//! Turns what an app imports into QuickJS modules: TypeScript, JSX, ES modules, CommonJS, CSS, JSON and assets.
//!
//! A module's name is its canonical path, with the query that it was imported with, or a name that starts with
//! [`HOST`] for the host's own.

mod bytecode;
mod cache;
mod css_modules;
mod embedded;
mod packages;
mod resolve;
mod solid;
mod stack;
mod synthetic;
mod transform;

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rquickjs::loader::{ImportAttributes, Loader, Resolver};
use rquickjs::module::Declared;
use rquickjs::{Context, Ctx, Exception, Function, Module, Object, Persistent, Runtime, Value};
use timetrial::files;
use timetrial::project::Project;

pub use cache::Cache;
pub use embedded::host_file;
use transform::{Compiled, Jsx};

use crate::error::{Error, Result};
use crate::monitor::{Monitor, UNTIMED, span};
use crate::sandbox::Sandbox;

pub const HOST: &str = "timetrial:/";
/// Inline scripts are named like files of the app's folder, so that their imports resolve from there.
const INLINE: &str = "index.html.script";
const CODE: [&str; 7] = ["js", "mjs", "cjs", "jsx", "ts", "mts", "tsx"];
/// About 10,000 calls, as in browsers.
pub const JS_STACK_BYTES: usize = 8 << 20;
const MAX_SOURCE_BYTES: usize = 64 << 20;

/// `NODE_ENV`, which also picks the builds of packages.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum, serde::Serialize, serde::Deserialize)]
pub enum Mode {
    #[default]
    Production,
    Development,
}

impl Mode {
    pub fn name(self) -> &'static str {
        if self == Self::Production { "production" } else { "development" }
    }
}

/// What the app's runtime and the Solid compiler's share.
pub struct Setting {
    pub sandbox: Rc<Sandbox>,
    pub project: Project,
    pub cache: Cache,
    pub mode: Mode,
    pub monitor: Rc<dyn Monitor>,
}

impl Setting {
    /// For the app in a canonical folder, with the project's module cache.
    pub fn new(app: &Path, project: Project, mode: Mode, monitor: Rc<dyn Monitor>) -> Self {
        Self { sandbox: Rc::new(Sandbox::new(app)), cache: Cache::at(Cache::dir_of(&project)), project, mode, monitor }
    }
}

/// Makes a runtime that can load modules and has no page, for a compiler that is written in JavaScript.
pub type BareContext = fn(Rc<Setting>) -> rquickjs::Result<Context>;

pub struct Modules {
    pub setting: Rc<Setting>,
    paths: resolve::Paths,
    installed: packages::Installed,
    inline: RefCell<HashMap<String, String>>,
    /// The JavaScript side's `require`.
    require: RefCell<Option<Persistent<Function<'static>>>>,
    solid: solid::Compiler,
}

/// A source file, ready to become a module or the body of a CommonJS one.
enum Unit {
    CommonJs(Vec<u8>),
    Module(Vec<u8>),
    /// Code that does not parse. Declaring it throws the error, with its place.
    Broken(String),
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

fn is_code(name: &str) -> bool {
    let (path, query) = split_query(name);
    CODE.contains(&extension(path)) && !matches!(query, "raw" | "url")
}

impl Modules {
    /// Makes the runtime load its modules through the result.
    pub fn install(runtime: &Runtime, setting: Rc<Setting>, bare_context: BareContext) -> Rc<Self> {
        let modules = Rc::new(Self {
            paths: resolve::Paths::new(setting.mode),
            setting,
            installed: packages::Installed::default(),
            inline: RefCell::default(),
            require: RefCell::default(),
            solid: solid::Compiler::new(bare_context),
        });
        runtime.set_loader(Hooks(modules.clone()), Hooks(modules.clone()));
        modules
    }

    pub fn set_require<'js>(&self, ctx: &Ctx<'js>, require: Function<'js>) {
        self.require.replace(Some(Persistent::save(ctx, require)));
    }

    /// Registers the text of an inline script, and gives the name to import.
    pub fn define(&self, source: String) -> String {
        let mut inline = self.inline.borrow_mut();
        let name = self.setting.sandbox.app().join(format!("{INLINE}{}.mjs", inline.len() + 1)).display().to_string();
        inline.insert(name.clone(), source);
        name
    }

    /// Installs packages that the host pins, unless that is done. `files` are their `package.json` and its lock.
    /// Gives a file from which they resolve.
    pub fn pinned(&self, name: &str, files: &[(&str, &[u8])]) -> Result<PathBuf> {
        let project = &self.setting.project;
        Ok(span(&*self.setting.monitor, UNTIMED, || packages::install(project, name, &project.unpack(files)?))?)
    }

    fn source(&self, name: &str) -> Result<String> {
        if let Some(file) = name.strip_prefix(HOST) {
            return host_file(file).ok_or_else(|| Error::Compile(format!("the host has no module {file}")));
        }
        if let Some(inline) = self.inline.borrow().get(name) {
            return Ok(inline.clone());
        }
        let source = files::read_text(split_query(name).0)?;
        match source.len() {
            ..=MAX_SOURCE_BYTES => Ok(source),
            _ => Err(Error::Limit(format!(
                "{name} is larger than the limit of {} MB for a module",
                MAX_SOURCE_BYTES >> 20
            ))),
        }
    }

    /// The JSX of a file that has to be compiled to JavaScript, or `None` for one that is JavaScript already.
    fn dialect(&self, name: &str, source: &str) -> Option<Jsx> {
        let path = split_query(name).0;
        match extension(path) {
            "jsx" | "tsx" => Some(self.paths.jsx_of(path, source)),
            "ts" | "mts" => Some(Jsx::default()),
            _ => None,
        }
    }

    fn to_javascript(&self, name: &str, source: &str, jsx: &Jsx) -> Result<Compiled> {
        let path = split_query(name).0;
        match jsx {
            Jsx::Solid => self.solid.compile(self, path, source),
            Jsx::Automatic(runtime) => transform::with_oxc(path, source, runtime),
        }
    }

    fn unit(&self, ctx: &Ctx, name: &str) -> rquickjs::Result<Unit> {
        let (cache, source) = (&self.setting.cache, self.source(name).map_err(|why| throw(ctx, why))?);
        let dialect = self.dialect(name, &source);
        let compiler =
            if dialect == Some(Jsx::Solid) { solid::identity(self, split_query(name).0) } else { String::new() };
        let key = Cache::key(&["bytecode", name, &source, &format!("{dialect:?}{compiler}")]);
        match cache.get(&key).as_deref().and_then(<[u8]>::split_first) {
            Some((b'c', bytes)) => return Ok(Unit::CommonJs(bytes.to_vec())),
            Some((_, bytes)) => return Ok(Unit::Module(bytes.to_vec())),
            None => {}
        }
        let compile = |code: String| match bytecode::compile_module(name, &code, name.starts_with(HOST)) {
            Some(bytes) => {
                cache.put(&key, &[b"m", &bytes[..]].concat());
                Unit::Module(bytes)
            }
            None => Unit::Broken(code),
        };
        if let Some(jsx) = dialect {
            let code = self.to_javascript(name, &source, &jsx).map_err(|why| throw(ctx, why))?.code;
            return Ok(compile(code));
        }
        let declared = extension(split_query(name).0);
        if declared == "cjs" || (declared == "js" && (source.contains("exports") || source.contains("require("))) {
            // As in Node, a file is an ES module if it does not parse as anything else.
            match bytecode::compile_commonjs(ctx, name, &source) {
                Ok(bytes) => {
                    cache.put(&key, &[b"c", &bytes[..]].concat());
                    return Ok(Unit::CommonJs(bytes));
                }
                Err(error) if declared == "cjs" => return Err(error),
                Err(_) => drop(ctx.catch()),
            }
        }
        Ok(compile(source))
    }

    fn declare<'js>(&self, ctx: &Ctx<'js>, name: &str) -> rquickjs::Result<Module<'js, Declared>> {
        if !is_code(name) {
            return synthetic::for_file(ctx, name, &self.setting.sandbox);
        }
        let module = match self.loading(|| self.unit(ctx, name))? {
            Unit::CommonJs(_) => {
                let require = self.require.borrow().clone().ok_or_else(|| throw(ctx, "require is not ready"))?;
                return synthetic::for_commonjs(ctx, name, require.restore(ctx)?.call((name,))?);
            }
            // SAFETY: this version of QuickJS wrote the bytes, and the cache has checked their hash.
            Unit::Module(bytes) => self.loading(|| unsafe { Module::load(ctx.clone(), &bytes) })?,
            Unit::Broken(code) => Module::declare(ctx.clone(), name, code)?,
        };
        if !name.starts_with(HOST) {
            self.fill_meta(&module, name)?;
        }
        Ok(module)
    }

    fn loading<T>(&self, work: impl FnOnce() -> T) -> T {
        span(&*self.setting.monitor, "module.load", work)
    }

    fn fill_meta<'js>(&self, module: &Module<'js, Declared>, name: &str) -> rquickjs::Result<()> {
        let (meta, env, mode) = (module.meta()?, Object::new(module.ctx().clone())?, self.setting.mode);
        env.set("MODE", mode.name())?;
        env.set("BASE_URL", "/")?;
        for (flag, on) in [("PROD", mode == Mode::Production), ("DEV", mode == Mode::Development), ("SSR", false)] {
            env.set(flag, on)?;
        }
        meta.set("env", env)?;
        meta.set("url", self.setting.sandbox.url_of(split_query(name).0))
    }

    /// For `require`: `{ body }` of a CommonJS module, or the finished `{ exports }` of any other kind.
    pub fn load_for_require<'js>(&self, ctx: &Ctx<'js>, name: &str) -> rquickjs::Result<Object<'js>> {
        let loaded = Object::new(ctx.clone())?;
        if is_code(name)
            && let Unit::CommonJs(bytes) = self.loading(|| self.unit(ctx, name))?
        {
            loaded.set("body", self.loading(|| bytecode::run(ctx, &bytes))?)?;
            return Ok(loaded);
        }
        let exports = evaluate(ctx, name)?;
        let exports: Value = if is_code(name) { exports.into_value() } else { exports.get("default")? };
        loaded.set("exports", exports)?;
        Ok(loaded)
    }
}

/// Runs a module that does not await at its top level, and gives its exports.
pub fn evaluate<'js>(ctx: &Ctx<'js>, name: &str) -> rquickjs::Result<Object<'js>> {
    let source = format!("export * as exports from {};", serde_json::Value::from(name));
    let (module, done) =
        Module::declare(ctx.clone(), format!("{HOST}evaluate?{}", files::sha256(name)), source)?.eval()?;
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
        self.0.resolve(base, name, resolve::By::Import).map_err(|why| throw(ctx, why))
    }
}

impl Loader for Hooks {
    fn load<'js>(
        &mut self,
        ctx: &Ctx<'js>,
        name: &str,
        _: Option<ImportAttributes<'js>>,
    ) -> rquickjs::Result<Module<'js, Declared>> {
        self.0.clone().declare(ctx, name)
    }
}
