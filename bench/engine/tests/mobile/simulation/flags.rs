//! Reads a command line as strictly as the real programs do.

use super::{Refusal, reject};

pub struct Flags<'a> {
    pub words: Vec<&'a str>,
    given: Vec<(&'a str, &'a str)>,
}

impl<'a> Flags<'a> {
    /// `known` lists the flags with spaces between; one that takes a value ends in `=`.
    pub fn parse(args: &[&'a str], known: &str) -> Result<Self, Refusal> {
        let knows = |flag: &str| known.split(' ').any(|name| name == flag);
        let (mut flags, mut rest) = (Self { words: Vec::new(), given: Vec::new() }, args.iter().copied());
        while let Some(arg) = rest.next() {
            let (name, attached) = arg.split_once('=').map_or((arg, None), |(name, value)| (name, Some(value)));
            if !arg.starts_with('-') {
                flags.words.push(arg);
            } else if knows(&format!("{name}=")) {
                let Some(value) = attached.or_else(|| rest.next()) else { return reject(args) };
                flags.given.push((name, value));
            } else if knows(arg) {
                flags.given.push((arg, ""));
            } else {
                return reject(args);
            }
        }
        Ok(flags)
    }

    pub fn all(&self, name: &str) -> impl Iterator<Item = &'a str> {
        self.given.iter().filter(move |(given, _)| *given == name).map(|(_, value)| *value)
    }

    pub fn get(&self, name: &str) -> Option<&'a str> {
        self.all(name).next()
    }

    pub fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    pub fn need(&self, name: &str) -> Result<&'a str, Refusal> {
        self.get(name).map_or_else(|| reject(&["no", name]), Ok)
    }
}
