//! From what a module asks for to the name of another, as Vite finds it, and within the sandbox.

use std::path::{Path, PathBuf};

use oxc_resolver::{Resolution, ResolveError, ResolveOptions, Resolver, TsconfigDiscovery};
use url::Url;

use super::packages::{is_in_package, local_package, package_name};
use super::transform::{HELPERS, Jsx};
use super::vite::{self, Config, Vite};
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
    pub style: Resolver,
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
    pub fn new(mode: Mode, vite: Option<&Config>) -> Self {
        let configured = vite.map(|config| config.conditions.join(" ")).unwrap_or_default();
        let with = |condition: &str, tsconfig| options(mode, format!("{condition} {configured}").trim(), tsconfig);
        let import = Resolver::new(with("import", Some(TsconfigDiscovery::Auto)));
        let require = import.clone_with_options(with("require", Some(TsconfigDiscovery::Auto)));
        let style = import.clone_with_options(ResolveOptions {
            main_fields: vec!["style".to_owned()],
            extensions: vec![".css".to_owned()],
            ..with("style", Some(TsconfigDiscovery::Auto))
        });
        Self { without_tsconfig: Resolver::new(with("import", None)), import, require, style }
    }

    pub fn has_legacy_decorators(&self, file: &Path) -> bool {
        let configured = || self.import.find_tsconfig(file).ok()??.compiler_options.experimental_decorators;
        configured().unwrap_or_default()
    }

    pub fn find(&self, importer: &Path, specifier: &str, by: By) -> Result<Resolution, ResolveError> {
        let (resolver, dir) =
            (if by == By::Import { &self.import } else { &self.require }, importer.parent().unwrap_or(importer));
        if is_in_package(importer) {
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
pub(super) fn package_scope(found: &Resolution) -> PathBuf {
    let installed = found.path().ancestors().find(|dir| dir.ends_with("node_modules"));
    installed.or_else(|| found.package_json()?.realpath().parent()).unwrap_or(found.path()).to_owned()
}

/// Every start resolves hundreds of these, which is too many to parse as URLs.
fn host_module(importer: &str, specifier: &str) -> Option<String> {
    let (mut folder, _) = importer.rsplit_once('/')?;
    let mut rest = specifier;
    while let Some(below) = rest.strip_prefix("../") {
        (folder, rest) = (folder.rsplit_once('/')?.0, below);
    }
    let rest = if rest.len() < specifier.len() { rest } else { rest.strip_prefix("./")? };
    Some([folder, "/", rest, ".ts"].concat())
}

fn is_builtin(specifier: &str) -> bool {
    let options = ResolveOptions { builtin_modules: true, ..ResolveOptions::default() };
    matches!(Resolver::new(options).resolve("/", specifier), Err(ResolveError::Builtin { .. }))
}

impl Modules {
    /// What Vite finds for the page and for the modules that it has compiled.
    fn resolve_by_vite(&self, vite: &Vite, importer: &str, specifier: &str) -> crate::error::Result<Option<String>> {
        let sandbox = &self.setting.sandbox;
        let page = sandbox.app().join("index.html").display().to_string();
        let url = (specifier.starts_with('/') || specifier.starts_with(ORIGIN))
            .then(|| Url::parse(ORIGIN).ok()?.join(specifier).ok())
            .flatten();
        let from_page = self.inline.borrow().contains_key(importer) || (importer.starts_with(HOST) && url.is_some());
        let importer = if from_page { &page } else { importer };
        if !vite.handles(importer) {
            return Ok(None);
        }
        let found = match url.filter(|_| specifier.starts_with(ORIGIN)) {
            // Vite leaves a script in `public/` as it is.
            Some(url) if sandbox.file_at(&url).is_some_and(|file| sandbox.is_public(&file)) => None,
            Some(url) => {
                let query = url.query().map(|query| format!("?{query}")).unwrap_or_default();
                vite.resolve(importer, &format!("{}{query}", sandbox.without_base(url.path())))?
            }
            None => vite.resolve(importer, specifier)?,
        };
        if let Some(file) = found.as_deref().map(|name| split_query(name).0).filter(|file| file.is_absolute()) {
            sandbox.allow_around(file);
        }
        Ok(found)
    }

    /// A `file:` dependency that no package manager has linked.
    fn find_local(&self, importers: [&Path; 2], specifier: &str, by: By) -> Option<Resolution> {
        let manifest = importers.iter().find_map(|importer| local_package(importer, specifier))?.join("package.json");
        let inside = format!(".{}", &specifier[package_name(specifier).len()..]);
        // A package with `exports` can import itself by name.
        self.paths.find(&manifest, specifier, by).or_else(|_| self.paths.find(&manifest, &inside, by)).ok()
    }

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
        if let Some(helper) = specifier.strip_prefix(HELPERS) {
            return Ok(format!("{HOST}loader{helper}.ts"));
        }
        if from_host && specifier.starts_with('.') {
            return host_module(importer, specifier).ok_or_else(|| cannot("it is no path"));
        }
        if (from_host && (specifier.starts_with('/') || specifier.starts_with(vite::VIRTUAL)))
            || specifier == vite::CLIENT
            || (specifier.starts_with(HOST) && (from_host || extension(file) == "css"))
        {
            return Ok(specifier.to_owned());
        }

        let (sandbox, vite) = (&self.setting.sandbox, self.setting.vite.as_ref());
        let mapped = self.import_map.borrow().find(specifier, || sandbox.url_of(file));
        let specifier = mapped.as_deref().unwrap_or(specifier);
        if let Some(vite) = vite
            && let Some(found) = self.resolve_by_vite(vite, importer, specifier)?
        {
            return Ok(found);
        }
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

        let aliased = vite.and_then(|vite| vite.alias(specifier));
        let specifier = aliased.as_deref().unwrap_or(specifier);
        let bare = !specifier.starts_with('.') && !specifier.contains("..");
        // Code from `eval`, and a script that lies outside the app, find packages where the app does.
        let entry = sandbox.app().join("index.html");
        let file = if file.is_absolute() { file } else { &entry };
        let deduped = vite.filter(|vite| vite.config().dedupe.iter().any(|name| name == package_name(specifier)));
        let in_app = deduped.and_then(|_| self.paths.find(&entry, specifier, by).ok());
        let found = match in_app.map_or_else(|| self.paths.find(file, specifier, by), Ok) {
            Err(ResolveError::Ignored(_)) => return Ok(format!("{HOST}{EMPTY}")),
            Err(ResolveError::NotFound(_)) if vite.is_some() && is_in_package(file) && is_builtin(specifier) => {
                // As Vite has it. Packages name Node's modules in code that they do not run in a browser.
                return Ok(format!("{HOST}{EMPTY}"));
            }
            Err(error) if bare => {
                let installed = |from| self.installed.home_of(&self.setting, from, specifier);
                let home = installed(file)
                    .or_else(|| installed(&entry))
                    .transpose()
                    .map_err(|why| cannot(&why.to_string()))?;
                let from = home.as_ref().unwrap_or(&entry);
                self.paths
                    .find(from, specifier, by)
                    .ok()
                    .or_else(|| self.find_local([file, &entry], specifier, by))
                    .ok_or(error)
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

#[cfg(test)]
mod tests {
    use super::host_module;

    #[test]
    fn a_host_module_is_found_as_a_url_would_be() {
        let importer = "timetrial:/html/forms/input.ts";
        for specifier in ["./kinds", "./more/kinds", "../focus", "../elements/image", "../../dom/node"] {
            let expected = url::Url::parse(importer).unwrap().join(&format!("{specifier}.ts")).unwrap();
            assert_eq!(host_module(importer, specifier), Some(expected.into()));
        }
        assert_eq!(host_module(importer, "../../../outside"), None);
        assert_eq!(host_module(importer, ".hidden"), None);
    }
}
