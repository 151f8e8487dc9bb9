//! Screenshots, and comparing a picture or a text with the one that is stored beside the script.

use std::path::Path;

use timetrial::files;

use super::pixels::{self, Tolerance};
use super::session::Session;
use crate::error::{Error, Result};
use crate::host::{Host, guarded};
use crate::render::Picture;

const MAX_NAME_LENGTH: usize = 200;

/// Refuses any name that could be a path.
fn check_name(name: &str, ending: &str) -> Result<()> {
    let plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte));
    let sized = (1..=MAX_NAME_LENGTH).contains(&name.len());
    if plain && sized && name.ends_with(ending) && !name.starts_with('.') && !name.contains("..") {
        return Ok(());
    }
    let end = if ending.is_empty() { String::new() } else { format!(", and must end in {ending}") };
    Err(Error::Snapshot(format!(
        "a name has up to {MAX_NAME_LENGTH} ASCII letters, digits, `-`, `_` and `.`, with no `..` and no leading dot{end}"
    )))
}

/// Gives the PNG's bytes.
pub fn screenshot(session: &Session, host: &Host, name: &str) -> Result<Vec<u8>> {
    check_name(name, ".png")?;
    session.render(host)?;
    let surface = host.surface.borrow();
    if surface.picture().is_one_colour() {
        return Err(Error::Snapshot("the picture is all one colour, so the app has drawn nothing".to_owned()));
    }
    session.save(name, surface.picture())
}

pub fn compare_screenshot(session: &Session, host: &Host, name: &str, tolerance: Tolerance) -> Result<()> {
    let png = screenshot(session, host, name)?;
    let (path, surface) = (session.request.snapshots.join(name), host.surface.borrow());
    let (shown, actual) = (path.display(), surface.picture());
    if session.request.options.update {
        if !surface.undrawn().is_empty() {
            let lacks = surface.undrawn().join(", ");
            crate::monitor::Monitor::warn(
                session,
                &format!("{name} is stored without what the host does not draw: {lacks}"),
            );
        }
        return Ok(files::write(&path, png)?);
    }
    if !path.exists() {
        return Err(Error::Snapshot(format!(
            "there is no stored picture {shown}. Look at {name} in the output, and store it with --update"
        )));
    }
    let stored = files::read(&path)?;
    if stored == png {
        return Ok(());
    }
    let expected = Picture::from_png(&stored).map_err(|error| timetrial::Error::content(&path, error))?;
    let stem = name.trim_end_matches(".png");
    let size = |picture: &Picture| format!("{}x{}", picture.width, picture.height);
    if size(&expected) != size(actual) {
        return Err(Error::Snapshot(format!(
            "the picture is {}, and {shown} is {}. --update stores the new one",
            size(actual),
            size(&expected)
        )));
    }
    let Some(difference) = pixels::compare(&expected, actual, tolerance) else { return Ok(()) };
    session.save(&format!("{stem}.expected.png"), &expected)?;
    session.save(&format!("{stem}.diff.png"), &difference.picture)?;
    let (count, [left, top, right, bottom]) = (difference.pixels, difference.bounds);
    Err(Error::Snapshot(format!(
        "{count} pixels differ from {shown}, between ({left}, {top}) and ({right}, {bottom}), and {} may. \
         {stem}.diff.png shows them; --update stores the new picture",
        tolerance.pixels
    )))
}

/// insta takes these settings only from the environment. The process must have one thread.
pub fn configure_insta(update: bool) {
    let update = if update { "always" } else { "no" };
    // Given a root, insta does not run cargo to find one.
    let settings =
        [("INSTA_WORKSPACE_ROOT", "/"), ("INSTA_UPDATE", update), ("INSTA_OUTPUT", "none"), ("INSTA_FORCE_PASS", "0")];
    for (name, value) in settings {
        // SAFETY: no other thread exists that could read the environment.
        unsafe { std::env::set_var(name, value) };
    }
}

/// The lines between the first and the last that differ.
fn changed_lines(stored: &str, actual: &str) -> String {
    let (mut old, mut new): (&[&str], &[&str]) =
        (&stored.lines().collect::<Vec<_>>(), &actual.lines().collect::<Vec<_>>());
    let same = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    (old, new) = (&old[same..], &new[same..]);
    let same_after = old.iter().rev().zip(new.iter().rev()).take_while(|(a, b)| a == b).count();
    let marked = |sign: char, lines: &[&str]| -> String {
        lines[..lines.len() - same_after].iter().take(20).map(|line| format!("\n{sign} {line}")).collect()
    };
    format!("from line {} on:{}{}", same + 1, marked('-', old), marked('+', new))
}

/// insta's header names the Rust file that asserted, which is a path of whoever built the program.
fn replace_header(snapshot: &Path) -> timetrial::Result<()> {
    let text = files::read_text(snapshot)?;
    let body = text.split_once("\n---\n").map_or(text.as_str(), |(_, body)| body);
    files::write(snapshot, format!("---\nsource: timetrial-ui\n---\n{body}"))
}

pub fn compare_text(session: &Session, name: &str, text: &str) -> Result<()> {
    check_name(name, "")?;
    let mut settings = insta::Settings::new();
    settings.set_snapshot_path(&session.request.snapshots);
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    let path = session.request.snapshots.join(format!("{name}.snap"));
    let Err(panic) = guarded(|| settings.bind(|| insta::assert_snapshot!(name, text))) else {
        return if session.request.options.update { Ok(replace_header(&path)?) } else { Ok(()) };
    };
    let shown = path.display();
    Err(Error::Snapshot(match insta::Snapshot::from_file(&path) {
        _ if session.request.options.update => format!("cannot store {shown}: {panic}"),
        _ if !path.exists() => format!("there is no stored tree {shown}. --update stores this one:\n{text}"),
        Err(error) => format!("cannot read {shown}: {error}"),
        Ok(stored) => {
            let stored = stored.as_text().map(ToString::to_string).unwrap_or_default();
            format!("the tree differs from {shown} {}\n--update stores the new one", changed_lines(&stored, text))
        }
    }))
}
