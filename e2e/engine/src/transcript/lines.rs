//! Streams a transcript in blocks of whole lines. Each thread reads a block, parses it, and waits for its turn to visit
//! the records, so the three steps overlap, the order is the file's, and memory follows the longest line.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use memchr::{memchr_iter, memmem, memrchr};
use timetrial::{Error, Result};

use super::record::{self, Record};

/// Small enough to stay in a core's cache from reading to visiting.
const BLOCK_BYTES: usize = 1 << 20;
/// Tool results of 15 MB have been seen.
const MAX_LINE_BYTES: usize = 256 << 20;
const MAX_THREADS: usize = 4;

/// What was found besides the records.
#[derive(Debug, Default)]
pub(crate) struct Damage {
    /// Lines that are not records, the last one aside.
    pub bad_lines: usize,
    /// The file ends in the middle of a record.
    pub cut_off: bool,
}

/// Calls `visit` with every record of a type that we use.
pub(crate) fn for_each_record(path: &Path, visit: impl FnMut(&Record) + Send) -> Result<Damage> {
    let file = File::open(path).map_err(Error::io("open", path))?;
    let block_count = file.metadata().map_or(0, |metadata| metadata.len() as usize / BLOCK_BYTES) + 1;
    let threads = thread::available_parallelism().map_or(1, |cores| cores.get().min(MAX_THREADS).min(block_count));
    let (first, baton) = mpsc::channel();
    let _ = first.send((visit, Damage::default()));
    let blocks = Mutex::new(Blocks { path, file: Some(file), carried: Vec::new(), baton });
    let next = |buffer: &mut Vec<u8>| blocks.lock().expect("reading does not panic").next(buffer);
    let work = || -> Result<()> {
        let mut buffer = Vec::new();
        while let Some((from_previous, to_next)) = next(&mut buffer)? {
            let (records, found) = parse_block(&mut buffer);
            let Ok((mut visit, mut damage)) = from_previous.recv() else { break };
            records.iter().for_each(&mut visit);
            damage.bad_lines += found.bad_lines;
            damage.cut_off = found.cut_off;
            let _ = to_next.send((visit, damage));
        }
        Ok(())
    };
    thread::scope(|scope| {
        let helpers: Vec<_> = (1..threads).map(|_| scope.spawn(work)).collect();
        work().and(helpers.into_iter().try_for_each(|helper| helper.join().expect("parsing does not panic")))
    })?;
    let last = blocks.into_inner().ok().and_then(|blocks| blocks.baton.recv().ok());
    Ok(last.expect("every block passes the baton on").1)
}

/// The file, handed out in blocks. A baton of type `T` goes from each block's thread to the next one's.
struct Blocks<'a, T> {
    path: &'a Path,
    /// Gone at its end, and after an error.
    file: Option<File>,
    /// The start of the line that the last block broke off.
    carried: Vec<u8>,
    baton: Receiver<T>,
}

impl<T> Blocks<'_, T> {
    /// Puts the next lines in `buffer`. Gives where the baton comes from, and where it must go.
    fn next(&mut self, buffer: &mut Vec<u8>) -> Result<Option<(Receiver<T>, Sender<T>)>> {
        let Some(mut file) = self.file.take() else { return Ok(None) };
        buffer.clear();
        buffer.shrink_to(4 * BLOCK_BYTES);
        buffer.append(&mut self.carried);
        loop {
            let known = buffer.len();
            if known > MAX_LINE_BYTES {
                let problem = format!("a line is longer than the limit of {} MB", MAX_LINE_BYTES >> 20);
                return Err(Error::content(self.path, problem));
            }
            buffer.reserve(BLOCK_BYTES);
            if (&mut file).take(BLOCK_BYTES as u64).read_to_end(buffer).map_err(Error::io("read", self.path))? == 0 {
                break;
            }
            if let Some(last_break) = memrchr(b'\n', &buffer[known..]) {
                self.carried = buffer.split_off(known + last_break + 1);
                self.file = Some(file);
                break;
            }
        }
        let (to_next, for_next) = mpsc::channel();
        Ok(Some((std::mem::replace(&mut self.baton, for_next), to_next)))
    }
}

fn parse_block(bytes: &mut [u8]) -> (Vec<Record<'_>>, Damage) {
    let text = mend(bytes);
    let (mut records, mut damage) = (Vec::new(), Damage::default());
    let mut start = 0;
    for end in memchr_iter(b'\n', text.as_bytes()).chain([text.len()]) {
        let (line, is_whole) = (text[start..end].trim_start_matches('\u{feff}').trim_ascii(), end < text.len());
        start = end + 1;
        if line.is_empty() || (is_whole && record::is_plainly_unused(line)) {
            continue;
        }
        match record::parse(line) {
            Ok(record) => records.extend(record),
            Err(_) if is_whole => damage.bad_lines += 1,
            Err(_) => damage.cut_off = true,
        }
    }
    (records, damage)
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
