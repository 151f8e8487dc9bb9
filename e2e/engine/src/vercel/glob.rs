//! Globs as vercel-plugin reads them. `*` and `?` stay within a segment, `**/` is any number of folders, any other
//! `**` is anything, and `{a,b}` nests. Brackets and parentheses are literal.

use regex::Regex;

/// Far above any real glob; it also bounds the nesting of braces.
const MAX_GLOB_BYTES: usize = 1_000;

#[derive(Debug)]
pub(crate) struct Glob(Regex);

impl Glob {
    /// A glob that fits a whole path, or any trailing run of its segments.
    pub fn new(glob: &str) -> Result<Self, String> {
        Self::starting_at("(?:^|/)", glob)
    }

    /// A glob that fits only a whole path.
    pub fn whole(glob: &str) -> Result<Self, String> {
        Self::starting_at("^", glob)
    }

    fn starting_at(start: &str, glob: &str) -> Result<Self, String> {
        if glob.is_empty() || glob.len() > MAX_GLOB_BYTES {
            return Err(format!("a glob must have 1 to {MAX_GLOB_BYTES} bytes"));
        }
        Regex::new(&format!("{start}{}$", translate(glob))).map(Self).map_err(|error| error.to_string())
    }

    pub fn matches(&self, path: &str) -> bool {
        if path.contains('\\') { self.0.is_match(&path.replace('\\', "/")) } else { self.0.is_match(path) }
    }
}

/// Regex source for a module name in `importPatterns`: `*` is a wildcard, and subpaths match too.
pub(super) fn module_regex(pattern: &str) -> String {
    format!("^{}(?:/.*)?$", pattern.split('*').map(regex::escape).collect::<Vec<_>>().join(".*"))
}

fn translate(glob: &str) -> String {
    const WILDCARDS: [(&str, &str); 4] = [("**/", "(?:[^/]+/)*"), ("**", ".*"), ("*", "[^/]*"), ("?", "[^/]")];
    let mut source = String::new();
    let mut rest = glob;
    while let Some(first) = rest.chars().next() {
        let (length, piece) = if let Some((sign, regex)) = WILDCARDS.iter().find(|(sign, _)| rest.starts_with(sign)) {
            (sign.len(), (*regex).to_owned())
        } else if let Some((length, choices)) = brace_group(rest) {
            (length, format!("(?:{})", choices.into_iter().map(translate).collect::<Vec<_>>().join("|")))
        } else {
            (first.len_utf8(), regex::escape(&rest[..first.len_utf8()]))
        };
        source += &piece;
        rest = &rest[length..];
    }
    source
}

/// The length and choices of the group that opens `text`. Braces with no comma, or no end, are literal.
fn brace_group(text: &str) -> Option<(usize, Vec<&str>)> {
    let (mut depth, mut start, mut choices) = (0, 1, Vec::new());
    for (at, sign) in text.char_indices().take_while(|_| text.starts_with('{')) {
        match (sign, depth) {
            (',' | '}', 1) => {
                choices.push(&text[start..at]);
                start = at + 1;
                if sign == '}' {
                    return (choices.len() > 1).then_some((start, choices));
                }
            }
            ('{', _) => depth += 1,
            ('}', _) => depth -= 1,
            _ => {}
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn globs_follow_the_plugins_rules() {
        for (glob, path, expected) in [
            ("app/**", "/work/app/shop/lib/x.ts", true),
            ("app/**", "/work/myapp/x.ts", false),
            ("lib/*.ts", "/p/lib/db/x.ts", false),
            ("lib/**/x.ts", "/p/lib/x.ts", true),
            ("pages/[slug].tsx", "/p/pages/[slug].tsx", true),
            ("pages/[slug].tsx", "/p/pages/s.tsx", false),
            ("x.{json,{c,m}ts}", r"C:\p\x.mts", true),
            ("{only}.ts", "/p/only.ts", false),
            ("README.md", "/p/readme.md", false),
            ("?env", "/p/.env", true),
        ] {
            assert_eq!(Glob::new(glob).unwrap().matches(path), expected, "{glob} on {path}");
        }
    }

    #[test]
    fn any_glob_compiles_and_one_without_choices_matches_its_own_text() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(5);
        let signs: Vec<char> = "ab/*?{},[]().é+^$|".chars().collect();
        for _ in 0..300 {
            let length = random.random_range(1..10);
            let text: String = (0..length).map(|_| signs[random.random_range(0..signs.len())]).collect();
            let glob = Glob::new(&text).unwrap();
            assert!(text.contains(',') || glob.matches(&format!("/root/{text}")), "{text}");
        }
        assert!(Glob::new(&"{a,".repeat(10_000)).is_err());
    }
}
