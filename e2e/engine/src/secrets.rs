//! Keeps keys out of stored files, and out of the processes of the app under test.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fs::{File, Permissions};
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::sync::{LazyLock, PoisonError, RwLock};

use regex::{Captures, Match, Regex};
use timetrial::{Error, Result, files};

/// Whether a variable's name says that it holds a secret.
pub(crate) fn is_secret(name: &str) -> bool {
    const WORDS: [&str; 8] = ["KEY", "APIKEY", "TOKEN", "AUTHTOKEN", "SECRET", "PASSWORD", "CREDENTIALS", "HEADERS"];
    name.to_uppercase().split('_').any(|word| WORDS.contains(&word))
}

/// Our own secret variables.
pub(crate) fn variables() -> impl Iterator<Item = (String, String)> {
    let readable =
        std::env::vars_os().filter_map(|(name, value)| name.into_string().ok().zip(value.into_string().ok()));
    readable.filter(|(name, _)| is_secret(name))
}

/// The run's own paths and names. A variable such as `SONAR_PROJECT_KEY` often equals a part of one.
static SPARED: RwLock<BTreeSet<String>> = RwLock::new(BTreeSet::new());

/// Has redaction leave these texts whole wherever they stand.
pub(crate) fn spare(texts: impl IntoIterator<Item = impl AsRef<str>>) {
    let endangered = texts.into_iter().filter(|text| secrets().is_match(text.as_ref()));
    let endangered: Vec<String> = endangered.map(|text| text.as_ref().to_owned()).collect();
    SPARED.write().unwrap_or_else(PoisonError::into_inner).extend(endangered);
}

fn is_spared(text: &str, found: Match) -> bool {
    let leads_up_to = |spared: &String| {
        spared.match_indices(found.as_str()).any(|(at, _)| text[..found.start()].ends_with(&spared[..at]))
    };
    SPARED.read().unwrap_or_else(PoisonError::into_inner).iter().any(leads_up_to)
}

/// Replaces the values of our secret variables, and anything shaped like an Anthropic key.
pub(crate) fn redact(text: &str) -> Cow<'_, str> {
    secrets().replace_all(text, |found: &Captures| {
        found.get(0).filter(|found| is_spared(text, *found)).map_or("[redacted]", |found| found.as_str()).to_owned()
    })
}

fn secrets() -> &'static Regex {
    static SECRETS: LazyLock<Regex> = LazyLock::new(|| {
        // A path, a number or a short word is no key, and replacing it would damage the text around it.
        let is_key = |line: &&str| line.len() >= 12 && !line.starts_with('/') && line.parse::<f64>().is_err();
        let values: Vec<String> = variables().map(|(_, value)| value).collect();
        let keys = values.iter().flat_map(|value| value.lines()).filter(is_key);
        let in_json = |key: &str| key.replace('\\', r"\\").replace('"', "\\\"");
        let mut spellings: Vec<String> = keys.flat_map(|key| [in_json(key), key.to_owned()]).collect();
        spellings.sort_by_key(|key| std::cmp::Reverse(key.len()));
        let patterns = spellings.iter().map(|key| regex::escape(key)).chain([r"sk-ant-[A-Za-z0-9_-]{8,}".to_owned()]);
        let source = patterns.collect::<Vec<_>>().join("|");
        regex::RegexBuilder::new(&source).size_limit(usize::MAX).build().expect("escaped text is a valid regex")
    });
    &SECRETS
}

/// Copies a text file line by line, without its secrets.
pub(crate) fn copy_redacted(from: &Path, to: &Path) -> Result<()> {
    files::create_dir(to.parent().unwrap_or(to))?;
    let copy = || -> io::Result<()> {
        let (mut reader, mut writer) = (BufReader::new(File::open(from)?), BufWriter::new(File::create(to)?));
        let mut line = Vec::new();
        while reader.read_until(b'\n', &mut line)? > 0 {
            writer.write_all(redact(&String::from_utf8_lossy(&line)).as_bytes())?;
            line.clear();
        }
        writer.flush()
    };
    copy().map_err(Error::io("copy", from))
}

/// A temporary folder that only this user can enter, for output that is not yet redacted.
pub(crate) fn private_dir() -> Result<tempfile::TempDir> {
    let mut builder = tempfile::Builder::new();
    let made = builder.prefix("timetrial-e2e-").permissions(Permissions::from_mode(0o700)).tempdir();
    made.map_err(Error::io("create a folder in", &std::env::temp_dir()))
}
