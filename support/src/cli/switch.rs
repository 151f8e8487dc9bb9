//! Flags that a variable can turn on or off.

use std::ffi::OsStr;

use clap::builder::TypedValueParser;

use crate::note;

const ON: [&str; 6] = ["1", "true", "t", "yes", "y", "on"];
const OFF: [&str; 7] = ["0", "false", "f", "no", "n", "off", ""];

/// A parser of `1`, `true`, `yes`, `on` and their opposites, in any case, for clap's `value_parser`. Empty is off.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Switch {
    /// Any other word is an error. For every new flag.
    Strict,
    /// Any other word is on, with a warning. For the flags that were released so.
    Lenient,
}

impl Switch {
    /// What a word means, if it is a known one.
    pub fn read(text: &str) -> Option<bool> {
        let word = text.trim().to_ascii_lowercase();
        if ON.contains(&&*word) { Some(true) } else { OFF.contains(&&*word).then_some(false) }
    }
}

impl TypedValueParser for Switch {
    type Value = bool;

    fn parse_ref(&self, cmd: &clap::Command, arg: Option<&clap::Arg>, value: &OsStr) -> Result<bool, clap::Error> {
        let strict = |text: &str| Self::read(text).ok_or("write 1 or 0, true or false, yes or no, on or off");
        match strict.parse_ref(cmd, arg, value) {
            Err(_) if *self == Self::Lenient => {
                let variable = arg.and_then(clap::Arg::get_env).unwrap_or(OsStr::new("a flag")).display();
                note!("warning: {variable} is `{}`, which is read as on; write 1 or 0", value.display());
                Ok(true)
            }
            parsed => parsed,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_unknown_word_tells_the_two_apart() {
        let parse = |switch: Switch, word: &str| switch.parse_ref(&clap::Command::new("t"), None, word.as_ref()).ok();
        let words = ["TRUE", "1\r", "Off", " 0", "", "flase"];
        let known = [Some(true), Some(true), Some(false), Some(false), Some(false)];
        assert_eq!(words.map(|word| parse(Switch::Strict, word))[..], [&known[..], &[None]].concat());
        assert_eq!(words.map(|word| parse(Switch::Lenient, word))[..], [&known[..], &[Some(true)]].concat());
    }
}
