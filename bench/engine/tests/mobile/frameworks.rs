//! The four frameworks, their order, and what each leaves for the next.

use std::os::unix::process::CommandExt;
use std::process::Command;

use serde_json::json;

use crate::world::{APP, EMULATOR, FRAMEWORKS, SIMULATOR, World, assert_all_passed, assert_holds, left_running};

pub fn all() -> Vec<libtest_mimic::Trial> {
    crate::trials![
        the_deep_link_passes_in_all_four_on_ios,
        the_deep_link_passes_in_all_four_on_android,
        all_eight_tests_of_every_suite_join_the_manifest,
        the_options_reach_the_device_and_the_frameworks,
        tester_army_finds_a_phone,
        argent_is_unsupported_on_an_emulator_without_grpc,
        warden_is_ignored_when_it_is_missing_unless_it_is_named,
        a_daemon_that_stays_is_residue_and_a_strangers_is_left_alone,
        a_test_that_does_not_relaunch_the_app_is_reported,
        hosted_jobs_merge_with_their_workers,
    ]
}

/// The command of the README, in a folder with nothing in it yet.
fn deep_link(platform: &str) -> World {
    let world = World::new();
    let output = world.expect(0, &mut world.test_target(&format!("deep_link --platform {platform} --runs 2")));
    assert_holds(&output, &["4 passed; 0 failed; 0 ignored"]);
    for framework in FRAMEWORKS {
        let result = world.result_of(framework);
        assert_all_passed(&result, 2, 1);
        assert_eq!(left_running(&result), [""; 0]);
    }
    insta::assert_snapshot!(format!("deep_link_on_{platform}"), world.transcript());
    world.assert_given_back();
    assert!(world.read("out/running-apps.txt").lines().any(|app| app == APP));
    assert_holds(&world.read("out/logs/device.log"), &["--label bench --json: exited with code 0\n  out| {\"leases\""]);
    assert!(!world.read("out/logs/argent.prepare.log").contains("secret-token"));

    let results = world.results();
    assert_eq!((&results["device"]["leaseId"], &results["host"]["warden"]), (&json!("lease-1"), &json!("0.14.0")));
    assert_eq!((&results["options"]["caffeinated"], world.count("caffeinate -dims")), (&json!(true), 1));
    let growth = json!([{"path": ".agent-device-state", "deltaBytes": 1000}]);
    assert_eq!(world.result_of("tester-army")["residue"]["paths"], growth);
    assert_holds(
        &world.read("out/report.md"),
        &["under a lease from warden", "kept the host awake", "no tap or link is guarded"],
    );
    world
}

fn the_deep_link_passes_in_all_four_on_ios() {
    let world = deep_link("ios");
    let results = world.results();
    assert_eq!(
        [&results["device"]["name"], &results["device"]["runtime"], &results["host"]["xcode"]],
        ["iPhone 17", "iOS 26.5", "26.5"]
    );
    let runner = json!(["com.callstack.agentdevice.runner.uitests.xctrunner"]);
    assert_eq!(world.result_of("agent-device")["residue"]["driverApps"], runner);
    assert_holds(&world.read("out/report.md"), &["links were approved before every turn", "1 turn left some"]);
}

fn the_deep_link_passes_in_all_four_on_android() {
    let world = deep_link("android");
    world.assert_settings_restored();
    assert_eq!(world.device(EMULATOR).running.len(), 0);
    assert_eq!(world.result_of("argent")["residue"]["driverApps"], json!(["com.argent.androiddevtools"]));
    let scales = "(window 1.0, transition 0.5, animator unset); 1 turn changed them";
    assert_holds(&world.read("out/report.md"), &[scales, "It sets the animation scales to 0", "(2 apps in all)"]);
}

fn all_eight_tests_of_every_suite_join_the_manifest() {
    for platform in ["ios", "android"] {
        let world = World::new();
        world.expect(0, &mut world.benchmark(platform, "--retries 0"));
        FRAMEWORKS.iter().for_each(|framework| assert_all_passed(&world.result_of(framework), 1, 8));
        world.expect(0, &mut world.program(&format!("doctor --platform {platform}")));
    }
}

fn the_options_reach_the_device_and_the_frameworks() {
    for (platform, id, reboot) in [("ios", SIMULATOR, "simctl shutdown"), ("android", EMULATOR, "5554 reboot")] {
        let world = World::new();
        let options = format!("deep_link --udid {id} --retries 2 --keep-drivers --reboot-between --skip-doctor");
        let mut run = world.benchmark(platform, &options);
        world.expect(0, run.env_remove("BENCH_PLATFORM").arg("--node-bin").arg(world.path("bin")));

        world.assert_order(&[reboot, "bun test", reboot, "flow run", reboot, "agent-device test", reboot, "e2e run"]);
        let never = ["warden claim", "warden release", "warden ui", "uninstall", "bun --version", "--retry "];
        assert_eq!((never.map(|words| world.count(words)), world.count("--retries 2")), ([0; 6], 2));
        FRAMEWORKS[1..].iter().for_each(|framework| assert_all_passed(&world.result_of(framework), 1, 1));
        for framework in ["warden", "argent"] {
            assert_holds(&world.result_of(framework)["caveats"].to_string(), &["It has no retries"]);
        }
        let report = world.read("out/report.md");
        assert_holds(&report, &["no lease kept others off it", "they stayed installed", "restarted before 4 turns"]);
        assert_eq!(report.contains("helper was not resident"), platform == "ios");
    }
}

fn tester_army_finds_a_phone() {
    let world = World::new();
    world.add("R5CT", "device");
    world.expect(0, &mut world.benchmark("android", "deep_link --frameworks tester-army --udid R5CT"));
    assert_all_passed(&world.result_of("tester-army"), 1, 1);
}

fn argent_is_unsupported_on_an_emulator_without_grpc() {
    let world = World::new().with_quirk("no gRPC");
    world.expect(0, &mut world.benchmark("android", "--frameworks argent,agent-device"));
    let argent = world.result_of("argent");
    assert_eq!(argent["status"], "unsupported");
    assert_holds(argent["reason"].as_str().unwrap(), &["not found among running emulators", "--udid"]);
    assert_all_passed(&world.result_of("agent-device"), 1, 8);
}

fn warden_is_ignored_when_it_is_missing_unless_it_is_named() {
    let world = World::new().without("warden");
    let output = world.expect(0, world.test_target("deep_link --platform ios --runs 1 --app").arg(world.app("ios")));
    assert_holds(&output, &["3 passed; 0 failed; 1 ignored", "warden is not installed"]);
    assert_holds(&world.expect(1, &mut world.benchmark("ios", "--frameworks warden")), &["warden is not installed"]);

    let world = World::new();
    let output = world.expect(1, &mut world.benchmark("ios", "--frameworks warden --warden-e2e nowhere"));
    assert_holds(&output, &["@delacour/warden-e2e was not found in nowhere"]);
}

fn a_daemon_that_stays_is_residue_and_a_strangers_is_left_alone() {
    let world = World::new().with_quirk("argent's server stays");
    let mut stranger =
        Command::new("sleep").arg0(format!("argent tool-server {SIMULATOR}")).arg("300").spawn().unwrap();
    world.expect(0, &mut world.benchmark("ios", "deep_link --frameworks argent"));
    let survived = stranger.try_wait().unwrap().is_none();
    stranger.kill().and_then(|()| stranger.wait()).unwrap();
    assert!(survived);

    let left = left_running(&world.result_of("argent"));
    assert!(matches!(&left[..], [server] if server.ends_with("argent-tool-server start")), "{left:?}");
}

fn a_test_that_does_not_relaunch_the_app_is_reported() {
    let world = World::new().with_quirk("no relaunch");
    let output = world.expect(0, &mut world.benchmark("android", "deep_link --frameworks tester-army"));
    assert_holds(&output, &["`deep link opens a todo by id` show no fresh launch"]);
}

fn hosted_jobs_merge_with_their_workers() {
    let world = World::new();
    for framework in ["agent-device", "argent"] {
        let options =
            format!("deep_link --frameworks {framework} --idle-control 1s --max-minutes 55 --out {framework}");
        world.expect(0, world.benchmark("ios", &options).env("BENCH_WORKER_CLASS", "eas-macos-large"));
    }
    world.expect(0, &mut world.program("merge ../out agent-device argent"));
    for framework in ["agent-device", "argent"] {
        let worker = &world.result_of(framework)["worker"];
        assert_eq!(worker["host"]["workerClass"], "eas-macos-large");
        assert!(worker["idleControl"]["rssPeakBytes"].is_number(), "{worker}");
    }
    assert_holds(&world.read("out/report.md"), &["Idle control", "of argent's worker"]);
    assert!(world.path("out/workers/argent/sim-final.png").is_file());

    let other = world.read("project/argent/bench-results.json").replace("iPhone 17", "iPhone 16");
    std::fs::write(world.path("project/argent/bench-results.json"), other).unwrap();
    assert!(!world.read("out/report.md").contains("different kinds"));
    let output = world.expect(0, &mut world.program("merge mixed agent-device argent"));
    assert_holds(&output, &["different kinds of device (iPhone 16, iOS 26.5; iPhone 17, iOS 26.5)"]);
}
