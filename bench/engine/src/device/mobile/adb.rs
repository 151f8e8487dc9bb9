//! Runs `adb`, and reads what it prints.

use timetrial::process::{Captured, Cmd};
use timetrial::{Error, Result, text};

use super::journal::Journal;
use super::system::BRIEF;

pub(super) fn check() -> Result<()> {
    which::which("adb").map(drop).map_err(|_| Error::Missing {
        what: "Android's platform tools are not installed (there is no `adb` on PATH)".to_owned(),
        fix: "Run `sdkmanager platform-tools`, and put $ANDROID_HOME/platform-tools on PATH".to_owned(),
    })
}

/// One Android device.
#[derive(Debug, Clone)]
pub(super) struct Adb {
    pub serial: String,
    pub journal: Journal,
}

impl Adb {
    pub fn cmd<const N: usize>(&self, args: [&str; N]) -> Cmd {
        Cmd::new("adb").args(["-s", &self.serial]).args(args)
    }

    /// What a command prints on the device. It runs after a request to stop too, so that the device can be restored.
    pub fn shell(&self, words: &[&str]) -> Result<String> {
        // The device's shell gets the words joined by spaces, and would read what is in them as syntax.
        let cmd = self.cmd(["shell"]).args(words.iter().map(|word| text::shell_word(word))).timeout(BRIEF).cleanup();
        Ok(self.journal.output(&cmd)?.replace('\r', "").trim_end().to_owned())
    }

    pub fn property(&self, name: &str) -> Result<String> {
        self.shell(&["getprop", name])
    }

    /// Runs `adb install` or `adb uninstall`, whose exit code and choice of stream say nothing.
    pub fn change_packages(&self, cmd: &Cmd) -> Result<()> {
        let Captured { status, stdout, stderr, .. } = self.journal.run(cmd)?;
        let output = format!("{stdout}\n{stderr}");
        match output.find("Failure [").and_then(|start| output[start..].lines().next()) {
            Some(failure) => Err(cmd.failure(format!("failed: {}", failure.trim()))),
            None if output.lines().any(|line| line.trim() == "Success") => Ok(()),
            None => Err(cmd.failure(format!("{status} without saying `Success`: {}", text::last_lines(&output, 5)))),
        }
    }
}

/// The serials that `adb devices` lists, each with its state.
#[derive(Debug)]
pub(super) struct Attached(Vec<(String, String)>);

impl Attached {
    /// This also starts adb's server, which would otherwise count as the first framework's.
    pub fn list(journal: &Journal) -> Result<Self> {
        Ok(Self::parse(&journal.output(&Cmd::new("adb").arg("devices"))?))
    }

    /// Only a device's line has a tab; the header and the server's notices have none.
    fn parse(listing: &str) -> Self {
        let rows = listing.lines().filter_map(|line| line.split_once('\t'));
        Self(rows.map(|(serial, state)| (serial.to_owned(), state.trim().to_owned())).collect())
    }

    /// The usable ones, emulators first.
    pub fn candidates(&self) -> Result<Vec<String>> {
        let mut usable: Vec<_> =
            self.0.iter().filter(|(_, state)| state == "device").map(|row| row.0.clone()).collect();
        usable.sort_by_key(|serial| !serial.starts_with("emulator-"));
        if usable.is_empty() {
            let others: String = self.0.iter().map(|(serial, state)| format!("; {serial} is {state}")).collect();
            return Err(no_device(format!("adb lists no usable device{others}")));
        }
        Ok(usable)
    }

    /// The device with this serial, if it is usable.
    pub fn get(&self, serial: &str, journal: Journal) -> Result<Adb> {
        match self.0.iter().find(|(listed, _)| listed == serial) {
            Some((_, state)) if state == "device" => Ok(Adb { serial: serial.to_owned(), journal }),
            Some((_, state)) => Err(no_device(format!("the device {serial} is {state}"))),
            None => Err(no_device(format!("adb lists no device {serial}"))),
        }
    }
}

fn no_device(what: String) -> Error {
    let fix = "Start an emulator (`emulator -avd NAME`) until `adb devices` shows it as `device`".to_owned();
    Error::Missing { what, fix }
}

#[cfg(test)]
mod tests {
    use super::{Attached, Journal};

    const LISTING: &str = "* daemon not running; starting now at tcp:5037\r\n* daemon started successfully\r\n\
        List of devices attached\r\nA\tunauthorized\r\nB\tno permissions (user in plugdev group)\r\n\
        C\toffline\r\nD\tdevice\r\n\r\n";

    #[test]
    fn only_a_device_in_the_state_device_is_usable() {
        assert_eq!(Attached::parse(LISTING).candidates().unwrap(), ["D"]);
    }

    #[test]
    fn asking_for_another_gives_its_state() {
        for (serial, state) in [("A", "A is unauthorized"), ("B", "B is no permissions (user"), ("C", "C is offline")] {
            let error = Attached::parse(LISTING)
                .get(serial, Journal::at("/dev/null".as_ref()).unwrap())
                .unwrap_err()
                .to_string();
            assert!(error.contains(state), "{error}");
        }
    }

    #[test]
    fn an_emulator_is_taken_before_a_phone() {
        let listed = Attached::parse("R5CT\tdevice\nemulator-5556\tdevice\n");
        assert_eq!(listed.candidates().unwrap(), ["emulator-5556", "R5CT"]);
    }
}
