//! Solid 1.x's JSX, compiled by its own Babel preset in a second QuickJS runtime.

use std::cell::OnceCell;
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};

use rquickjs::{CatchResultExt, Context, Function};
use timetrial::files;

use super::resolve::By;
use super::transform::{Compiled, check_syntax};
use super::{BareContext, Cache, HOST, Modules, evaluate, stack};
use crate::error::{Error, Result};
use crate::monitor::{UNTIMED, span};

const PACKAGES: [&str; 2] = ["babel-preset-solid", "@babel/standalone"];
/// The compiler for apps that do not have both packages installed.
const PINNED: [(&str, &[u8]); 2] = [
    ("package.json", include_bytes!("../../solid-compiler/package.json")),
    ("package-lock.json", include_bytes!("../../solid-compiler/package-lock.json")),
];

pub(super) struct Compiler {
    /// The runtime is never freed: the process ends first.
    context: OnceCell<ManuallyDrop<Context>>,
    new_context: BareContext,
}

fn version(modules: &Modules, file: &Path, package: &str) -> Option<String> {
    Some(modules.paths.find(file, package, By::Require).ok()?.package_json()?.version()?.to_owned())
}

fn own_versions(modules: &Modules, file: &Path) -> Option<String> {
    PACKAGES.iter().map(|package| version(modules, file, package)).collect()
}

/// Tells apart the compilers that a file might be given to.
pub(super) fn identity(modules: &Modules, file: &Path) -> String {
    own_versions(modules, file).unwrap_or_else(|| files::sha256(PINNED[1].1))
}

/// A file from which the compiler's packages can be required.
fn home(modules: &Modules, file: &Path) -> Result<PathBuf> {
    if own_versions(modules, file).is_some() {
        return Ok(file.to_owned());
    }
    modules.pinned("solid-compiler", &PINNED)
}

impl Compiler {
    pub fn new(new_context: BareContext) -> Self {
        Self { context: OnceCell::new(), new_context }
    }

    pub fn compile(&self, modules: &Modules, file: &Path, source: &str) -> Result<Compiled> {
        let (cache, name) = (&modules.setting.cache, file.file_name().unwrap_or_default().to_string_lossy());
        if version(modules, file, "solid-js").is_some_and(|version| !version.starts_with("1.")) {
            let fix = "Install Vite and give the app a config with Solid's plugin, or give the host a build";
            return Err(Error::Compile(format!(
                "{}: only the JSX of Solid 1.x is compiled here. {fix}",
                stack::shown(file)
            )));
        }
        let key = Cache::key(&["solid", &name, source, &identity(modules, file)]);
        if let Some(compiled) = cache.get(&key).and_then(|json| serde_json::from_slice(&json).ok()) {
            return Ok(compiled);
        }
        check_syntax(file, source)?;
        let compiled = span(&*modules.setting.monitor, UNTIMED, || {
            let home =
                home(modules, file).map_err(|error| Error::Compile(format!("cannot get Solid's compiler: {error}")))?;
            self.run(modules, &home, &name, source)
                .map_err(|why| Error::Compile(format!("cannot compile {}: {why}", stack::shown(file))))
        })?;
        cache.put(&key, &serde_json::to_vec(&compiled).unwrap_or_default());
        Ok(compiled)
    }

    fn run(&self, modules: &Modules, home: &Path, name: &str, source: &str) -> Result<Compiled> {
        let context = match self.context.get() {
            Some(context) => context,
            None => {
                let context = (self.new_context)(modules.setting.clone())?;
                self.context.get_or_init(|| ManuallyDrop::new(context))
            }
        };
        context.with(|ctx| {
            let compile = || {
                let compile: Function = evaluate(&ctx, &format!("{HOST}loader/solid.ts"))?.get("compile")?;
                let parts: rquickjs::Array = compile.call((home.display().to_string(), name, source))?;
                Ok(Compiled { code: parts.get(0)?, map: parts.get(1)? })
            };
            compile().catch(&ctx).map_err(|error| Error::Thrown(error.to_string()))
        })
    }
}
