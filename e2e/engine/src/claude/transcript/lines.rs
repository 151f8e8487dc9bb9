//! Streams a transcript in blocks of whole lines. Each thread reads a block, parses it, and waits for its turn to visit
//! the records, so the three steps overlap, the order is the file's, and memory follows the longest line.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use memchr::{memchr_iter, memrchr};
use timetrial::{Error, Result};

use super::record::{self, Record};
use crate::mend::mend;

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
