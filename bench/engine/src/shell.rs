//! As much of the POSIX shell's syntax as it takes to find a program in a command line, and to put text into one.

/// The quotes around a place in a command line.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Quoting {
    None,
    Single,
    Double,
}

/// A program with its arguments, between operators such as `&&` and `|`.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Simple {
    /// Without their quotes. Variables and substitutions are not expanded.
    pub words: Vec<String>,
    /// The offset after its last word.
    pub end: usize,
}

/// What a character is to the shell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Role {
    /// Part of a word's value.
    Text,
    /// Part of a word, but not of its value.
    Quote,
    Blank,
    Operator,
}

/// Reads a command line a character at a time.
#[derive(Debug, Default)]
struct Scanner {
    /// The quotes that are open. `Quoting::None` is a `$(`, in which quoting starts anew.
    open: Vec<Quoting>,
    previous: Option<(char, Role)>,
    escaped: bool,
    in_comment: bool,
}

impl Scanner {
    fn quoting(&self) -> Quoting {
        self.open.last().copied().unwrap_or(Quoting::None)
    }

    fn next(&mut self, c: char) -> Role {
        let role = self.role(c);
        self.previous = Some((c, role));
        role
    }

    fn role(&mut self, c: char) -> Role {
        let before = self.previous.map(|(c, _)| c);
        let starts_word = self.previous.is_none_or(|(_, role)| matches!(role, Role::Blank | Role::Operator));
        if std::mem::take(&mut self.escaped) {
            return if c == '\n' { Role::Blank } else { Role::Text };
        }
        if self.in_comment && c != '\n' {
            return Role::Blank;
        }
        self.in_comment = false;
        match (self.quoting(), c) {
            (Quoting::Single, '\'') | (Quoting::Double, '"') => self.close(),
            (Quoting::Single, _) => Role::Text,
            (_, '\\') => {
                self.escaped = true;
                Role::Quote
            }
            (_, '(') if before == Some('$') => self.enter(Quoting::None),
            (Quoting::Double, _) => Role::Text,
            (_, '\'') => self.enter(Quoting::Single),
            (_, '"') => self.enter(Quoting::Double),
            (_, '(') if !self.open.is_empty() => self.enter(Quoting::None),
            (_, ')') if !self.open.is_empty() => self.close(),
            _ if !self.open.is_empty() => Role::Text,
            (_, '#') if starts_word => {
                self.in_comment = true;
                Role::Blank
            }
            (_, '&') if matches!(before, Some('>' | '<')) => Role::Text,
            (_, '&' | '|' | ';' | '(' | ')' | '\n') => Role::Operator,
            (_, ' ' | '\t' | '\r') => Role::Blank,
            _ => Role::Text,
        }
    }

    fn enter(&mut self, quoting: Quoting) -> Role {
        self.open.push(quoting);
        Role::Quote
    }

    fn close(&mut self) -> Role {
        self.open.pop();
        Role::Quote
    }
}

/// The simple commands of a line, in order.
pub fn commands(line: &str) -> Vec<Simple> {
    let (mut scanner, mut all, mut current) = (Scanner::default(), Vec::new(), Simple::default());
    let mut word: Option<String> = None;
    for (at, c) in line.char_indices() {
        match scanner.next(c) {
            Role::Quote if c == '\\' => {}
            role @ (Role::Text | Role::Quote) => {
                word.get_or_insert_default().extend((role == Role::Text).then_some(c));
                current.end = at + c.len_utf8();
            }
            Role::Blank => current.words.extend(word.take()),
            Role::Operator => {
                current.words.extend(word.take());
                all.push(std::mem::take(&mut current));
            }
        }
    }
    current.words.extend(word);
    all.push(current);
    all.retain(|simple| !simple.words.is_empty());
    all
}

/// The quotes that are open at the end of `start`.
pub fn quoting_after(start: &str) -> Quoting {
    let mut scanner = Scanner::default();
    for c in start.chars() {
        scanner.next(c);
    }
    scanner.quoting()
}

/// `value` as it must be written within these quotes to stay plain text.
pub fn escape(value: &str, quoting: Quoting) -> String {
    match quoting {
        Quoting::None => timetrial::text::shell_word(value),
        Quoting::Single => value.replace('\'', r"'\''"),
        Quoting::Double => value.replace('\\', r"\\").replace('"', "\\\"").replace('$', r"\$").replace('`', r"\`"),
    }
}

/// A command line that gives exactly these words.
pub fn join(words: &[String]) -> String {
    Vec::from_iter(words.iter().map(|word| escape(word, Quoting::None))).join(" ")
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::{commands, escape, join, quoting_after};

    #[test]
    fn operators_split_a_line_unless_they_are_quoted_or_redirect() {
        let line = "cd 'a b' && X=$(f | g) npx t \"c;d\" \\\n 2>&1 | tee log # no; more";
        let found = commands(line);
        let words = Vec::from_iter(found.iter().map(|simple| simple.words.join(",")));
        assert_eq!(words, ["cd,a b", "X=$f | g,npx,t,c;d,2>&1", "tee,log"]);
        assert!(line[..found[1].end].ends_with("2>&1"));
    }

    #[test]
    fn any_value_reaches_the_program_unchanged_within_any_quotes() {
        let mut rng = ChaCha8Rng::seed_from_u64(11);
        let pieces = ["a", " ", "'", "\"", "$x", "$(id)", "`", "\\", ";", "&", "*", "#", "é", "\t", "(", "~"];
        for _ in 0..25 {
            let value: String = (0..rng.random_range(1..8)).map(|_| *pieces.choose(&mut rng).unwrap()).collect();
            assert_eq!(commands(&join(std::slice::from_ref(&value)))[0].words, [value.as_str()]);
            for (before, after) in [("", ""), ("'", "'"), ("\"", "\""), ("\"$(printf %s ", ")\"")] {
                let start = format!("printf %s {before}");
                let line = format!("{start}{}{after}", escape(&value, quoting_after(&start)));
                let printed = std::process::Command::new("sh").args(["-c", &line]).output().unwrap().stdout;
                assert_eq!(String::from_utf8(printed).unwrap(), value, "{line}");
            }
        }
    }
}
