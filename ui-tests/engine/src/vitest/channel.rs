//! Lines of JSON over a Unix socket.

use std::io::{self, BufRead, BufReader, ErrorKind, Write};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use serde::Serialize;

/// How often a wait looks at whether it should go on.
const POLL: Duration = Duration::from_millis(100);

pub struct Channel(BufReader<UnixStream>);

impl Channel {
    pub fn new(stream: UnixStream) -> io::Result<Self> {
        stream.set_nonblocking(false)?;
        stream.set_read_timeout(Some(POLL))?;
        Ok(Self(BufReader::with_capacity(64 << 10, stream)))
    }

    pub fn send_line(&mut self, line: &str) -> io::Result<()> {
        self.0.get_mut().write_all(format!("{line}\n").as_bytes())
    }

    pub fn send(&mut self, message: &impl Serialize) -> io::Result<()> {
        self.send_line(&serde_json::to_string(message)?)
    }

    /// Waits for a line for as long as `patient` says so.
    pub fn receive(&mut self, mut patient: impl FnMut() -> bool) -> io::Result<String> {
        let mut line = Vec::new();
        loop {
            match self.0.read_until(b'\n', &mut line) {
                Ok(_) if line.ends_with(b"\n") => return String::from_utf8(line).map_err(io::Error::other),
                Ok(_) => return Err(ErrorKind::UnexpectedEof.into()),
                Err(error) if !matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => {
                    return Err(error);
                }
                Err(_) if !patient() => return Err(ErrorKind::TimedOut.into()),
                Err(_) => {}
            }
        }
    }
}
