//! Finds a module's source map: the built-in loader's, Vite's, or the one that a build has left.

use std::path::{Component, Path, PathBuf};

use oxc_sourcemap::SourceMap;
use url::Url;

use super::packages::is_in_package;
use super::{Modules, split_query};

/// A place in a file that someone wrote. `line` and `column` count from 0.
pub(super) struct Origin {
    pub name: String,
    pub line: u32,
    pub column: u32,
    /// The file's text, if the map has it.
    pub text: Option<String>,
}

pub(super) struct Map {
    map: SourceMap<'static>,
    /// The module, if it was compiled from the one file of its name. Else the map's file, which sources are relative to.
    name: String,
    bundled: bool,
}

/// Without `..`, whether the file exists or not.
fn normalized(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut whole, part| {
        match part {
            Component::ParentDir => drop(whole.pop()),
            other => whole.push(other),
        }
        whole
    })
}

impl Map {
    pub fn origin(&self, line: u32, column: u32) -> Option<Origin> {
        let token = self.map.lookup_token_approx(&self.map.generate_lookup_table(), line, column)?;
        let (line, column) = (token.get_src_line(), token.get_src_col());
        if !self.bundled {
            return Some(Origin { name: self.name.clone(), line, column, text: None });
        }
        let source = token.get_source_id()?;
        let root = Path::new(&self.name).with_file_name(self.map.get_source_root().unwrap_or_default());
        let name = normalized(&root.join(self.map.get_source(source)?)).display().to_string();
        Some(Origin { name, line, column, text: self.map.get_source_content(source).map(str::to_owned) })
    }
}

impl Modules {
    pub(super) fn source_map(&self, module: &str) -> Option<Map> {
        let parse = |json: &str, name: &str, bundled| {
            Some(Map { map: SourceMap::from_json_string(json).ok()?.into_owned(), name: name.to_owned(), bundled })
        };
        if let Some(vite) = self.vite_for(module) {
            return parse(&vite.map(module)?, module, false);
        }
        let source = self.source(module).ok()?;
        if let Some(dialect) = self.dialect(module, &source) {
            return parse(&self.to_javascript(module, &source, &dialect).ok()?.map, module, false);
        }
        let (file, sandbox) = (split_query(module).0, &self.setting.sandbox);
        if is_in_package(file) {
            return None;
        }
        // With `sourcemap: 'hidden'` Vite writes the map and no comment.
        let beside = format!("{}.map", sandbox.url_of(file));
        let named = source.rsplit_once("//# sourceMappingURL=").and_then(|(_, rest)| rest.split_whitespace().next());
        let url = Url::parse(&beside).ok()?.join(named.unwrap_or(&beside)).ok()?;
        let place = sandbox.file_at(&url).unwrap_or_else(|| file.to_owned());
        parse(&sandbox.read_text(&url).ok()??, &place.display().to_string(), true)
    }
}
