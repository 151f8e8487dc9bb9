//! The text of a style sheet that the built-in loader reads.

use std::ops::Range;
use std::path::Path;

use timetrial::files;

use super::Modules;
use super::resolve::package_scope;
use crate::error::Result;

/// By its byte order mark, else its `@charset`, else as UTF-8. As in browsers, a stray byte is no error.
fn decode(bytes: &[u8]) -> String {
    let label = bytes.strip_prefix(b"@charset \"").and_then(|rest| rest.split(|byte| *byte == b'"').next());
    let declared = label.and_then(encoding_rs::Encoding::for_label).map(encoding_rs::Encoding::output_encoding);
    declared.unwrap_or(encoding_rs::UTF_8).decode(bytes).0.into_owned()
}

/// Where the addresses after `@import` and in `url()` are, in order.
fn addresses(sheet: &str) -> Vec<Range<usize>> {
    let after = |(start, word): (usize, &str)| {
        let rest = sheet[start + word.len()..].trim_start();
        let quote = rest.chars().next().filter(|first| matches!(first, '"' | '\''));
        let rest = if quote.is_some() { &rest[1..] } else { (word == "url(").then_some(rest)? };
        let start = sheet.len() - rest.len();
        Some(start..start + rest.find([quote.unwrap_or(')'), '\n', '('])?)
    };
    let mut found: Vec<_> =
        sheet.match_indices("@import").chain(sheet.match_indices("url(")).filter_map(after).collect();
    found.sort_by_key(|range| range.start);
    found
}

impl Modules {
    /// A sheet's text, with a URL in place of each package name and alias.
    pub(super) fn sheet(&self, file: &Path) -> Result<String> {
        let (sheet, sandbox) = (decode(&files::read(file)?), &self.setting.sandbox);
        let (mut text, mut copied) = (String::new(), 0);
        for range in addresses(&sheet) {
            let address = &sheet[range.clone()];
            let is_bare = !address.is_empty() && !address.starts_with(['.', '/', '#']) && !address.contains(':');
            if range.start < copied || !is_bare || address.contains("..") || file.with_file_name(address).is_file() {
                continue;
            }
            if let Ok(found) = self.paths.style.resolve_file(file, address) {
                sandbox.allow(&package_scope(&found));
                text += &sheet[copied..range.start];
                text += &sandbox.url_of(found.path());
                copied = range.end;
            }
        }
        Ok(text + &sheet[copied..])
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::seq::IndexedRandom;

    use super::*;

    #[test]
    fn addresses_are_found_however_they_are_quoted() {
        let forms =
            ["@import 'é';", "@import\"é\" screen;", "@import url(é);", "a { b: url( \"é\" ) }", "a{b:url('é')}"];
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(6);
        for count in 0..50 {
            let sheet: String = (0..count).map(|_| *forms.choose(&mut random).unwrap()).collect();
            let found: Vec<&str> = addresses(&sheet).into_iter().map(|range| &sheet[range]).collect();
            assert_eq!(found, vec!["é"; count]);
        }
    }

    #[test]
    fn a_sheet_is_read_in_the_encoding_that_it_declares() {
        assert_eq!(decode(b"@charset \"iso-8859-1\"; \xa9"), "@charset \"iso-8859-1\"; ©");
        assert_eq!(decode(b"\xef\xbb\xbf/* \xa9 */"), "/* \u{fffd} */");
    }
}
