//! Reads a plugin's files as the CLI does. Where a transcript has the CLI's own listing, that has the last word.

mod front_matter;
mod hooks;
mod source;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;
use timetrial::{Error, Result, files};
use walkdir::WalkDir;

use crate::plugin::{Layout, Plugin, Skill};
use crate::vercel;
use front_matter::FrontMatter;
pub(crate) use source::Source;
use source::{MANIFEST, SKILL_FILE};

/// The plugin under test and its rivals, and where they are.
pub(crate) struct Plugins {
    pub plugin: Plugin,
    pub sources: Vec<Source>,
    /// The names that the CLI must report as loaded.
    pub loaded_as: Vec<String>,
}

impl Plugins {
    /// The first is the one under test.
    pub fn read(dirs: &[PathBuf]) -> Result<Self> {
        let (first, rivals) = dirs.split_first().expect("a run has a plugin");
        let mut all = Self::read_one(first)?;
        for path in rivals {
            let mut rival = Self::read_one(path)?;
            let name = &rival.plugin.name;
            if all.plugin.name == *name || all.plugin.rivals.contains(name) {
                return Err(Error::content(path, format!("another plugin is called `{name}` too; rename one")));
            }
            if all.sources.iter().chain(&rival.sources).filter(|source| source.layout == Layout::Project).count() > 1 {
                return Err(Error::content(path, "a session has one .claude folder, and this is the second"));
            }
            all.plugin.add_rival(rival.plugin);
            all.sources.append(&mut rival.sources);
            all.loaded_as.append(&mut rival.loaded_as);
        }
        Ok(all)
    }

    fn read_one(path: &Path) -> Result<Self> {
        let source = Source::find(path)?;
        let plugin = read_plugin(&source)?;
        let loaded_as = (source.layout != Layout::Project).then(|| plugin.name.clone()).into_iter().collect();
        Ok(Self { plugin, sources: vec![source], loaded_as })
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct PluginJson {
    name: Option<String>,
    hooks: Value,
    commands: Value,
    #[serde(deserialize_with = "vercel::one_or_many")]
    skills: Vec<String>,
}

fn read_plugin(source: &Source) -> Result<Plugin> {
    let Source { dir, layout, entry } = source;
    let manifest = dir.join(MANIFEST);
    let mut declared: PluginJson = if manifest.is_file() { files::read_json(&manifest)? } else { Default::default() };
    match entry {
        Some(entry) if !entry.skills.is_empty() => declared.skills.clone_from(&entry.skills),
        _ => declared.skills.push("skills".to_owned()),
    }
    let mut folders: Vec<PathBuf> =
        declared.skills.iter().flat_map(|root| skill_folders(dir.join(root).components().collect())).collect();
    if folders.is_empty() && *layout != Layout::Project && dir.join(SKILL_FILE).is_file() {
        folders.push(dir.clone());
    }
    let commands = command_files(dir, &declared.commands).into_iter();
    let commands = commands.map(|(name, file)| Skill { is_command: true, ..read_skill(source, name, &file) });
    let skills = folders.into_iter().map(|folder| {
        let mut skill = read_skill(source, folder_name(&folder), &folder.join(SKILL_FILE));
        if folder == *dir {
            // At the root, the folder's name is the plugin's, and the skill goes by the one in its front matter.
            skill.names.reverse();
        }
        Skill { dir: Some(folder), ..skill }
    });
    let skills: BTreeMap<String, Skill> = commands.chain(skills).map(|skill| (skill.names[0].clone(), skill)).collect();
    let (name, hooks) = match layout {
        Layout::Project => (folder_name(&dir.with_file_name("")), hooks::of_project(dir)?),
        _ => (folder_name(dir), hooks::of_plugin(dir, &declared.hooks)?),
    };
    Ok(Plugin {
        name: declared.name.or(entry.as_ref().map(|entry| entry.name.clone())).unwrap_or(name),
        skills,
        generated: vercel::generated_patterns(dir),
        hooks,
        rivals: Vec::new(),
    })
}

fn read_skill(source: &Source, name: String, file: &Path) -> Skill {
    let overlay =
        Some(file.with_file_name(vercel::OVERLAY)).filter(|path| file.ends_with(SKILL_FILE) && path.is_file());
    let edited = overlay.as_deref().unwrap_or(file);
    let mut skill = Skill {
        file: edited.strip_prefix(&source.dir).unwrap_or(edited).display().to_string(),
        names: vec![name],
        layout: source.layout,
        ..Skill::default()
    };
    skill.unreadable = fill_in(&mut skill, file, overlay.as_deref()).err();
    skill
}

fn fill_in(skill: &mut Skill, file: &Path, overlay: Option<&Path>) -> std::result::Result<(), String> {
    let read = |path: &Path| files::read_text(path).map_err(|error| error.to_string());
    let text = read(file)?;
    if text.contains('\r') && !text.contains('\n') {
        return Err("its lines end in CR alone; save it with LF or CRLF".to_owned());
    }
    let (yaml, body) = front_matter::split(&text);
    skill.body = body.trim().replace("\r\n", "\n");
    let mut front = FrontMatter::parse(yaml)?;
    skill.description = front.text("description").unwrap_or_default();
    skill.user_only = front.is_on("disable-model-invocation");
    skill.conditional = front.get("paths").is_some();
    let alias = front.text("name").filter(|name| !name.is_empty() && !skill.names.contains(name));
    skill.names.extend(alias);
    if let Some(overlay) = overlay {
        front = FrontMatter::parse(&read(overlay)?)?;
    }
    if let Some(metadata) = front.get("metadata").filter(|metadata| metadata.is_mapping()) {
        skill.patterns = serde_norway::from_value(metadata.clone()).map_err(|error| format!("metadata: {error}"))?;
    }
    Ok(())
}

/// Each command's name and file. `declared` is the manifest's `commands`: files and folders in place of `commands/`.
fn command_files(dir: &Path, declared: &Value) -> Vec<(String, PathBuf)> {
    let paths = declared.as_array().map_or(std::slice::from_ref(declared), Vec::as_slice).iter();
    let mut roots: Vec<PathBuf> = paths.filter_map(Value::as_str).map(|path| dir.join(path)).collect();
    if roots.is_empty() {
        roots.push(dir.join("commands"));
    }
    let mut commands = Vec::new();
    for root in roots {
        let files = WalkDir::new(&root).follow_links(true).into_iter().flatten().map(walkdir::DirEntry::into_path);
        for file in files.filter(|file| file.extension().is_some_and(|end| end == "md") && file.is_file()) {
            let above = if file == root { root.with_file_name("") } else { root.clone() };
            let name = file.strip_prefix(&above).unwrap_or(&file).with_extension("");
            commands.push((name.to_string_lossy().replace('/', ":"), file));
        }
    }
    commands
}

/// `root` is one skill's folder, or a folder of them.
fn skill_folders(root: PathBuf) -> impl Iterator<Item = PathBuf> {
    let inside = fs::read_dir(&root).into_iter().flatten().flatten().map(|entry| entry.path());
    inside.chain([root]).filter(|folder| folder.join(SKILL_FILE).is_file())
}

fn folder_name(folder: &Path) -> String {
    folder.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Whether `dir` is the base directory of `skill` in a session that ran in `cwd`. With `installed`, the session was not
/// ours, and may have had a copy of the plugin `plugin` in any place.
pub(crate) fn is_base_dir(skill: &Skill, dir: &Path, cwd: &Path, plugin: &str, installed: bool) -> bool {
    let real = |path: &Path| path.canonicalize().ok();
    let Some(own) = &skill.dir else { return !skill.is_command && !is_unpackaged(dir) };
    if own == dir || real(own).is_some_and(|own| Some(own) == real(dir)) {
        return true;
    }
    let plugin = skill.rival.as_deref().unwrap_or(plugin);
    if dir.ancestors().any(|above| above.ends_with(source::assembled_folder(plugin))) {
        return true;
    }
    let is_in_plugin = || dir.iter().rev().skip(1).take(5).any(|part| part.to_string_lossy().contains(plugin));
    match skill.layout {
        Layout::Project => dir.starts_with(cwd.join(".claude")),
        Layout::LoneSkill => installed,
        Layout::Plugin => installed && !is_unpackaged(dir) && (is_in_plugin() || dir.is_relative()),
    }
}

/// Whether it is the folder of a user's or a repository's own skill.
fn is_unpackaged(dir: &Path) -> bool {
    dir.parent().is_some_and(|above| above.ends_with(".claude/skills"))
}
