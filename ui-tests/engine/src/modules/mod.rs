//! Turns what an app imports into QuickJS modules: TypeScript, JSX, ES modules, CommonJS, CSS, JSON and assets.
//!
//! A module's name is its canonical path, with the query that it was imported with, or a name that starts with
//! [`HOST`] for the host's own. One that a Vite plugin makes up starts with [`vite::VIRTUAL`].

mod bytecode;
mod cache;
mod css_modules;
mod css_text;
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
pub mod vite;

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rquickjs::loader::{ImportAttributes, Loader, Resolver};
use rquickjs::module::Declared;
use rquickjs::{Context, Ctx, Exception, Function, Module, Object, Persistent, Runtime, Value};
use timetrial::files;

#[cfg(feature = "automation")]
pub use bytecode::{compile_commonjs, run as run_bytecode};
pub use cache::Cache;
pub use embedded::host_file;
pub use packages::install_packages;
pub use setting::{Compiler, Loading, Mode, Setting};
use transform::{Compiled, Dialect, Jsx};
use vite::Vite;

use crate::error::{Error, Result};
use crate::monitor::{UNTIMED, span};

pub const HOST: &str = "timetrial:/";
/// Inline scripts are named like files of the app's folder, so that their imports resolve from there.
const INLINE: &str = "index.html.script";
/// The global under which a page keeps its one `import.meta.env`.
const ENV: &str = "timetrial.env";
/// Starts the name of a module that exports some names of a CommonJS one: `NAMES@PATH` follows.
const PICKED: &str = "timetrial:/commonjs?";
const CODE: [&str; 7] = ["js", "mjs", "cjs", "jsx", "ts", "mts", "tsx"];
/// About 10,000 calls, as in browsers.
pub const JS_STACK_BYTES: usize = 8 << 20;
const MAX_SOURCE_BYTES: usize = 64 << 20;

/// Makes a runtime that can load modules and has no page, for a compiler that is written in JavaScript.
pub type BareContext = fn(Rc<Setting>) -> rquickjs::Result<Context>;

pub struct Modules {
    pub setting: Rc<Setting>,
    paths: resolve::Paths,
    installed: packages::Installed,
    import_map: RefCell<import_map::ImportMap>,
    inline: RefCell<HashMap<String, String>>,
    /// Whether each script that has been imported is CommonJS.
    kinds: RefCell<HashMap<String, bool>>,
    /// The script that was last looked at for that, which QuickJS asks for next.
    looked_at: RefCell<Option<(String, Unit)>>,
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
            kinds: RefCell::default(),
            looked_at: RefCell::default(),
            require: RefCell::default(),
            solid: solid::Compiler::new(bare_context),
        });
        runtime.set_loader(Hooks(modules.clone()), Hooks(modules.clone()));
        modules
    }

    pub fn set_require<'js>(&self, ctx: &Ctx<'js>, require: Function<'js>) {
        self.require.replace(Some(Persistent::save(ctx, require)));
    }

    /// Adds the entries of a `<script type="importmap">`.
    pub fn add_import_map(&self, json: &str, base: &str) -> Result<()> {
        self.import_map.borrow_mut().add(json, base)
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

    /// The project's Vite, if it is what compiles this module.
    fn vite_for(&self, name: &str) -> Option<&Vite> {
        self.setting.vite.as_ref().filter(|vite| !self.inline.borrow().contains_key(name) && vite.handles(name))
    }

    fn is_code(&self, name: &str) -> bool {
        is_script(name) || self.vite_for(name).is_some()
    }

    /// The text of a file that the page asks for. The page itself and its style sheets are compiled first.
    pub fn read_text(&self, url: &url::Url) -> Result<Option<String>> {
        let sandbox = &self.setting.sandbox;
        let Some(file) = sandbox.file_at(url) else { return Ok(sandbox.read_text(url)?) };
        let compiled = match extension(&file) {
            _ if file == sandbox.app().join("index.html") => Some(file.display().to_string()),
            kind if vite::STYLES.contains(&kind) => Some(format!("{}?direct", file.display())),
            _ => None,
        };
        if let Some(name) = compiled
            && let Some(vite) = self.vite_for(&name)
        {
            return vite.code(&name).map(Some);
        }
        if extension(&file) == "css" { self.sheet(&file).map(Some) } else { Ok(sandbox.read_text(url)?) }
    }

    /// What the host compiles: a file, or what Vite has made of it.
    fn source(&self, name: &str) -> Result<String> {
        if let Some(vite) = self.vite_for(name) {
            return vite.code(name);
        }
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

    /// How a file has to be compiled to JavaScript, or `None` for one that is JavaScript already.
    fn dialect(&self, name: &str, source: &str) -> Option<Dialect> {
        let path = split_query(name).0;
        let jsx = match extension(path) {
            _ if self.vite_for(name).is_some() => return None,
            "jsx" | "tsx" => self.paths.jsx_of(path, source),
            "ts" | "mts" => Jsx::default(),
            _ => return None,
        };
        Some(Dialect { jsx, legacy_decorators: path.is_absolute() && self.paths.has_legacy_decorators(path) })
    }

    fn to_javascript(&self, name: &str, source: &str, dialect: &Dialect) -> Result<Compiled> {
        let path = split_query(name).0;
        match &dialect.jsx {
            Jsx::Solid => self.solid.compile(self, path, source),
            Jsx::Automatic(runtime) => transform::with_oxc(path, source, runtime, dialect.legacy_decorators),
        }
    }

    fn unit(&self, ctx: &Ctx, name: &str) -> rquickjs::Result<Unit> {
        if let Some((_, unit)) = self.looked_at.take().filter(|(looked_at, _)| looked_at == name) {
            return Ok(unit);
        }
        let (cache, source) = (&self.setting.cache, self.source(name).map_err(|why| throw(ctx, why))?);
        let dialect = self.dialect(name, &source);
        let is_solid = dialect.as_ref().is_some_and(|dialect| dialect.jsx == Jsx::Solid);
        let compiler = if is_solid { solid::identity(self, split_query(name).0) } else { String::new() };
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
        if let Some(dialect) = dialect {
            let code = self.to_javascript(name, &source, &dialect).map_err(|why| throw(ctx, why))?.code;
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

    fn is_commonjs(&self, ctx: &Ctx, name: &str) -> bool {
        if !name.starts_with('/') || !matches!(extension(Path::new(name)), "js" | "cjs") {
            return false;
        }
        if let Some(known) = self.kinds.borrow().get(name) {
            return *known;
        }
        // What is wrong with it is thrown again when it is loaded.
        let Ok(unit) = self.loading(|| self.unit(ctx, name)).map_err(|_| ctx.catch()) else { return false };
        let found = matches!(unit, Unit::CommonJs(_));
        self.kinds.borrow_mut().insert(name.to_owned(), found);
        self.looked_at.replace(Some((name.to_owned(), unit)));
        found
    }

    /// The module that an `import` leads to. For a CommonJS file, that has only the names which the importer lists.
    fn resolve_import(&self, ctx: &Ctx, importer: &str, specifier: &str) -> Result<String> {
        let name = self.resolve(importer, specifier, resolve::By::Import)?;
        let picked = || {
            let source = self.source(importer).ok()?;
            let mut names = named_imports::named_imports(&source, specifier)?;
            if self.dialect(importer, &source).is_some() {
                // Compiled JSX may import this from React.
                names.insert("createElement");
            }
            Some(format!("{PICKED}{}@{name}", Vec::from_iter(names).join(",")))
        };
        let can_pick = !importer.starts_with(HOST) && self.is_commonjs(ctx, &name);
        Ok(can_pick.then(picked).flatten().unwrap_or(name))
    }

    fn require<'js>(&self, ctx: &Ctx<'js>) -> rquickjs::Result<Function<'js>> {
        self.require.borrow().clone().ok_or_else(|| throw(ctx, "require is not ready"))?.restore(ctx)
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
        if let Some((names, path)) = name.strip_prefix(PICKED).and_then(|rest| rest.split_once('@')) {
            return synthetic::picking(ctx, name, self.require(ctx)?, path, names.split_terminator(','));
        }
        // Before the module's imports are loaded, since CommonJS ones may run then.
        let env = (!name.starts_with(HOST)).then(|| self.env(ctx)).transpose()?;
        if !self.is_code(name) {
            return synthetic::for_file(ctx, name, self);
        }
        let module = match self.loading(|| self.unit(ctx, name))? {
            Unit::CommonJs(_) => return synthetic::for_commonjs(ctx, name, self.require(ctx)?.call((name,))?),
            // SAFETY: this version of QuickJS wrote the bytes, and the cache has checked their hash.
            Unit::Module(bytes) => self.loading(|| unsafe { Module::load(ctx.clone(), &bytes) })?,
            Unit::Broken(code) => Module::declare(ctx.clone(), name, code)?,
        };
        if let Some(env) = env {
            module.meta()?.set("env", env)?;
            module.meta()?.set("url", self.setting.sandbox.url_of(split_query(name).0))?;
        }
        Ok(module)
    }

    fn loading<T>(&self, work: impl FnOnce() -> T) -> T {
        span(&*self.setting.monitor, "module.load", work)
    }

    /// For `require`: `{ body }` of a CommonJS module, `{ namespace }` of an ES one, or `{ exports }` of any other.
    pub fn load_for_require<'js>(&self, ctx: &Ctx<'js>, name: &str) -> rquickjs::Result<Object<'js>> {
        let loaded = Object::new(ctx.clone())?;
        if self.is_code(name)
            && let Unit::CommonJs(bytes) = self.loading(|| self.unit(ctx, name))?
        {
            loaded.set("body", self.loading(|| bytecode::run(ctx, &bytes))?)?;
            return Ok(loaded);
        }
        let exports = evaluate(ctx, name)?;
        if is_script(name) || name.starts_with(vite::VIRTUAL) {
            loaded.set("namespace", exports)?;
        } else {
            loaded.set("exports", exports.get::<_, Value>("default")?)?;
        }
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
        self.0.resolve_import(ctx, base, name).map_err(|why| throw(ctx, why))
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
