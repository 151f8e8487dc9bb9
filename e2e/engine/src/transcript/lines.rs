//! Streams a transcript in blocks. Each block is parsed on several threads and its records are visited in order, so
//! memory follows the longest line, not the file.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::thread;

use memchr::{memchr, memchr_iter, memmem, memrchr};
use timetrial::{Error, Result};

use super::record::{self, Record};

const BLOCK_BYTES: usize = 4 << 20;
/// Tool results of 15 MB have been seen.
const MAX_LINE_BYTES: usize = 256 << 20;
const MAX_THREADS: usize = 4;
/// A smaller share is parsed sooner than a thread starts.
const MIN_SHARE_BYTES: usize = 256 << 10;

/// What was found besides the records.
#[derive(Debug, Default)]
pub(crate) struct Damage {
    /// Lines that are not records, the last one aside.
    pub bad_lines: usize,
    /// The file ends in the middle of a record.
    pub cut_off: bool,
}

/// Calls `visit` with every record of a type that we use.
pub(crate) fn for_each_record(path: &Path, mut visit: impl FnMut(&Record)) -> Result<Damage> {
    let mut file = File::open(path).map_err(Error::io("open", path))?;
    let threads = thread::available_parallelism().map_or(1, |cores| cores.get().min(MAX_THREADS));
    let mut damage = Damage::default();
    let mut buffer = Vec::new();
    loop {
        let carried = buffer.len();
        buffer.reserve(BLOCK_BYTES);
        let read = (&mut file).take(BLOCK_BYTES as u64).read_to_end(&mut buffer).map_err(Error::io("read", path))?;
        if read == 0 {
            break;
        }
        let Some(last_break) = memrchr(b'\n', &buffer[carried..]) else {
            if buffer.len() > MAX_LINE_BYTES {
                let problem = format!("a line is longer than the limit of {} MB", MAX_LINE_BYTES >> 20);
                return Err(Error::content(path, problem));
            }
            continue;
        };
        let whole = carried + last_break + 1;
        for share in parse_block(&mut buffer[..whole], threads) {
            damage.bad_lines += share.bad_lines;
            share.records.iter().for_each(&mut visit);
        }
        buffer.drain(..whole);
    }
    let tail = mend(&mut buffer).trim_start_matches('\u{feff}').trim();
    match record::parse(tail) {
        Ok(record) => record.iter().for_each(visit),
        Err(_) => damage.cut_off = !tail.is_empty(),
    }
    Ok(damage)
}

#[derive(Default)]
struct Share<'a> {
    records: Vec<Record<'a>>,
    bad_lines: usize,
}

fn parse_block(block: &mut [u8], threads: usize) -> Vec<Share<'_>> {
    let size = (block.len() / threads).max(MIN_SHARE_BYTES);
    thread::scope(move |scope| {
        let (mut block, mut workers) = (block, Vec::new());
        while let Some(line_end) = block.get(size..).and_then(|rest| memchr(b'\n', rest)) {
            let (share, rest) = block.split_at_mut(size + line_end + 1);
            workers.push(scope.spawn(|| parse_share(share)));
            block = rest;
        }
        let last = parse_share(block);
        let joined = workers.into_iter().map(|worker| worker.join().expect("parsing does not panic"));
        joined.chain([last]).collect()
    })
}

fn parse_share(bytes: &mut [u8]) -> Share<'_> {
    let text = mend(bytes);
    let mut share = Share::default();
    let mut start = 0;
    for end in memchr_iter(b'\n', text.as_bytes()) {
        let line = text[start..end].trim_start_matches('\u{feff}').trim();
        start = end + 1;
        if line.is_empty() || record::is_plainly_unused(line) {
            continue;
        }
        match record::parse(line) {
            Ok(record) => share.records.extend(record),
            Err(_) => share.bad_lines += 1,
        }
    }
    share
}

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
