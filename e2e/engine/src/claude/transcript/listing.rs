//! The list of skills that the CLI puts into its requests, of which the transcript keeps a copy.

use std::collections::BTreeMap;

use crate::results::{Listed, Shown};

/// Each entry of `text`, by the name that the CLI lists it under. An entry is `- NAME (ALIAS): DESCRIPTION`, and a
/// description may have lines of its own that look like entries, so `names` decides where there are any.
pub(super) fn parse(text: &str, names: &[String]) -> BTreeMap<String, Listed> {
    let mut entries: Vec<(&str, String)> = Vec::new();
    for line in text.lines() {
        let is_next =
            |(name, _): &(&str, &str)| names.is_empty() || names.get(entries.len()).is_some_and(|next| next == name);
        match (entry(line).filter(is_next), entries.last_mut()) {
            (Some((name, description)), _) => entries.push((name, description.to_owned())),
            (None, Some((_, description))) => description.extend(["\n", line]),
            (None, None) => {}
        }
    }
    let listed = |description: &str| Listed {
        description: match description {
            "" => Shown::Hidden,
            _ if description.ends_with('…') => Shown::Cut,
            _ => Shown::Listed,
        },
        chars: description.chars().count(),
    };
    // A name whose entry cannot be found was listed all the same.
    let unread = names.iter().map(|name| (name.clone(), Listed { description: Shown::Listed, chars: 0 }));
    unread.chain(entries.iter().map(|(name, description)| ((*name).to_owned(), listed(description.trim())))).collect()
}

fn entry(line: &str) -> Option<(&str, &str)> {
    let line = line.strip_prefix("- ")?;
    let (head, description) = line.split_once(": ").unwrap_or((line.trim_end_matches(':'), ""));
    Some((head.split_once(" (").map_or(head, |(name, _)| name), description))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_is_whole_cut_or_a_name_alone() {
        let text = "- p:a (p:alias): Use for: x\n- not a skill\n- p:b: Long …\n- p:c\n- p:d (p:e)";
        let found = parse(text, &["p:a", "p:b", "p:c", "p:d"].map(String::from));
        let states: Vec<_> = found.values().map(|listed| (listed.description, listed.chars)).collect();
        assert_eq!(states, [(Shown::Listed, 24), (Shown::Cut, 6), (Shown::Hidden, 0), (Shown::Hidden, 0)]);
    }
}
