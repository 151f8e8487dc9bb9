//! A list that keeps its older entries in a temporary file, so that a long run's record is not taken for the app's
//! own memory.

use std::fs::File;
use std::io::{BufReader, Seek, Write};

use serde::Serialize;
use serde::de::DeserializeOwned;

const IN_MEMORY: usize = 2048;

pub struct Spool<T> {
    file: Option<File>,
    /// How many entries the file holds.
    stored: usize,
    recent: Vec<T>,
}

impl<T> Default for Spool<T> {
    fn default() -> Self {
        Self { file: None, stored: 0, recent: Vec::new() }
    }
}

impl<T: Serialize + DeserializeOwned> Spool<T> {
    pub fn len(&self) -> usize {
        self.stored + self.recent.len()
    }

    pub fn last(&mut self) -> Option<&mut T> {
        self.recent.last_mut()
    }

    pub fn has_just_stored(&self) -> bool {
        self.stored > 0 && self.recent.len() == 1
    }

    pub fn push(&mut self, entry: T) {
        // Where the file cannot be written, everything from there on stays in memory.
        if self.recent.len() == IN_MEMORY && self.store().is_some() {
            self.stored += IN_MEMORY;
            self.recent.clear();
        }
        self.recent.push(entry);
    }

    fn store(&mut self) -> Option<()> {
        self.file = self.file.take().or_else(|| tempfile::tempfile().ok());
        self.file.as_mut()?.write_all(&serde_json::to_vec(&self.recent).ok()?).ok()
    }

    pub fn into_vec(self) -> Vec<T> {
        let batches = self.file.into_iter().flat_map(|mut file| {
            let _ = file.rewind();
            serde_json::Deserializer::from_reader(BufReader::new(file)).into_iter::<Vec<T>>().map_while(Result::ok)
        });
        batches.flatten().take(self.stored).chain(self.recent).collect()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn entries_come_back_in_order_however_many_there_are() {
        for count in [0, 1, super::IN_MEMORY, super::IN_MEMORY + 1, 3 * super::IN_MEMORY + 7] {
            let mut spool = super::Spool::default();
            (0..count).for_each(|entry| spool.push(entry));
            assert_eq!((spool.len(), spool.last().copied()), (count, count.checked_sub(1)));
            assert_eq!(spool.into_vec(), Vec::from_iter(0..count));
        }
    }
}
