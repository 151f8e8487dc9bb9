//! From a module's name to its text, and from that to bytecode.

use rquickjs::Ctx;
use timetrial::files;

use super::embedded::host_file_hash;
use super::transform::{self, Compiled, Dialect, Jsx};
use super::vite::{self, Vite};
use super::{Cache, HOST, Modules, bytecode, extension, host_file, is_script, solid, split_query, throw};
use crate::error::{Error, Result};

const MAX_SOURCE_BYTES: usize = 64 << 20;

/// A source file, ready to become a module or the body of a CommonJS one.
pub(super) enum Unit {
    CommonJs(Vec<u8>),
    Module(Vec<u8>),
    /// Code that does not parse. Declaring it throws the error, with its place.
    Broken(String),
}

impl Unit {
    /// An entry's last byte says which kind it is.
    fn cached(cache: &Cache, key: &str) -> Option<Self> {
        let mut bytes = cache.get(key)?;
        Some(if bytes.pop()? == b'c' { Self::CommonJs(bytes) } else { Self::Module(bytes) })
    }
}

impl Modules {
    /// The project's Vite, if it is what compiles this module.
    pub(super) fn vite_for(&self, name: &str) -> Option<&Vite> {
        self.setting.vite.as_ref().filter(|vite| !self.inline.borrow().contains_key(name) && vite.handles(name))
    }

    pub(super) fn is_code(&self, name: &str) -> bool {
        is_script(name) || self.vite_for(name).is_some()
    }

    /// The text of a file that the page asks for. Pages and their style sheets are compiled first.
    pub fn read_text(&self, url: &url::Url) -> Result<Option<String>> {
        let sandbox = &self.setting.sandbox;
        let Some(file) = sandbox.file_at(url) else { return Ok(sandbox.read_text(url)?) };
        let compiled = match extension(&file) {
            "html" => Some(format!("{}?page", file.display())),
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
    pub(super) fn source(&self, name: &str) -> Result<String> {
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

    /// Whether the host has to compile a file to JavaScript.
    pub(super) fn has_dialect(&self, name: &str) -> bool {
        matches!(extension(split_query(name).0), "jsx" | "tsx" | "ts" | "mts") && self.vite_for(name).is_none()
    }

    /// How a file has to be compiled to JavaScript, or `None` for one that is JavaScript already.
    pub(super) fn dialect(&self, name: &str, source: &str) -> Option<Dialect> {
        if !self.has_dialect(name) {
            return None;
        }
        let path = split_query(name).0;
        let jsx = match extension(path) {
            "jsx" | "tsx" => self.paths.jsx_of(path, source),
            _ => Jsx::default(),
        };
        Some(Dialect { jsx, legacy_decorators: path.is_absolute() && self.paths.has_legacy_decorators(path) })
    }

    pub(super) fn to_javascript(&self, name: &str, source: &str, dialect: &Dialect) -> Result<Compiled> {
        let path = split_query(name).0;
        match &dialect.jsx {
            Jsx::Solid => self.solid.compile(self, path, source),
            Jsx::Automatic(runtime) => transform::with_oxc(path, source, runtime, dialect.legacy_decorators),
        }
    }

    pub(super) fn unit(&self, ctx: &Ctx, name: &str) -> rquickjs::Result<Unit> {
        let cache = &self.setting.cache;
        let read = || self.source(name).map_err(|why| throw(ctx, why));
        // A page starts with over a hundred of the host's modules, whose text is then not even looked at.
        if let Some(hash) = name.strip_prefix(HOST).and_then(host_file_hash) {
            let key = Cache::key(&["unit", name, &hash]);
            return Unit::cached(cache, &key).map_or_else(|| self.compile(ctx, name, read()?, &key), Ok);
        }
        let source = read()?;
        let dialect = self.dialect(name, &source);
        let is_solid = dialect.as_ref().is_some_and(|dialect| dialect.jsx == Jsx::Solid);
        let compiler = if is_solid { solid::identity(self, split_query(name).0) } else { String::new() };
        let key = Cache::key(&["unit", name, &source, &format!("{dialect:?}{compiler}")]);
        Unit::cached(cache, &key).map_or_else(|| self.compile(ctx, name, source, &key), Ok)
    }

    /// Compiles a module's text, and stores the result under `key`.
    fn compile(&self, ctx: &Ctx, name: &str, source: String, key: &str) -> rquickjs::Result<Unit> {
        let cache = &self.setting.cache;
        let compile = |code: String| match bytecode::compile_module(name, &code, name.starts_with(HOST)) {
            Some(bytes) => {
                cache.put(key, &[&bytes[..], b"m"].concat());
                Unit::Module(bytes)
            }
            None => Unit::Broken(code),
        };
        if let Some(dialect) = self.dialect(name, &source) {
            let code = self.to_javascript(name, &source, &dialect).map_err(|why| throw(ctx, why))?.code;
            return Ok(compile(code));
        }
        let declared = extension(split_query(name).0);
        if declared == "cjs" || (declared == "js" && (source.contains("exports") || source.contains("require("))) {
            // As in Node, a file is an ES module if it does not parse as anything else.
            match bytecode::compile_commonjs(ctx, name, &source) {
                Ok(bytes) => {
                    cache.put(key, &[&bytes[..], b"c"].concat());
                    return Ok(Unit::CommonJs(bytes));
                }
                Err(error) if declared == "cjs" => return Err(error),
                Err(_) => drop(ctx.catch()),
            }
        }
        Ok(compile(source))
    }
}
