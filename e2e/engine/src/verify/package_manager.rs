//! Which package manager an app uses.

use std::path::Path;

use serde_json::Value;
use timetrial::files;

use crate::vercel::glob::Glob;

/// Where nothing else decides, the first of these that is present does.
const LOCKFILES: [(&str, &str); 6] = [
    ("bun.lockb", "bun"),
    ("bun.lock", "bun"),
    ("pnpm-lock.yaml", "pnpm"),
    ("yarn.lock", "yarn"),
    ("package-lock.json", "npm"),
    ("npm-shrinkwrap.json", "npm"),
];

#[derive(Debug)]
pub(super) struct Choice {
    pub name: &'static str,
    /// Names the lockfiles, if they disagree and nothing settles it.
    pub conflict: Option<String>,
}

/// The app's own `packageManager` field or lockfile; else those of the workspace that lists it; else npm.
pub(super) fn detect(app: &Path) -> Choice {
    let workspace = || app.ancestors().skip(1).find(|root| lists_member(root, app)).and_then(declared_in);
    declared_in(app).or_else(workspace).unwrap_or(Choice { name: "npm", conflict: None })
}

pub(super) fn install_args(name: &str) -> &'static [&'static str] {
    match name {
        "npm" => &["install", "--no-audit", "--no-fund", "--prefer-offline"],
        // An agent that edits package.json leaves the lockfile behind.
        "pnpm" => &["install", "--no-frozen-lockfile"],
        _ => &["install"],
    }
}

fn package_json(dir: &Path) -> Value {
    files::read_json(&dir.join("package.json")).unwrap_or_default()
}

fn declared_in(dir: &Path) -> Option<Choice> {
    let package = package_json(dir);
    let field = package["packageManager"].as_str().and_then(|field| field.split('@').next());
    if let Some((_, name)) = LOCKFILES.iter().find(|(_, name)| Some(*name) == field) {
        return Some(Choice { name, conflict: None });
    }
    let present: Vec<_> = LOCKFILES.iter().filter(|(file, _)| dir.join(file).is_file()).collect();
    let by_workspace = || dir.join("pnpm-workspace.yaml").is_file().then_some("pnpm");
    let name = present.first().map(|(_, name)| *name).or_else(by_workspace)?;
    let conflict = present.iter().any(|(_, other)| *other != name).then(|| {
        let files: Vec<&str> = present.iter().map(|(file, _)| *file).collect();
        format!("the lockfiles {} conflict; {name} was used. Set `packageManager` in package.json", files.join(" and "))
    });
    Some(Choice { name, conflict })
}

fn lists_member(root: &Path, app: &Path) -> bool {
    let pnpm =
        files::read_text(&root.join("pnpm-workspace.yaml")).ok().and_then(|yaml| serde_norway::from_str(&yaml).ok());
    let (pnpm, package): (Value, Value) = (pnpm.unwrap_or_default(), package_json(root));
    let lists = [&pnpm["packages"], &package["workspaces"], &package["workspaces"]["packages"]];
    let patterns = lists.into_iter().filter_map(Value::as_array).flatten().filter_map(Value::as_str);
    let member = app.strip_prefix(root).unwrap_or(app).to_string_lossy();
    let covers = |pattern: &&str| {
        let glob = Glob::whole(pattern.trim_start_matches('!').trim_start_matches("./").trim_end_matches('/'));
        glob.is_ok_and(|glob| glob.matches(&member))
    };
    let covering: Vec<&str> = patterns.filter(covers).collect();
    !covering.is_empty() && !covering.iter().any(|pattern| pattern.starts_with('!'))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn choice(files: &[(&str, &str)]) -> Choice {
        let root = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, text)| files::write(&root.path().join(name), text).unwrap());
        detect(&root.path().join("apps/web"))
    }

    #[test]
    fn every_lockfile_name_is_known() {
        for (file, name) in
            [("bun.lock", "bun"), ("bun.lockb", "bun"), ("pnpm-lock.yaml", "pnpm"), ("yarn.lock", "yarn"), ("x", "npm")]
        {
            assert_eq!(choice(&[(&format!("apps/web/{file}"), "")]).name, name);
        }
    }

    #[test]
    fn the_package_manager_field_beats_lockfiles_and_without_it_the_conflict_is_named() {
        let field = ("apps/web/package.json", r#"{"packageManager": "pnpm@9.1.0"}"#);
        let files = [("apps/web/bun.lockb", ""), ("apps/web/pnpm-lock.yaml", ""), field];
        let (settled, open) = (choice(&files), choice(&files[..2]));
        assert_eq!((settled.name, settled.conflict), ("pnpm", None));
        assert_eq!(open.name, "bun");
        assert!(open.conflict.unwrap().contains("bun.lockb and pnpm-lock.yaml"));
    }

    #[test]
    fn an_ancestor_counts_only_as_the_apps_workspace_root() {
        let pnpm = |packages| choice(&[("pnpm-workspace.yaml", packages), ("pnpm-lock.yaml", "")]).name;
        assert_eq!(pnpm("packages:\n  - 'apps/*'"), "pnpm");
        assert_eq!(pnpm("packages: ['*']"), "npm");
        assert_eq!(pnpm("packages: ['apps/*', '!apps/web']"), "npm");
        assert_eq!(choice(&[("yarn.lock", ""), ("package.json", r#"{"workspaces": ["apps/*"]}"#)]).name, "yarn");
        assert_eq!(choice(&[("yarn.lock", ""), ("package.json", "{}")]).name, "npm");
    }
}
