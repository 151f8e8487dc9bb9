//! From what a module asks for to the name of another, as Vite finds it, and within the sandbox.

use std::path::{Path, PathBuf};

use oxc_resolver::{Resolution, ResolveError, ResolveOptions, Resolver, TsconfigDiscovery};
use url::Url;

use super::transform::Jsx;
use super::{HOST, Mode, Modules, extension, split_query, stack};
use crate::error::Error;
use crate::sandbox::ORIGIN;

const TEST_API: [&str; 2] = ["@timetrial/test", "@argui/test"];
/// A module that a package's `browser` field switches off.
const EMPTY: &str = "loader/empty.ts";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum By {
    Import,
    Require,
}

pub(super) struct Paths {
    import: Resolver,
    require: Resolver,
    /// For projects whose `tsconfig.json` cannot be read, say because it extends a package that is not installed.
    without_tsconfig: Resolver,
}

fn options(mode: Mode, condition: &str, tsconfig: Option<TsconfigDiscovery>) -> ResolveOptions {
    let list = |words: &str| words.split(' ').map(str::to_owned).collect::<Vec<_>>();
    let alias = |from: &str, to: &str| (from.to_owned(), list(to));
    ResolveOptions {
        tsconfig,
        condition_names: list(&format!("browser module {condition} {}", mode.name())),
        main_fields: list("browser module main"),
        alias_fields: vec![list("browser")],
        extensions: list(".mjs .js .mts .ts .jsx .tsx .json"),
        extension_alias: vec![alias(".js", ".js .ts .tsx"), alias(".jsx", ".jsx .tsx"), alias(".mjs", ".mjs .mts")],
        node_path: false,
        ..ResolveOptions::default()
    }
}

impl Paths {
    pub fn new(mode: Mode) -> Self {
        let import = Resolver::new(options(mode, "import", Some(TsconfigDiscovery::Auto)));
        let require = import.clone_with_options(options(mode, "require", Some(TsconfigDiscovery::Auto)));
        Self { without_tsconfig: Resolver::new(options(mode, "import", None)), import, require }
    }

    pub fn find(&self, importer: &Path, specifier: &str, by: By) -> Result<Resolution, ResolveError> {
        let (resolver, dir) =
            (if by == By::Import { &self.import } else { &self.require }, importer.parent().unwrap_or(importer));
        if importer.iter().any(|part| part == "node_modules") {
            return resolver.resolve(dir, specifier);
        }
        resolver
            .resolve_file(importer, specifier)
            .or_else(|error| self.without_tsconfig.resolve(dir, specifier).or(Err(error)))
    }

    /// By the file's pragma, else its `tsconfig.json`, else whether its package depends on Solid and not on React.
    pub fn jsx_of(&self, file: &Path, source: &str) -> Jsx {
        let pragma =
            || Some(source.split_once("@jsxImportSource ")?.1.split([' ', '*', '\r', '\n']).next()?.to_owned());
        let configured = || self.import.find_tsconfig(file).ok()??.compiler_options.jsx_import_source.clone();
        let by_package = || {
            let text = file.ancestors().find_map(|dir| timetrial::files::read_text(&dir.join("package.json")).ok())?;
            (text.contains("\"solid-js\"") && !text.contains("\"react\"")).then(|| "solid-js".to_owned())
        };
        match pragma().or_else(configured).or_else(by_package) {
            Some(runtime) if runtime == "solid-js" || runtime == "@solidjs/web" => Jsx::Solid,
            runtime => runtime.map_or_else(Jsx::default, Jsx::Automatic),
        }
    }
}

/// What an import of an installed package opens to the app: all installed packages, or one that is linked in.
fn package_scope(found: &Resolution) -> PathBuf {
    let installed = found.path().ancestors().find(|dir| dir.ends_with("node_modules"));
    installed.or_else(|| found.package_json()?.realpath().parent()).unwrap_or(found.path()).to_owned()
}

fn host_module(importer: &str, specifier: &str) -> Option<String> {
    Some(format!("{}.ts", Url::parse(importer).ok()?.join(specifier).ok()?))
}

impl Modules {
    pub fn resolve_required(&self, importer: &str, specifier: &str) -> crate::error::Result<String> {
        self.resolve(importer, specifier, By::Require)
    }

    pub(super) fn resolve(&self, importer: &str, specifier: &str, by: By) -> crate::error::Result<String> {
        let (from_host, file) = (importer.starts_with(HOST), split_query(importer).0);
        let cannot = |why: &str| Error::Import {
            specifier: specifier.strip_prefix(ORIGIN).unwrap_or(specifier).to_owned(),
            importer: if from_host { "the page".to_owned() } else { stack::shown(file) },
            why: why.to_owned(),
        };
        if cfg!(feature = "automation") && TEST_API.contains(&specifier) {
            return Ok(format!("{HOST}automation/test.ts"));
        }
        if from_host && specifier.starts_with('.') {
            return host_module(importer, specifier).ok_or_else(|| cannot("it is no path"));
        }
        if (from_host && specifier.starts_with('/'))
            || (specifier.starts_with(HOST) && (from_host || extension(file) == "css"))
        {
            return Ok(specifier.to_owned());
        }

        let sandbox = &self.setting.sandbox;
        if specifier.starts_with('/') || specifier.contains("://") {
            let url = Url::parse(ORIGIN)
                .and_then(|origin| origin.join(specifier))
                .map_err(|error| cannot(&error.to_string()))?;
            let why =
                if url.as_str().starts_with(ORIGIN) { "the app has no such file" } else { "this host has no network" };
            let found = sandbox.file_at(&url).ok_or_else(|| cannot(why))?;
            return Ok(format!(
                "{}{}",
                found.display(),
                url.query().map(|query| format!("?{query}")).unwrap_or_default()
            ));
        }

        let bare = !specifier.starts_with('.') && !specifier.contains("..");
        // Code from `eval`, and a script that lies outside the app, find packages where the app does.
        let entry = sandbox.app().join("index.html");
        let file = if file.is_absolute() { file } else { &entry };
        let found = match self.paths.find(file, specifier, by) {
            Err(ResolveError::Ignored(_)) => return Ok(format!("{HOST}{EMPTY}")),
            Err(error) if bare => {
                let installed = |from| self.installed.home_of(&self.setting, from, specifier);
                let home = installed(file)
                    .or_else(|| installed(&entry))
                    .transpose()
                    .map_err(|why| cannot(&why.to_string()))?;
                self.paths.find(home.as_ref().unwrap_or(&entry), specifier, by).or(Err(error))
            }
            found => found,
        };
        let found = found.map_err(|error| match error {
            ResolveError::NotFound(_) if specifier.starts_with("node:") => cannot("Node's modules do not exist here"),
            ResolveError::NotFound(_) if bare => cannot("there is no such package. Install the app's packages first"),
            ResolveError::NotFound(_) => cannot("there is no such file"),
            other => cannot(&other.to_string()),
        })?;
        if bare {
            sandbox.allow(&package_scope(&found));
        }
        if !sandbox.allows(found.path()) {
            return Err(cannot("the file is hidden, or outside the app's package"));
        }
        Ok(format!("{}{}", found.path().display(), found.query().unwrap_or_default()))
    }
}
