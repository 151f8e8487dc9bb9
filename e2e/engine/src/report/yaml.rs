//! The suggested patterns as YAML to paste.

use std::collections::BTreeMap;

use super::suggest::{Key, Suggestion};
use crate::plugin::Plugin;
use crate::vercel::GENERATED_MANIFEST;

/// The keys to put under `metadata:` in one skill's file. A list holds the old patterns too, so that pasting it over
/// the old list loses nothing.
#[derive(Debug, Default)]
pub(super) struct Block {
    pub skill: String,
    pub lines: Vec<Line>,
}

#[derive(Debug)]
pub(super) struct Line {
    pub text: String,
    pub is_new: bool,
}

impl Line {
    fn old(text: String) -> Self {
        Self { text, is_new: false }
    }
}

pub(super) fn blocks(suggestions: &[Suggestion], plugin: Option<&Plugin>) -> Vec<Block> {
    let groups = suggestions.chunk_by(|a, b| a.skill == b.skill);
    let mut blocks: Vec<Block> = groups.map(|group| block(group, plugin)).collect();
    if !blocks.is_empty() && plugin.is_some_and(|plugin| plugin.generated.is_some()) {
        let lines = vec![Line::old(format!("# Then rebuild {GENERATED_MANIFEST}, which the hooks read."))];
        blocks.push(Block { lines, ..Block::default() });
    }
    blocks
}

fn block(group: &[Suggestion], plugin: Option<&Plugin>) -> Block {
    let name = &group[0].skill;
    let skill = plugin.and_then(|plugin| plugin.skills.get(name));
    let file = skill.map_or_else(|| format!("skills/{name}/SKILL.md"), |skill| skill.file.clone());
    let old = skill.map(|skill| skill.patterns.clone()).unwrap_or_default();
    let item = |pattern: &str| format!("    - '{}'", pattern.replace('\'', "''"));
    let mut lists: BTreeMap<&str, Vec<Line>> = BTreeMap::new();
    for new in group {
        let old = match new.key {
            Key::PathPatterns => &old.path_patterns,
            Key::BashPatterns => &old.bash_patterns,
        };
        let list = lists.entry(new.key.name()).or_insert_with(|| old.iter().map(|old| Line::old(item(old))).collect());
        list.push(Line { text: item(&new.glob), is_new: true });
    }
    let mut lines = vec![Line::old(format!("# {}", timetrial::text::one_line(&file)))];
    for (key, list) in lists {
        lines.push(Line::old(format!("  {key}:")));
        lines.extend(list);
    }
    Block { skill: name.clone(), lines }
}

pub(super) fn plain(blocks: &[Block]) -> String {
    let text = |block: &Block| block.lines.iter().flat_map(|line| [&line.text, "\n"]).collect::<String>();
    blocks.iter().map(text).collect::<Vec<_>>().join("\n")
}

/// With a comment above the new lines. It has a line of its own, which even a hook's home-made YAML reader skips.
pub(super) fn marked(blocks: &[Block]) -> String {
    let text = |block: &Block| {
        let runs = block.lines.chunk_by(|a, b| a.is_new == b.is_new);
        let lines = runs
            .flat_map(|run| run[0].is_new.then_some("    # new").into_iter().chain(run.iter().map(|line| &*line.text)));
        lines.flat_map(|line| [line, "\n"]).collect::<String>()
    };
    blocks.iter().map(text).collect::<Vec<_>>().join("\n")
}
