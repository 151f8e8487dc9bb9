//! tester.army takes only `emulator-N` for a serial. Anything else it looks up as a name, which for a phone is the
//! `model:` of `adb devices -l`.

use timetrial::process::{Cmd, Spawner};

use crate::error::{Error, Result};

/// What selects this Android device, and no other, in tester.army.
pub(super) fn device_name(spawner: &dyn Spawner, serial: &str) -> Result<String> {
    if serial.strip_prefix("emulator-").is_some_and(|port| port.parse::<u32>().is_ok()) {
        return Ok(serial.to_owned());
    }
    let listing = spawner.capture(&Cmd::new("adb").args(["devices", "-l"]))?.ok()?;
    let models: Vec<(&str, &str)> = listing.lines().filter_map(serial_and_model).collect();
    // A device that gives no model is known by its serial.
    let Some((_, model)) = models.iter().find(|(listed, _)| *listed == serial) else { return Ok(serial.to_owned()) };
    match models.iter().find(|(other, its_model)| *other != serial && its_model.eq_ignore_ascii_case(model)) {
        Some((twin, _)) => Err(Error::Unsupported(format!(
            "it selects a phone by its model, and {serial} and {twin} are both a {model}; disconnect {twin}"
        ))),
        None => Ok(model.replace('_', " ")),
    }
}

fn serial_and_model(line: &str) -> Option<(&str, &str)> {
    let mut words = line.split_whitespace();
    Some((words.next()?, words.find_map(|word| word.strip_prefix("model:"))?))
}

#[cfg(test)]
mod tests {
    use timetrial::process::{Captured, Exit, Status};

    use super::*;

    const LISTING: &str = "List of devices attached\r
emulator-5554          device product:sdk_gphone64_arm64 model:sdk_gphone64_arm64 device:emu64a transport_id:1\r
R5CT                   device usb:1-1 product:panther model:Pixel_7 device:panther transport_id:2\r
A1                     device usb:1-2 product:a54x model:SM_A546B device:a54x transport_id:3\r
A2                     device usb:1-3 product:a54x model:SM_A546B device:a54x transport_id:4\r
BARE                   device transport_id:5\r
";

    struct Adb;

    impl Spawner for Adb {
        fn run(&self, cmd: &Cmd) -> timetrial::Result<Exit> {
            Err(cmd.failure("is not expected"))
        }

        fn capture(&self, cmd: &Cmd) -> timetrial::Result<Captured> {
            assert_eq!(cmd.to_string(), "adb devices -l");
            Ok(Captured {
                command: cmd.to_string(),
                status: Status::Code(0),
                stdout: LISTING.into(),
                stderr: "".into(),
            })
        }
    }

    #[test]
    fn a_phone_goes_by_its_model_unless_another_has_it_too() {
        let names = ["emulator-5554", "R5CT", "BARE"].map(|serial| device_name(&Adb, serial).unwrap());
        assert_eq!(names, ["emulator-5554", "Pixel 7", "BARE"]);
        assert!(device_name(&Adb, "A1").unwrap_err().to_string().contains("A1 and A2 are both a SM_A546B"));
    }
}
