//! The project's own Vite as the compiler of its files, behind a cache.
//!
//! Node runs once for all that the page imports, and exits. What it made is kept with a hash of all that it may have
//! read, so an unchanged project starts no Node, and any change to the app compiles its files again.

pub mod inputs;
pub mod node;

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use regex::Regex;
use serde::{Deserialize, Serialize};
use timetrial::files::{self, Lock};
use timetrial::note;
use timetrial::project::Project;

use self::inputs::{Hashes, Inputs, Tree};
use super::packages::{is_in_package, package_around};
use super::synthetic::NEED_A_BUILD;
use super::{Cache, Mode, Setting, extension, split_query, stack};
use crate::error::{Error, Result};
use crate::monitor::{Monitor, UNTIMED, span};

/// Starts the name of a module that is no file.
pub const VIRTUAL: &str = "vite:";
pub const CLIENT: &str = "timetrial:/loader/vite-client.ts";
pub const STYLES: [&str; 9] = ["css", "less", "sass", "scss", "styl", "stylus", "pcss", "postcss", "sss"];
/// In the order in which Vite looks for them.
const CONFIG_KINDS: [&str; 6] = ["js", "mjs", "ts", "cjs", "mts", "cts"];

/// What the host needs of Vite's resolved config.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Config {
    pub root: PathBuf,
    pub base: String,
    pub public_dir: Option<PathBuf>,
    pub env: serde_json::Value,
    /// Names, each with the code of its value.
    pub define: Vec<[String; 2]>,
    pub conditions: Vec<String>,
    pub dedupe: Vec<String>,
    aliases: Vec<Alias>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Alias {
    pattern: String,
    replacement: String,
}

/// A module's name for each specifier, or `None` where Vite finds none.
type Imports = HashMap<String, Option<String>>;

/// The cache's keys of a module's code and of its source map.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Stored {
    code: String,
    map: String,
}

/// All that Vite has made of a project in one state.
#[derive(Debug, Default, Serialize, Deserialize)]
struct Index {
    stamp: String,
    inputs: Inputs,
    scripts: Hashes,
    config: Config,
    modules: HashMap<String, Stored>,
    imports: HashMap<String, Imports>,
}

/// What a run of Node is for.
#[derive(Debug, Clone, Copy)]
enum Need<'a> {
    Config,
    Module(&'a str),
    Import { importer: &'a str, specifier: &'a str },
}

pub struct Vite {
    entry: PathBuf,
    config_file: PathBuf,
    package: PathBuf,
    mode: String,
    node_env: Mode,
    also: Vec<String>,
    project: Project,
    cache: Cache,
    monitor: Rc<dyn Monitor>,
    config: Config,
    aliases: OnceCell<Vec<(Regex, String)>>,
    index: RefCell<Index>,
    /// What this process has had made, by its key, in case the cache cannot be written.
    made: RefCell<HashMap<String, String>>,
    /// These are not cached, since their cause may pass.
    errors: RefCell<HashMap<String, String>>,
}

/// The config in an app's folder, or one in the package around it that might name the folder as its `root`.
pub fn config_of(app: &Path) -> Option<PathBuf> {
    let in_dir =
        |dir: &Path| CONFIG_KINDS.iter().map(|kind| dir.join(format!("vite.config.{kind}"))).find(|it| it.is_file());
    let names_app = |config: &PathBuf| {
        let (text, name) = (files::read_text(config).unwrap_or_default(), app.file_name().unwrap_or_default());
        text.lines().any(|line| line.contains("root") && line.contains(&*name.to_string_lossy()))
    };
    in_dir(app).or_else(|| in_dir(package_around(app)?).filter(names_app))
}

impl Index {
    /// Forgets the test scripts that have changed.
    fn with_scripts_of(mut self, tree: &Tree) -> Self {
        let is_current = |name: &str| self.scripts.get(split_query(name).0) == tree.scripts.get(split_query(name).0);
        self.modules.retain(|name, _| is_current(name));
        self.imports.retain(|name, _| is_current(name));
        self
    }

    fn has(&self, need: Need) -> bool {
        match need {
            Need::Config => !self.stamp.is_empty(),
            Need::Module(name) => self.modules.contains_key(name),
            Need::Import { importer, specifier } => {
                self.imports.get(importer).is_some_and(|it| it.contains_key(specifier))
            }
        }
    }
}

impl Vite {
    /// Fails if Vite is not installed or the config does not run.
    pub fn open(setting: &Setting, config_file: &Path, mode: &str, also: &[PathBuf]) -> Result<Self> {
        let dir = config_file.parent().unwrap_or(config_file);
        let entry = dir.ancestors().find_map(|up| up.join("node_modules/vite/dist/node/index.js").canonicalize().ok());
        let package = package_around(dir).unwrap_or(dir);
        let mut vite = Self {
            entry: entry
                .ok_or_else(|| Error::Compile("Vite is not installed. Install the app's packages".to_owned()))?,
            config_file: config_file.to_owned(),
            package: package.to_owned(),
            mode: mode.to_owned(),
            node_env: setting.mode,
            also: also.iter().filter(|file| file.starts_with(package)).map(|file| file.display().to_string()).collect(),
            project: setting.project.clone(),
            cache: Cache::at(setting.cache.dir().to_owned()),
            monitor: setting.monitor.clone(),
            config: Config::default(),
            aliases: OnceCell::new(),
            index: RefCell::default(),
            made: RefCell::default(),
            errors: RefCell::default(),
        };
        vite.provide(Need::Config)?;
        vite.config = vite.index.get_mut().config.clone();
        Ok(vite)
    }

    pub fn config(&self) -> &Config {
        &self.config
    }

    /// Whether a module is Vite's to compile. The plain JavaScript of packages is not.
    pub fn handles(&self, name: &str) -> bool {
        let file = split_query(name).0;
        let is_own = || {
            let is_public = self.config.public_dir.as_ref().is_some_and(|dir| file.starts_with(dir));
            let inside = file.strip_prefix(&self.package).or_else(|_| file.strip_prefix(&self.config.root));
            !is_public && inside.is_ok_and(|rest| !is_in_package(rest))
        };
        self.index.borrow().modules.contains_key(name)
            || self.errors.borrow().contains_key(name)
            || name.starts_with(VIRTUAL)
            || NEED_A_BUILD.contains(&extension(file))
            || is_own()
    }

    /// The name of what an import leads to, or `None` if Vite finds nothing.
    pub fn resolve(&self, importer: &str, specifier: &str) -> Result<Option<String>> {
        self.provide(Need::Import { importer, specifier })?;
        Ok(self.index.borrow().imports.get(importer).and_then(|imports| imports.get(specifier)?.clone()))
    }

    /// What `resolve.alias` makes of a specifier in a package.
    pub fn alias(&self, specifier: &str) -> Option<String> {
        let compile = |Alias { pattern, replacement }: &Alias| {
            // In JavaScript, a group's number ends where its digits do.
            let braced =
                (1..=9).fold(replacement.clone(), |text, n| text.replace(&format!("${n}"), &format!("${{{n}}}")));
            Some((Regex::new(pattern).ok()?, braced))
        };
        let aliases = self.aliases.get_or_init(|| self.config.aliases.iter().filter_map(compile).collect());
        let (pattern, replacement) = aliases.iter().find(|(pattern, _)| pattern.is_match(specifier))?;
        Some(pattern.replace(specifier, replacement).into_owned())
    }

    /// A module's JavaScript, for `?page` a page's HTML, or for `?direct` a sheet's CSS.
    pub fn code(&self, name: &str) -> Result<String> {
        self.provide(Need::Module(name))?;
        let read = || self.text(&self.index.borrow().modules.get(name)?.code);
        let mut code = read();
        if code.is_none() && !self.errors.borrow().contains_key(name) {
            // The cache is damaged, perhaps in many places.
            span(&*self.monitor, UNTIMED, || {
                self.compile(Need::Module(name), Index::default(), &Tree::read(&self.package))
            })?;
            code = read();
        }
        code.ok_or_else(|| {
            let why = self.errors.borrow().get(name).cloned().unwrap_or_default();
            Error::Compile(format!("Vite cannot compile {}: {why}", stack::shown(split_query(name).0)))
        })
    }

    pub fn map(&self, name: &str) -> Option<String> {
        self.text(&self.index.borrow().modules.get(name)?.map)
    }

    fn text(&self, key: &str) -> Option<String> {
        self.made.borrow().get(key).cloned().or_else(|| String::from_utf8(self.cache.get(key)?).ok())
    }

    /// The key of the index. A project has one, whatever state it is in.
    fn key(&self) -> String {
        let (config, entry) = (self.config_file.to_string_lossy(), self.entry.to_string_lossy());
        let program = node::PROGRAM.map(|(_, source)| source);
        Cache::key(&[&["vite", &config, &entry, &self.mode, self.node_env.name()], &program[..]].concat())
    }

    /// The cached index if it is of the project as it is now, else an empty one.
    fn stored(&self, tree: &Tree) -> Index {
        let index = self.cache.get(&self.key()).and_then(|json| serde_json::from_slice::<Index>(&json).ok());
        index.filter(|index| index.stamp == index.inputs.stamp(tree)).unwrap_or_default().with_scripts_of(tree)
    }

    fn provide(&self, need: Need) -> Result<()> {
        if self.index.borrow().has(need)
            || matches!(need, Need::Module(name) if self.errors.borrow().contains_key(name))
        {
            return Ok(());
        }
        span(&*self.monitor, UNTIMED, || {
            let stored = self.stored(&Tree::read(&self.package));
            if stored.has(need) {
                self.index.replace(stored);
                return Ok(());
            }
            // Of the scripts that start together, one runs Node and the others find its work.
            let _turn = Lock::acquire(&self.cache.dir().join(format!("{}.lock", self.key())));
            let tree = Tree::read(&self.package);
            let stored = self.stored(&tree);
            if stored.has(need) {
                self.index.replace(stored);
                return Ok(());
            }
            self.compile(need, stored, &tree)
        })
    }

    /// Runs Node, and makes `index` with what it adds the current one.
    fn compile(&self, need: Need, mut index: Index, tree: &Tree) -> Result<()> {
        let mut request = node::Request {
            vite: &self.entry,
            dir: self.config_file.parent().unwrap_or(&self.package),
            config: &self.config_file,
            mode: &self.mode,
            node_env: self.node_env.name(),
            roots: self.also.iter().map(String::as_str).collect(),
            imports: Vec::new(),
            known: index.modules.keys().map(String::as_str).collect(),
        };
        match need {
            Need::Config => {}
            Need::Module(name) => request.roots.push(name),
            Need::Import { importer, specifier } => request.imports.push([importer, specifier]),
        }
        let (response, printed) = node::run(&self.project, &request)?;
        if !printed.is_empty() {
            note!("the end of what Vite printed:\n{printed}");
        }
        let keep = |text: String| {
            let key = Cache::key(&["vite text", &text]);
            self.cache.put(&key, text.as_bytes());
            self.made.borrow_mut().insert(key.clone(), text);
            key
        };
        for (name, compiled) in response.modules {
            index.modules.insert(name, Stored { code: keep(compiled.code), map: keep(compiled.map) });
        }
        for (importer, imports) in response.imports {
            index.imports.entry(importer).or_default().extend(imports);
        }
        self.errors.borrow_mut().extend(response.errors);
        index.config = response.config;
        index.inputs.merge(response.inputs, tree);
        index.scripts = tree.scripts.clone();
        index.stamp = index.inputs.stamp(tree);
        // If a file has changed meanwhile, there is no telling which of its versions was read.
        if Tree::read(&self.package) == *tree {
            self.cache.put(&self.key(), &serde_json::to_vec(&index).unwrap_or_default());
        }
        self.index.replace(index);
        Ok(())
    }
}
