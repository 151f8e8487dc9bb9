//! Finding, choosing and measuring a device.

use serde_json::{Value, json};
use timetrial::files::{self, Lock};

use crate::world::{APP, EMULATOR, SIMULATOR, World, assert_all_passed, assert_holds};

const ONE: &str = "deep_link --frameworks argent";
const UNAVAILABLE: &str = "A0000000-2222-3333-4444-555555555555";
const BOOTED: &str = "C0000000-2222-3333-4444-555555555555";

pub fn all() -> Vec<libtest_mimic::Trial> {
    let own = crate::trials![
        without_the_platforms_tools_it_fails_at_once,
        only_a_usable_android_device_is_chosen,
        a_booted_simulator_is_chosen_and_an_unavailable_one_never,
        a_device_that_another_run_holds_is_passed_over,
        a_not_responding_dialog_is_closed,
        animations_that_were_already_off_are_reported,
        a_simulators_use_is_that_of_its_own_processes,
        an_android_devices_use_is_that_of_the_app_and_the_helpers,
    ];
    own.into_iter().chain(sample_tables()).collect()
}

fn without_the_platforms_tools_it_fails_at_once() {
    let cases = [
        (World::new().without("xcrun"), "ios", ["Xcode is not installed", "xcode-select"]),
        (World::new().with_quirk("no Xcode"), "ios", ["unable to find utility", "xcode-select"]),
        (World::new().without("adb"), "android", ["there is no `adb` on PATH", "sdkmanager"]),
    ];
    for (world, platform, words) in cases {
        let output = world.expect(101, &mut world.test_target(&format!("deep_link --platform {platform}")));
        assert_holds(&output, &[&words[..], &["0 passed; 4 failed"]].concat());
        assert!(world.calls().iter().all(|call| call == "xcrun --find simctl"), "{:?}", world.calls());
        assert!(!world.path("project/.bench").exists() && !world.path("out").exists());
    }
}

fn only_a_usable_android_device_is_chosen() {
    let world = World::new().without("warden");
    let others =
        [("emulator-1", "unauthorized"), ("emulator-2", "no permissions (udev rules)"), ("emulator-3", "offline")];
    for (serial, state) in others {
        world.add(serial, state);
        let output = world.expect(1, &mut world.benchmark("android", &format!("{ONE} --udid {serial}")));
        assert_holds(&output, &[&format!("{serial} is {state}")]);
    }
    world.expect(0, &mut world.benchmark("android", ONE));
    assert_eq!(
        world.results()["device"],
        json!({"platform": "android", "udid": EMULATOR, "name": "sdk_gphone64_arm64", "runtime": "Android 17"})
    );
}

fn a_booted_simulator_is_chosen_and_an_unavailable_one_never() {
    let world = World::new().without("warden");
    world.add(UNAVAILABLE, "unavailable");
    world.add(BOOTED, "Booted");
    let output = world.expect(1, &mut world.benchmark("ios", &format!("{ONE} --udid {UNAVAILABLE}")));
    assert_holds(&output, &["is unavailable: runtime profile not found"]);

    // Its `boot` fails with "current state: Booted".
    world.expect(0, &mut world.benchmark("ios", ONE));
    assert_eq!(world.results()["device"]["udid"], BOOTED);
    assert_all_passed(&world.result_of("argent"), 1, 1);
    assert_eq!(world.device(BOOTED).launchd_env.len(), 0);

    world.expect(0, &mut world.benchmark("ios", &format!("{ONE} --udid {}", BOOTED.to_lowercase())));
    assert_eq!(world.device(BOOTED).boots, 1, "only the first approval of a scheme needs a restart");
}

fn a_device_that_another_run_holds_is_passed_over() {
    let world = World::new().without("warden");
    let _held =
        Lock::acquire(&world.path(&format!("tmp/timetrial-device-{}.lock", &files::sha256(EMULATOR)[..12]))).unwrap();
    assert_holds(&world.expect(1, &mut world.benchmark("android", ONE)), &["another run holds every usable device"]);
    world.add("R5CT", "device");
    world.expect(0, &mut world.benchmark("android", ONE));
    assert_eq!(world.results()["device"]["udid"], "R5CT");
}

fn a_not_responding_dialog_is_closed() {
    let world = World::new();
    world.edit(EMULATOR, |device| {
        device.dialog = true;
        device.settings.insert("hide_error_dialogs".to_owned(), "1".to_owned());
    });
    world.expect(0, &mut world.benchmark("android", ONE));
    assert_all_passed(&world.result_of("argent"), 1, 1);
    assert_holds(&world.read("out/report.md"), &["dialog had to be closed before 1 repetition"]);
    assert_eq!(world.device(EMULATOR).settings["hide_error_dialogs"], "1");
}

fn animations_that_were_already_off_are_reported() {
    let world = World::new();
    let scales = ["window_animation_scale", "transition_animation_scale", "animator_duration_scale"];
    world.edit(EMULATOR, |device| device.settings = scales.map(|key| (key.to_owned(), "0.0".to_owned())).into());
    world.expect(0, &mut world.benchmark("android", ONE));
    assert_holds(&world.read("out/report.md"), &["Animations were already off when the run began"]);
}

fn idle(world: &World, platform: &str, options: &str) -> Value {
    world.expect(0, &mut world.benchmark(platform, &format!("{ONE} --idle-control 5s{options}")));
    world.assert_order(&[if platform == "ios" { "simctl launch" } else { "am start" }, "argent server start"]);
    world.results()["idleControl"].clone()
}

fn a_simulators_use_is_that_of_its_own_processes() {
    let world = World::new().with_quirk("busy");
    for other in [UNAVAILABLE, BOOTED] {
        world.add(other, "Shutdown");
        world.expect(0, &mut world.benchmark("ios", &format!("{ONE} --udid {other}")));
    }
    // Each simulator has one guest of 64 MB. Another simulator's, or the harness itself, would show.
    let own = "D1234567-2222-3333-4444-555555555555";
    world.add(own, "Shutdown");
    let idle = idle(&world, "ios", &format!(" --udid {own}"));
    assert!((64 << 20..128 << 20).contains(&idle["rssPeakBytes"].as_u64().unwrap()), "{idle}");
    assert!(idle["cpuSeconds"].as_f64().unwrap() > 0.0, "{idle}");
    assert_eq!(world.device(SIMULATOR).boots, 0);
}

/// Each call of the simulated `top` stands for 2 s. There is one for each sample and one at the end, and another if a
/// sample was being taken just then.
#[track_caller]
fn assert_used(idle: &Value, percent: f64) {
    let calls = idle["cpuSeconds"].as_f64().unwrap() / (2.0 * percent / 100.0);
    let beyond_samples = calls - idle["samples"].as_f64().unwrap();
    assert!([1.0, 2.0].iter().any(|expected| (beyond_samples - expected).abs() < 1e-6), "{idle}");
    assert!(idle["cpuAvgPct"].as_f64().unwrap() > 0.0, "{idle}");
}

fn an_android_devices_use_is_that_of_the_app_and_the_helpers() {
    let world = World::new();
    let row = |name: &str| format!(" 9 shell 20 0 12G 10M 4M S 2.5 1.0 0:59.95 {name}\n");
    let rows = ["dev.timetrial.example", "Warden_UIAD", "com.callstack.AgentDevice.imehelper"].map(row);
    let other = " 1 system 20 0 12G 10M 4M S 97.0 1.0 0:05.00 system_server";
    world.edit(EMULATOR, |device| device.top = Some(rows.concat() + other));
    let idle = idle(&world, "android", "");
    assert_used(&idle, 7.5);
    assert_eq!(idle["rssPeakBytes"], 30 << 20);
    assert_holds(&world.read("out/report.md"), &["A helper still ran on the device when a turn began"]);
}

/// Other people's samples of `top`, if `TIMETRIAL_DATA_DIR` names the folder with them.
fn sample_tables() -> Vec<libtest_mimic::Trial> {
    let Some(data) = std::env::var_os("TIMETRIAL_DATA_DIR").filter(|dir| !dir.is_empty()) else { return Vec::new() };
    let data = crate::workspace().join(data).join("bench");
    let all: Value = files::read_json(&data.join("expected.json")).unwrap();
    let samples = all["harness"].as_object().unwrap().iter().filter(|(name, _)| name.contains("adb-top"));
    let trial = |(name, expected): (&String, &Value)| {
        let (table, expected) = (files::read_text(&data.join(name)).unwrap(), expected.clone());
        libtest_mimic::Trial::test(format!("devices::{name}"), move || {
            let world = World::new();
            world.edit(EMULATOR, |device| device.top = Some(table.replace("nz.co.delacour.warden.example", APP)));
            let idle = idle(&world, "android", "");
            assert_used(&idle, expected["cpuPct"].as_f64().unwrap());
            assert_eq!(idle["rssPeakBytes"], expected["rssBytes"]);
            Ok(())
        })
    };
    samples.map(trial).collect()
}
