//! `adb`, and the device's shell behind it.

use super::builders::package_of;
use super::xcrun::PNG;
use super::{Answer, Handset, State, fail, reject};

const DIALOG: &str = r#"<hierarchy><node resource-id="android:id/aerr_wait" bounds="[0,300][400,400]" />
<node resource-id="android:id/aerr_close" bounds="[0,100][400,200]" /></hierarchy>"#;

pub fn run(args: &[&str]) -> Answer {
    match args {
        ["version"] => Ok("Android Debug Bridge version 1.0.41\nVersion 36.0.0-13206524\n".to_owned()),
        ["devices"] | ["devices", "-l"] => {
            let row = |(serial, device): (&String, &Handset)| {
                let (state, model) = (&device.state, model(serial));
                (!device.is_ios).then(|| match args {
                    [_] => format!("{serial}\t{state}\n"),
                    _ => format!("{serial:<22} {state} product:{model} model:{model} device:x transport_id:1\n"),
                })
            };
            let rows: String = State::with(|state| state.devices.iter().filter_map(row).collect());
            Ok(format!(
                "* daemon not running; starting now at tcp:5037\n* daemon started successfully\nList of devices attached\n{rows}\n"
            ))
        }
        ["-s", serial, "install", "-r", apk] => install(serial, apk),
        ["-s", _, "shell", "top", rest @ ..] if State::has_quirk("real top") => {
            let toybox = std::process::Command::new("/usr/bin/toybox").arg("top").args(rest).output().unwrap();
            Ok(String::from_utf8_lossy(&toybox.stdout).into_owned())
        }
        // As through a terminal on an old device.
        ["-s", serial, "shell", words @ ..] => {
            Ok(State::device(serial, |device| shell(device, words))?.replace('\n', "\r\r\n"))
        }
        ["-s", serial, rest @ ..] => State::device(serial, |device| match *rest {
            ["uninstall", app] if device.installed.remove(app) => Ok("Success\n".to_owned()),
            ["uninstall", _] => Ok("Failure [DELETE_FAILED_INTERNAL_ERROR]\n".to_owned()),
            ["reboot"] => {
                device.boots += 1;
                device.running.clear();
                Ok(String::new())
            }
            ["exec-out", "screencap", "-p"] => Ok(PNG.to_owned()),
            ["exec-out", "uiautomator", "dump", "/dev/tty"] => Ok(DIALOG.to_owned()),
            _ => reject(args),
        }),
        _ => reject(args),
    }
}

pub(super) fn model(serial: &str) -> &'static str {
    if serial.starts_with("emulator-") { "sdk_gphone64_arm64" } else { "Pixel_7" }
}

/// It exits with 0 when it fails, and says `Success` on stderr, as some versions do.
fn install(serial: &str, apk: &str) -> Answer {
    if State::has_quirk("install fails") {
        return Ok("Performing Streamed Install\nFailure [INSTALL_FAILED_INSUFFICIENT_STORAGE]\n".to_owned());
    }
    State::device(serial, |device| Ok(device.installed.insert(package_of(apk))))?;
    eprintln!("Success");
    Ok("Performing Streamed Install\n".to_owned())
}

fn shell(device: &mut Handset, words: &[&str]) -> Answer {
    let lines =
        |prefix: &str, apps: &mut dyn Iterator<Item = &String>| apps.map(|app| format!("{prefix}{app}\n")).collect();
    Ok(match *words {
        ["getprop", "sys.boot_completed"] => "1\n".to_owned(),
        ["getprop", "ro.product.model"] => "sdk_gphone64_arm64\n".to_owned(),
        ["getprop", "ro.build.version.release"] => "17\n".to_owned(),
        ["getprop", _] => "\n".to_owned(),
        ["cat", "/proc/sys/kernel/random/boot_id"] => format!("boot-{}\n", device.boots),
        ["settings", "get", "global", key] => format!("{}\n", device.settings.get(key).map_or("null", String::as_str)),
        ["settings", "put", "global", key, value] => silently(device.settings.insert(key.to_owned(), value.to_owned())),
        ["settings", "delete", "global", key] => {
            let entry = device.settings.remove_entry(key);
            let answer = format!("Deleted {} rows\n", entry.iter().len());
            device.deleted.extend(entry);
            answer
        }
        ["pm", "list", "packages"] => lines("package:", &mut device.installed.iter().chain([&"android".to_owned()])),
        ["pm", "list", "packages", "-3"] => lines("package:", &mut device.installed.iter()),
        ["ps", "-A", "-o", "NAME"] => {
            lines("", &mut ["NAME".to_owned(), "android".to_owned()].iter().chain(&device.running))
        }
        ["am", "force-stop", app] => silently(device.running.remove(app)),
        ["cmd", "package", "resolve-activity", "--brief", "-a", _, "-c", _, app] if device.installed.contains(app) => {
            format!("priority=0 preferredOrder=0 match=0x108000\n{app}/.MainActivity\n")
        }
        ["am", "start", "-W", "-n", activity] => match activity.split_once('/') {
            Some((app, _)) => silently(device.running.insert(app.to_owned())),
            None => return fail(255, "Bad component name"),
        },
        ["dumpsys", "window", "windows"] if device.dialog => {
            "  Window{1 u0 Application Not Responding: a.b}\n".to_owned()
        }
        ["dumpsys", "window", "windows"] => "WINDOW MANAGER WINDOWS\n".to_owned(),
        ["input", "tap", x, y] => silently(std::mem::replace(&mut device.dialog, (x, y) != ("200", "150"))),
        ["top", "-n", "1", "-b"] => {
            device.top_calls += 1;
            let table = device.top.clone().unwrap_or_else(|| top(device));
            table.lines().map(|line| later(line, device.top_calls).unwrap_or_else(|| line.to_owned()) + "\n").collect()
        }
        _ => return reject(words),
    })
}

fn silently<T>(_done: T) -> String {
    String::new()
}

fn top(device: &Handset) -> String {
    let row = |name: &String| format!("  812 u0_a1        10 -10  14G 100M  50M S 12.5   2.0   0:03.11 {name}\n");
    let rows: String = device.running.iter().chain([&"system_server".to_owned()]).map(row).collect();
    format!("Tasks: 3 total\n  PID USER         PR  NI VIRT  RES  SHR S[%CPU] %MEM     TIME+ ARGS\n{rows}")
}

/// A row as it is that many calls later. Each call stands for 2 s at the row's `%CPU`, none of which falls into the
/// 250 ms that `top` watches.
fn later(row: &str, calls: u32) -> Option<String> {
    let mut columns: Vec<String> = row.split_whitespace().map(str::to_owned).collect();
    let (minutes, seconds) = columns.get(10)?.split_once(':')?;
    let used = 2.0 * f64::from(calls) * columns[8].parse::<f64>().ok()? / 100.0;
    let hundredths =
        (100.0 * (60.0 * minutes.parse::<f64>().ok()? + seconds.parse::<f64>().ok()? + used)).round() as u64;
    columns[8] = "0.0".to_owned();
    columns[10] = format!("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100);
    Some(columns.join(" "))
}
