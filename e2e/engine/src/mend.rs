//! Repairs the JSON text that JavaScript programs write.

use memchr::memmem;

/// Makes JSON text readable in place: half a surrogate pair, which JavaScript writes when it cuts a string inside an
/// emoji, becomes U+FFFD, and a byte that is not UTF-8 becomes `?`.
pub(crate) fn mend(bytes: &mut [u8]) -> &str {
    let escapes = memmem::Finder::new(br"\u");
    let mut from = 0;
    while let Some(at) = escapes.find(&bytes[from..]).map(|offset| from + offset) {
        from = at + 2;
        let Some(unit @ 0xD800..=0xDFFF) = code_unit(&bytes[at..]) else { continue };
        if bytes[..at].iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 1 {
            continue;
        }
        if unit < 0xDC00 && matches!(code_unit(&bytes[at + 6..]), Some(0xDC00..=0xDFFF)) {
            from = at + 12;
        } else {
            bytes[at + 2..at + 6].copy_from_slice(b"fffd");
        }
    }
    let mut from = 0;
    while let Err(error) = simdutf8::compat::from_utf8(&bytes[from..]) {
        from += error.valid_up_to();
        bytes[from] = b'?';
    }
    simdutf8::basic::from_utf8(bytes).expect("every invalid byte was replaced")
}

fn code_unit(escape: &[u8]) -> Option<u16> {
    let digits = escape.strip_prefix(br"\u")?.get(..4)?;
    u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn any_run_of_code_units_decodes_as_lossy_utf16_does() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(24);
        let alphabet = [0xD83D, 0xDE00, 0x41, 0xE9, u16::from(b'\\'), u16::from(b'u')];
        for _ in 0..2000 {
            let length = random.random_range(0..8);
            let units: Vec<u16> = (0..length).map(|_| alphabet[random.random_range(0..alphabet.len())]).collect();
            let escaped = units.iter().map(|&unit| match unit {
                0x5C => r"\\".to_owned(),
                0x75 => "u".to_owned(),
                _ => format!(r"\u{unit:04x}"),
            });
            let mut json = format!("\"{}\"", escaped.collect::<String>()).into_bytes();
            assert_eq!(serde_json::from_str::<String>(mend(&mut json)).unwrap(), String::from_utf16_lossy(&units));
        }
    }

    #[test]
    fn an_escaped_backslash_starts_no_escape() {
        assert_eq!(mend(&mut br"\\ud83d \\\ud83d".to_vec()), r"\\ud83d \\\ufffd");
        assert_eq!(mend(&mut b"a\xffb\xf0\x9f".to_vec()), "a?b??");
    }
}
