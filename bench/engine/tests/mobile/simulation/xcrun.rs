//! `xcrun simctl`.

use std::path::Path;

use serde_json::json;

use super::{Answer, Handset, State, daemon, fail, reject, write};

pub const PNG: &str = "\u{89}PNG\r\n\u{1a}\n";

pub fn run(args: &[&str]) -> Answer {
    match args {
        ["--find", "simctl"] if State::has_quirk("no Xcode") => {
            fail(72, "xcrun: error: unable to find utility \"simctl\", not a developer tool or in PATH")
        }
        ["--find", "simctl"] => Ok("/Applications/Xcode.app/Contents/Developer/usr/bin/simctl\n".to_owned()),
        ["xcodebuild", "-version"] => Ok("Xcode 26.5\nBuild version 17F42\n".to_owned()),
        ["simctl", "list", "devices", "--json" | "-j"] => Ok(list()),
        ["simctl", "boot", udid] => boot(udid),
        ["simctl", "shutdown", udid] => shutdown(udid),
        ["simctl", verb, udid, rest @ ..] => {
            State::device(udid, |device| on_device(device, &[&[*verb], rest].concat()))
        }
        _ => reject(args),
    }
}

fn list() -> String {
    let entry = |(udid, device): (&String, &Handset)| {
        let is_available = device.state != "unavailable";
        let mut entry = json!({
            "dataPath": format!("/Devices/{udid}/data"), "udid": udid, "isAvailable": is_available, "name": "warden-iphone-17-2",
            "deviceTypeIdentifier": "com.apple.CoreSimulator.SimDeviceType.iPhone-17",
            "state": if is_available { &device.state } else { "Booted" },
        });
        if !is_available {
            entry["availabilityError"] = "runtime profile not found".into();
        }
        entry
    };
    let phones: Vec<_> =
        State::with(|state| state.devices.iter().filter(|(_, device)| device.is_ios).map(entry).collect());
    let watch = json!({"udid": "0", "isAvailable": true, "name": "Apple Watch", "state": "Booted"});
    json!({"devices": {
        "com.apple.CoreSimulator.SimRuntime.watchOS-26-5": [watch],
        "com.apple.CoreSimulator.SimRuntime.iOS-26-5": phones,
    }})
    .to_string()
}

fn bootstrap(udid: &str) -> String {
    format!("/Devices/{udid}/data/var/run/launchd_bootstrap.plist")
}

pub fn boot(udid: &str) -> Answer {
    State::with(|state| match state.devices.get_mut(udid) {
        Some(device) if device.state == "Shutdown" => {
            (device.state, device.settings_at_boot) = ("Booted".to_owned(), device.settings.clone());
            device.boots += 1;
            daemon::start("launchd_sim", &bootstrap(udid));
            Ok(String::new())
        }
        Some(device) => fail(149, format!("Unable to boot device in current state: {}", device.state)),
        None => fail(148, format!("Invalid device: {udid}")),
    })
}

fn shutdown(udid: &str) -> Answer {
    State::device(udid, |device| {
        device.state = "Shutdown".to_owned();
        device.running.clear();
        device.launchd_env.clear();
        Ok(())
    })?;
    daemon::stop("launchd_sim", &bootstrap(udid));
    Ok(String::new())
}

fn on_device(device: &mut Handset, args: &[&str]) -> Answer {
    match *args {
        ["bootstatus", "-b"] => {}
        ["install", app] => {
            let info = plist::Value::from_file(Path::new(app).join("Info.plist")).unwrap();
            device
                .installed
                .insert(info.as_dictionary().unwrap()["CFBundleIdentifier"].as_string().unwrap().to_owned());
        }
        ["uninstall", app] => drop((device.installed.remove(app), device.running.remove(app))),
        ["launch", app] if device.installed.contains(app) => drop(device.running.insert(app.to_owned())),
        ["terminate", app] if device.running.remove(app) => {}
        ["terminate", _] => return fail(3, "Simulator device failed to terminate.\n\tfound nothing to terminate"),
        ["listapps"] => {
            let entry =
                |app: &String| format!("    \"{app}\" =     {{\n        CFBundleIdentifier = \"{app}\";\n    }};\n");
            return Ok(format!("{{\n{}}}\n", device.installed.iter().map(entry).collect::<String>()));
        }
        ["io", "screenshot", png] => write(png, PNG),
        ["spawn", "launchctl", "list"] => {
            let row = |app: &String| format!("412\t0\tUIKitApplication:{app}[1f2e][rb-legacy]\n");
            return Ok(format!(
                "PID\tStatus\tLabel\n7\t0\tcom.apple.SpringBoard\n{}",
                device.running.iter().map(row).collect::<String>()
            ));
        }
        ["spawn", "launchctl", "getenv", name] => return Ok(device.launchd_env.get(name).cloned().unwrap_or_default()),
        ["spawn", "launchctl", "setenv", name, value] => {
            drop(device.launchd_env.insert(name.to_owned(), value.to_owned()))
        }
        ["spawn", "launchctl", "unsetenv", name] => drop(device.launchd_env.remove(name)),
        ["spawn", "defaults", "read", domain, key] => {
            let value = device.settings.get(&format!("{domain} {key}"));
            return value
                .map_or_else(|| fail(1, "The domain/default pair does not exist"), |value| Ok(format!("{value}\n")));
        }
        ["spawn", "defaults", "write", domain, key, "-string", value] => {
            device.settings.insert(format!("{domain} {key}"), value.to_owned());
        }
        _ => return reject(args),
    }
    Ok(String::new())
}
