//! What `--plugin` points at, and how a session is given it.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Value, json};
use timetrial::{Error, Result, files, text};

use crate::copy::copy_contents;
use crate::plugin::Layout;

pub(super) const MANIFEST: &str = ".claude-plugin/plugin.json";
const MARKETPLACE: &str = ".claude-plugin/marketplace.json";
pub(super) const SKILL_FILE: &str = "SKILL.md";
const PROJECT_FOLDER: &str = ".claude";
/// What of a user's own configuration folder is copied. The rest holds their sessions and their login.
const PARTS: [&str; 4] = ["skills", "commands", "agents", "hooks"];

/// A folder of skills and hooks.
#[derive(Debug)]
pub(crate) struct Source {
    pub dir: PathBuf,
    pub layout: Layout,
    /// A marketplace's entry that stands in for the plugin's manifest.
    pub(super) entry: Option<MarketEntry>,
}

#[derive(Deserialize)]
struct Marketplace {
    plugins: Vec<MarketEntry>,
    #[serde(default)]
    metadata: Value,
}

#[derive(Clone, Debug, Deserialize)]
pub(super) struct MarketEntry {
    pub name: String,
    /// A path, or an object for a plugin that is kept elsewhere.
    source: Value,
    #[serde(default, deserialize_with = "crate::vercel::one_or_many")]
    pub skills: Vec<String>,
}

impl Source {
    /// `named` is a folder, a SKILL.md, or `FOLDER#NAME` for one plugin of a marketplace.
    pub fn find(named: &Path) -> Result<Self> {
        if let Some((dir, name)) = named.to_str().and_then(|text| text.rsplit_once('#')).filter(|_| !named.exists()) {
            return Self::in_marketplace(Path::new(dir), Some(name));
        }
        let folder = named.parent().filter(|_| named.ends_with(SKILL_FILE) && named.is_file()).unwrap_or(named);
        fs::read_dir(folder).map_err(Error::io("open the plugin folder", folder))?;
        let dir = folder.canonicalize().map_err(Error::io("open the plugin folder", folder))?;
        let has = |name: &str| dir.join(name).exists();
        let (dir, layout) = if has(MANIFEST) {
            (dir, Layout::Plugin)
        } else if folder.ends_with(PROJECT_FOLDER) || dir.ends_with(PROJECT_FOLDER) {
            (dir, Layout::Project)
        } else if super::skill_folders(dir.join("skills")).next().is_some() {
            (dir, Layout::Plugin)
        } else if has(SKILL_FILE) {
            (dir, Layout::LoneSkill)
        } else if has(MARKETPLACE) {
            return Self::in_marketplace(&dir, None);
        } else if ["skills", "commands", "settings.json"].iter().any(|part| has(&format!("{PROJECT_FOLDER}/{part}"))) {
            (dir.join(PROJECT_FOLDER), Layout::Project)
        } else if has("commands") || has("hooks/hooks.json") {
            (dir, Layout::Plugin)
        } else if dir.ends_with(Path::new(PROJECT_FOLDER).join("skills")) {
            (dir.with_file_name(""), Layout::Project)
        } else {
            return Err(nothing_to_test(&dir));
        };
        Ok(Self { dir, layout, entry: None })
    }

    fn in_marketplace(dir: &Path, wanted: Option<&str>) -> Result<Self> {
        let file = dir.join(MARKETPLACE);
        let market: Marketplace = files::read_json(&file)?;
        let names = || market.plugins.iter().map(|entry| entry.name.as_str());
        let entry = match (wanted, &market.plugins[..]) {
            (None, [only]) => only,
            (None, _) => {
                let example = format!("{}#{}", dir.display(), names().next().unwrap_or("NAME"));
                let all = text::truncate(&names().collect::<Vec<_>>().join(", "), 600);
                return Err(Error::Missing {
                    what: format!("{} is a marketplace. Which plugin do you mean? It has {all}", dir.display()),
                    fix: format!("Name the plugin's folder, or write --plugin {}", text::shell_word(&example)),
                });
            }
            (Some(name), all) => all.iter().find(|entry| entry.name == name).ok_or_else(|| {
                Error::content(&file, format!("it has no plugin `{name}`; {}", text::suggest(name, names())))
            })?,
        };
        let Some(path) = entry.source.as_str() else {
            let problem =
                format!("`{}` is kept elsewhere ({}); clone it, and name that folder", entry.name, entry.source);
            return Err(Error::content(&file, problem));
        };
        let root = market.metadata["pluginRoot"].as_str().filter(|_| !path.starts_with("./")).unwrap_or("");
        let folder = dir.join(root).join(path);
        let folder = folder.canonicalize().map_err(Error::io("open the plugin folder", &folder))?;
        let entry = (!folder.join(MANIFEST).is_file()).then(|| entry.clone());
        Ok(Self { dir: folder, layout: Layout::Plugin, entry })
    }

    /// Puts what a session in `cwd` needs in place. Gives the folder for `--plugin-dir`, if the CLI is to load one.
    pub fn install(&self, cwd: &Path, scratch: &Path) -> Result<Option<PathBuf>> {
        match (&self.entry, self.layout) {
            (_, Layout::Project) => self.copy_into_project(cwd).map(|()| None),
            (Some(entry), _) => self.assemble(entry, scratch).map(Some),
            (None, _) => Ok(Some(self.dir.clone())),
        }
    }

    /// The plugin that a marketplace's entry describes, as a folder with a manifest.
    fn assemble(&self, entry: &MarketEntry, scratch: &Path) -> Result<PathBuf> {
        let folder = scratch.join(assembled_folder(&entry.name));
        let is_left_out = |path: &Path| {
            path == self.dir.join(".git") || (!entry.skills.is_empty() && path == self.dir.join("skills"))
        };
        copy_contents(&self.dir, &folder, is_left_out)?;
        for skill in entry.skills.iter().flat_map(|path| super::skill_folders(self.dir.join(path))) {
            copy_contents(&skill, &folder.join("skills").join(super::folder_name(&skill)), |_| false)?;
        }
        files::write_json(&folder.join(MANIFEST), &json!({ "name": entry.name })).map(|()| folder)
    }

    /// Of the settings only the hooks are taken. The others could send the session to another API, or allow commands.
    fn copy_into_project(&self, cwd: &Path) -> Result<()> {
        let hooks = super::hooks::of_settings(&self.dir)?;
        let commands = hooks.to_string();
        let is_named = |name: &str| ['/', ' ', '"'].iter().any(|sign| commands.contains(&format!("{sign}{name}")));
        let is_personal = self.dir.join("projects").is_dir();
        let is_wanted = |name: &str| {
            let is_private = name.starts_with('.') || name.starts_with("settings.") || name == "worktrees";
            PARTS.contains(&name) || (!is_private && !is_personal)
        };
        let target = cwd.join(PROJECT_FOLDER);
        for path in entries(&self.dir).filter(|path| is_wanted(&super::folder_name(path))) {
            copy_with_packages(&path, &target.join(super::folder_name(&path)))?;
        }
        // A hook's script may lie elsewhere in the repository.
        for path in entries(&self.dir.with_file_name("")).filter(|_| !is_personal) {
            let name = super::folder_name(&path);
            let spelled = if path.is_dir() { format!("{name}/") } else { name.clone() };
            let is_script = is_named(&spelled) && !commands.contains(&format!("{PROJECT_FOLDER}/{spelled}"));
            if is_script && name != PROJECT_FOLDER && name != "node_modules" && !cwd.join(&name).exists() {
                copy_with_packages(&path, &cwd.join(&name))?;
            }
        }
        files::write_json(&target.join("settings.json"), &json!({ "hooks": hooks }))
    }
}

/// Where in a session's private folder a plugin is put together.
pub(super) fn assembled_folder(plugin: &str) -> PathBuf {
    Path::new("plugins").join(&files::sha256(plugin)[..12])
}

/// A copy in which the packages that hooks run on are links, since they are large and only read.
fn copy_with_packages(from: &Path, to: &Path) -> Result<()> {
    let mut packages = Vec::new();
    copy_contents(from, to, |path| {
        packages.extend(path.ends_with("node_modules").then(|| path.to_owned()));
        path.ends_with("node_modules")
    })?;
    for folder in packages {
        let link: PathBuf = to.join(folder.strip_prefix(from).unwrap_or(&folder)).components().collect();
        files::create_dir(link.parent().unwrap_or(to))?;
        std::os::unix::fs::symlink(&folder, &link).map_err(Error::io("link", &link))?;
    }
    Ok(())
}

fn entries(dir: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(dir).into_iter().flatten().flatten().map(|entry| entry.path())
}

fn nothing_to_test(dir: &Path) -> Error {
    let below = walkdir::WalkDir::new(dir).max_depth(4).sort_by_file_name().into_iter().flatten().take(10_000);
    let found = below.map(walkdir::DirEntry::into_path).find(|path| path.ends_with(SKILL_FILE));
    let hint = found.map(|file| format!(". There is a skill in {}", file.with_file_name("").display()));
    let lacks = "it has neither .claude-plugin/plugin.json nor skills/*/SKILL.md, SKILL.md, a marketplace or .claude/";
    Error::content(dir, format!("{lacks}{}", hint.unwrap_or_default()))
}
