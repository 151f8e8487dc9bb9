//! Which names a module imports from another, read from its text.
//!
//! A CommonJS module's exports are known only once it has run, but QuickJS wants them before anything runs. Where the
//! importer lists what it wants, the module can run in its turn, and a name that it lacks is `undefined`, as bundlers
//! have it. Any form that is not plain gives no answer, and the module then runs early.

use std::collections::BTreeSet;

fn is_name_part(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// Splits the last word off.
fn last_word(text: &str) -> (&str, &str) {
    let text = text.trim_end();
    text.split_at(text.trim_end_matches(is_name_part).len())
}

/// The names in the statement that `before` leads up to the specifier of.
fn names_before(before: &str) -> Option<Vec<&str>> {
    let (mut rest, keyword) = last_word(before);
    if keyword != "from" {
        return (keyword == "import").then(Vec::new);
    }
    let mut names = Vec::new();
    if let Some(open) = rest.trim_end().strip_suffix('}') {
        let is_plain = |c: char| is_name_part(c) || c == ',' || c.is_whitespace();
        let list = &open[open.trim_end_matches(is_plain).len()..];
        rest = open[..open.len() - list.len()].strip_suffix('{')?.trim_end();
        names.extend(list.split(',').filter_map(|item| item.split_whitespace().next()));
        match rest.strip_suffix(',') {
            Some(with_default) => rest = with_default,
            None => return matches!(last_word(rest).1, "import" | "export" | "type").then_some(names),
        }
    }
    let (rest, default) = last_word(rest);
    (!default.is_empty() && last_word(rest).1 == "import").then_some(names)
}

/// All names but `default`, or `None` if the module may want the whole namespace.
pub(super) fn named_imports<'a>(source: &'a str, specifier: &str) -> Option<BTreeSet<&'a str>> {
    let quoted = ['"', '\'', '`'].map(|quote| format!("{quote}{specifier}{quote}"));
    let places: Vec<usize> =
        quoted.iter().flat_map(|text| source.match_indices(text.as_str())).map(|(at, _)| at).collect();
    let lists: Vec<Vec<&str>> = places.into_iter().map(|at| names_before(&source[..at])).collect::<Option<_>>()?;
    (!lists.is_empty()).then(|| lists.into_iter().flatten().filter(|name| *name != "default").collect())
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::seq::IndexedRandom;

    use super::*;

    #[test]
    fn plain_forms_give_their_names_and_any_other_gives_none() {
        let plain: [(&str, &[&str]); 6] = [
            ("import 'x';", &[]),
            ("import d from \"x\"\n", &[]),
            ("import{a as b,é}from'x';", &["a", "é"]),
            ("import d, {\n  $c,\n  default as e,\n} from 'x';", &["$c"]),
            ("export { f } from 'x';", &["f"]),
            ("import * as g from 'other';", &[]),
        ];
        let whole = [
            "import * as ns from 'x';",
            "import d, * as ns from 'x';",
            "export * from 'x';",
            "await import(`x`);",
            "import { a, /* b, */ c } from 'x';",
            "import { a, // {b\n c } from 'x';",
            "import { 'a b' as c } from 'x';",
        ];
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(6);
        for _ in 0..200 {
            let picked: Vec<_> = (0..4).map(|_| plain.choose(&mut random).unwrap()).chain([&plain[0]]).collect();
            let source: String = picked.iter().map(|(text, _)| *text).collect();
            let names = picked.iter().flat_map(|(_, names)| names.iter().copied()).collect();
            assert_eq!(named_imports(&source, "x"), Some(names), "{source}");
            assert_eq!(named_imports(&(source + whole.choose(&mut random).unwrap()), "x"), None);
        }
        assert_eq!(named_imports("", "x"), None);
    }
}
