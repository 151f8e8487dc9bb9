//! Stack traces in terms of the files that people wrote.

use std::collections::HashMap;
use std::path::Path;

use timetrial::text;

use super::source_map::Origin;
use super::{HOST, Modules, split_query};

const MAX_FRAMES: usize = 10;
const EXCERPT_LENGTH: usize = 160;
/// What QuickJS calls the code of `eval`, in which webpack's development builds have each module.
const EVALUATED: &str = "<input>";

/// A path from the current folder, if it is below that.
pub(super) fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).display().to_string()
}

/// `line` and `column` count from 0.
pub(super) fn place(path: &Path, line: u32, column: u32) -> String {
    format!("{}:{}:{}", shown(path), line + 1, column + 1)
}

/// A line of code, or of a minified one the part around a column.
pub(super) fn excerpt(source: &str, line: u32, column: u32) -> String {
    let code = source.lines().nth(line as usize).unwrap_or_default();
    let skipped = if code.len() > EXCERPT_LENGTH { (column as usize).saturating_sub(EXCERPT_LENGTH / 2) } else { 0 };
    let rest: String = code.chars().skip(skipped).take(2 * EXCERPT_LENGTH).collect();
    format!("  {} | {}{}", line + 1, if skipped > 0 { "…" } else { "" }, text::truncate(rest.trim(), EXCERPT_LENGTH))
}

#[derive(Debug, PartialEq)]
struct Frame<'a> {
    function: &'a str,
    module: &'a str,
    line: u32,
    column: u32,
}

/// Reads `at name (module:line:column)` or `at module:line:column`.
fn parse(text: &str) -> Option<Frame<'_>> {
    let text = text.trim().strip_prefix("at ")?;
    let (function, place) = text.strip_suffix(')').and_then(|text| text.split_once(" (")).unwrap_or(("", text));
    let mut parts = place.rsplitn(3, ':');
    let mut number = || parts.next()?.parse::<u32>().ok().map(|number| number.saturating_sub(1));
    let (column, line) = (number()?, number()?);
    Some(Frame { function, module: parts.next()?, line, column })
}

impl Modules {
    /// Whether a name from a stack, which an app can forge, is that of a module it could have imported.
    fn is_readable(&self, module: &str) -> bool {
        self.inline.borrow().contains_key(module)
            || split_query(module).0.canonicalize().is_ok_and(|path| self.setting.sandbox.allows(&path))
    }

    /// A module's text as its author wrote it.
    fn written(&self, name: &str) -> Option<String> {
        match self.vite_for(name) {
            _ if !name.starts_with(HOST) && !self.is_readable(name) => None,
            Some(_) => timetrial::files::read_text(split_query(name).0).ok(),
            None => self.source(name).ok(),
        }
    }

    /// The expression at which a stack starts: the code back to the statement's start, and a little beyond.
    pub fn code_at(&self, stack: &str) -> Option<String> {
        let frame = stack.lines().find_map(parse).filter(|frame| self.is_readable(frame.module))?;
        let mut code = self.source(frame.module).ok()?;
        if let Some(dialect) = self.dialect(frame.module, &code) {
            code = self.to_javascript(frame.module, &code, &dialect).ok()?.code;
        }
        let offset: usize = code.split_inclusive('\n').take(frame.line as usize).map(str::len).sum();
        let (before, after) = code.split_at(code.floor_char_boundary(offset + frame.column as usize));
        let before = &before[before.floor_char_boundary(before.len().saturating_sub(EXCERPT_LENGTH))..];
        let name = after.split(|c: char| !c.is_alphanumeric() && c != '.').next()?;
        Some(format!("{}{name}", before.rsplit(';').next()?))
    }

    /// The frames that are not the host's, after the line of the first one that is not in a package.
    pub fn map_stack(&self, stack: &str) -> String {
        let with_host = std::env::var_os("TIMETRIAL_UI_HOST_FRAMES").is_some();
        let wanted = |frame: &Frame| match frame.module {
            module if module.starts_with(HOST) => with_host,
            module => module == EVALUATED || self.is_readable(module),
        };
        let mut frames: Vec<Frame> = stack.lines().filter_map(parse).filter(wanted).collect();
        frames.dedup();
        frames.truncate(MAX_FRAMES);
        let mut maps = HashMap::new();
        let origins: Vec<Origin> = frames
            .iter()
            .map(|&Frame { module, line, column, .. }| {
                let map = maps
                    .entry(module)
                    .or_insert_with(|| (module != EVALUATED).then(|| self.source_map(module)).flatten());
                let mapped = map.as_ref().and_then(|map| map.origin(line, column));
                mapped.unwrap_or_else(|| Origin { name: module.to_owned(), line, column, text: None })
            })
            .collect();
        let own = origins.iter().find(|origin| !origin.name.contains("/node_modules/") && origin.name != EVALUATED);
        let code = own.and_then(|origin| {
            let text = origin.text.clone().or_else(|| self.written(&origin.name))?;
            Some(excerpt(&text, origin.line, origin.column))
        });
        let lines = frames.iter().zip(&origins).map(|(Frame { function, .. }, origin)| {
            let place = place(split_query(&origin.name).0, origin.line, origin.column);
            if matches!(*function, "" | "<anonymous>") {
                format!("    at {place}")
            } else {
                format!("    at {function} ({place})")
            }
        });
        code.into_iter().chain(lines).collect::<Vec<_>>().join("\n")
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn a_frame_reads_back_whatever_its_path_holds() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(6);
        for _ in 0..500 {
            let pieces = ["a", " (", ")", ":", "1", " ", "é", "/", "at "];
            let module: String =
                std::iter::once("/").chain((0..6).map(|_| *pieces.choose(&mut random).unwrap())).collect();
            let (line, column) = (random.random_range(0..9999), random.random_range(0..9999));
            let named = format!("    at run ({module}:{}:{})", line + 1, column + 1);
            assert_eq!(parse(&named), Some(Frame { function: "run", module: &module, line, column }));
            let bare = format!("    at {module}:{}:{}", line + 1, column + 1);
            assert_eq!(parse(&bare), Some(Frame { function: "", module: &module, line, column }));
        }
        assert_eq!(parse("    at map (native)"), None);
    }
}
