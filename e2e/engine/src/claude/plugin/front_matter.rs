//! The front matter of a skill or a command, read as leniently as the CLI reads it.

use serde_norway::{Mapping, Value};

#[derive(Debug, Default)]
pub(super) struct FrontMatter(Mapping);

/// The YAML between the fences, and the text below them.
pub(super) fn split(text: &str) -> (&str, &str) {
    let is_fence = |line: &str| line.trim_end() == "---";
    let mut lines = text.split_inclusive('\n');
    let Some(opening) = lines.next().filter(|line| is_fence(line)) else { return ("", text) };
    let mut end = opening.len();
    for line in lines {
        if is_fence(line) {
            // The opening line's break is kept, so that an error gives the file's own line number.
            return (&text[3..end], &text[end + line.len()..]);
        }
        end += line.len();
    }
    ("", text)
}

impl FrontMatter {
    /// Where the whole is not YAML, each key is read alone, and a value that is not YAML is text, as in
    /// `description: Use for: refunds`.
    pub fn parse(yaml: &str) -> Result<Self, String> {
        let error = match serde_norway::from_str::<Option<Mapping>>(yaml) {
            Ok(fields) => return Ok(Self(fields.unwrap_or_default())),
            Err(error) => error.to_string(),
        };
        let mut fields = Mapping::new();
        for entry in entries(yaml) {
            match serde_norway::from_str::<Option<Mapping>>(&entry.replace('\t', "  ")) {
                Ok(field) => fields.extend(field.unwrap_or_default()),
                Err(_) => fields.extend([as_text(&entry).ok_or_else(|| error.clone())?]),
            }
        }
        Ok(Self(fields))
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        self.0.get(key).filter(|value| !value.is_null())
    }

    pub fn text(&self, key: &str) -> Option<String> {
        match self.get(key)? {
            Value::String(text) => Some(text.trim().to_owned()),
            Value::Number(number) => Some(number.to_string()),
            Value::Bool(flag) => Some(flag.to_string()),
            _ => None,
        }
    }

    pub fn is_on(&self, key: &str) -> bool {
        self.text(key).is_some_and(|text| ["true", "yes", "on", "1"].contains(&text.to_lowercase().as_str()))
    }
}

/// Each top-level key with the lines below it.
fn entries(yaml: &str) -> Vec<String> {
    let mut entries: Vec<String> = Vec::new();
    for line in yaml.lines() {
        match entries.last_mut().filter(|_| !line.starts_with(char::is_alphanumeric)) {
            Some(entry) => entry.extend(["\n", line]),
            None => entries.push(line.to_owned()),
        }
    }
    entries
}

fn as_text(entry: &str) -> Option<(Value, Value)> {
    let (key, value) = entry.split_once(": ").filter(|(key, _)| !key.contains([' ', '\n', ':']))?;
    let is_on_its_line = !value.lines().next()?.trim().is_empty();
    is_on_its_line.then(|| (key.into(), timetrial::text::one_line(value).into()))
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn any_description_leaves_the_other_keys_readable() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(22);
        let pieces = ["Use for: ", "[a]", "{", "`x`", "*", "& ", "@me", "é", "it's", "\"q\"", "| ", "% ", "word "];
        for _ in 0..500 {
            let description: String = (0..4).map(|_| pieces[random.random_range(0..pieces.len())]).collect();
            let file = format!("---\r\nname: a\r\ndescription: x {description}\r\nlast: yes\r\n---\r\nBody");
            let (yaml, body) = split(&file);
            let front = FrontMatter::parse(yaml).unwrap();
            assert_eq!(front.text("description").unwrap(), format!("x {description}").trim());
            assert_eq!((front.text("name").unwrap().as_str(), front.is_on("last"), body), ("a", true, "Body"));
        }
    }

    #[test]
    fn a_broken_nested_block_is_an_error_with_its_line() {
        let (yaml, _) = split("---\nname: a\nmetadata:\n  list: [a\n---\n");
        assert!(FrontMatter::parse(yaml).unwrap_err().contains("line 4"));
    }
}
