//! Real programs, as far as they go without a device. The ignored trials are slow, or start cargo, and are run by
//! `.ci/simulated-mobile` and `.ci/full.d/mobile-suites`.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

use libtest_mimic::Trial;

use crate::world::{APP, FRAMEWORKS, Ran, World, assert_all_passed, assert_holds, left_running};

pub fn all() -> Vec<Trial> {
    let slow = crate::trials![
        cargo_test_on_ios,
        cargo_test_on_android,
        the_frameworks_accept_our_commands,
        real_apks_are_recognised,
        the_real_top_gives_cpu_seconds,
        tester_army_selects_a_phone,
    ];
    let slow = slow.into_iter().map(|trial: Trial| trial.with_ignored_flag(true));
    slow.chain(crate::trials![agent_device_gives_its_own_error_on_web]).collect()
}

/// The simulated programs, then the machine's.
fn search_path(world: &World) -> OsString {
    env::join_paths([world.path("bin")].into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap()))).unwrap()
}

/// Where the real packages are installed once for all runs.
fn tools() -> PathBuf {
    timetrial::project::Project::at(crate::workspace()).tools().dir().to_owned()
}

fn cargo_test(platform: &str) {
    let world = World::new();
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["test", "-p", "bench", "--", "deep_link", "--platform", platform]).current_dir(crate::workspace());
    // What cargo set for this test would make the inner cargo see a changed environment, and the caller's options
    // would change the run.
    let is_inherited =
        |name: &str| ["CARGO_PKG_", "CARGO_MANIFEST_", "BENCH_"].iter().any(|start| name.starts_with(start));
    for (name, _) in env::vars().filter(|(name, _)| is_inherited(name)) {
        cargo.env_remove(name);
    }
    cargo.envs(world.variables()).env("PATH", search_path(&world)).env("BENCH_APP", world.app(platform));
    let output = world.expect(0, &mut cargo);
    println!("{output}");
    assert_holds(&output, &["4 passed; 0 failed; 0 ignored"]);
    FRAMEWORKS.iter().for_each(|framework| assert_all_passed(&world.result_of(framework), 3, 1));
    world.assert_order(&[
        "warden claim",
        "install",
        "bun test",
        "flow run",
        "agent-device test",
        "e2e run",
        "warden release",
    ]);
}

fn cargo_test_on_ios() {
    cargo_test("ios");
}

fn cargo_test_on_android() {
    cargo_test("android");
}

/// Runs a command with the machine's Node and the real packages, and gives what it printed.
fn with_real_packages(world: &World, mut command: Command) -> String {
    ["node", "npm", "warden"].iter().for_each(|name| std::fs::remove_file(world.path("bin").join(name)).unwrap());
    command.env("PATH", search_path(world)).env("TIMETRIAL_TOOLS_DIR", tools());
    Ran::from(command.output().unwrap()).output
}

/// Installs with the user's own npm settings, which the world's empty environment lacks.
fn install(framework: &str) -> PathBuf {
    let tools = timetrial::tools::Tools::at(tools());
    tools.install(&tools.node().unwrap(), framework, &crate::workspace().join("suites").join(framework)).unwrap()
}

fn agent_device_gives_its_own_error_on_web() {
    install("agent-device");
    let world = World::new();
    timetrial::files::write(&world.path("project/site/index.html"), "<p>app").unwrap();
    let output = with_real_packages(&world, world.program("run --frameworks agent-device --app site"));
    let result = world.result_of("agent-device");
    assert_eq!(result["status"], "unsupported", "{output}");
    assert_holds(result["reason"].as_str().unwrap(), &["INVALID_ARGS", "No script can declare web as its platform"]);
}

/// The simulated adb has no screen, so the test fails in each framework. It gets that far only if the framework
/// took every flag, found the test and the device, wrote a report that we can read, and stopped its daemon.
fn the_frameworks_accept_our_commands() {
    FRAMEWORKS[1..].iter().for_each(|framework| drop(install(framework)));
    let world = World::new();
    let output = with_real_packages(
        &world,
        world.benchmark("android", "deep_link --frameworks argent,agent-device,tester-army"),
    );
    println!("{output}");
    for framework in &FRAMEWORKS[1..] {
        let result = world.result_of(framework);
        assert_eq!(
            (&result["status"], &result["reps"][0]["tests"][0]["status"]),
            (&"ok".into(), &"failed".into()),
            "{result}"
        );
        assert_holds(result["reps"][0]["tests"][0]["error"].as_str().unwrap(), &[APP]);
        assert_eq!(left_running(&result), [""; 0]);
    }
}

/// The frameworks bring APKs that Android's own tools built.
fn real_apks_are_recognised() {
    let world = World::new();
    for (framework, package) in [("agent-device", "com.callstack.agentdevice."), ("argent", "com.argent.")] {
        let dir = install(framework);
        let mut apks = timetrial::files::list(&dir, &[]).unwrap();
        apks.retain(|path| path.extension().is_some_and(|extension| extension == "apk"));
        assert!(!apks.is_empty());
        for apk in apks {
            let output = world.expect(1, world.benchmark("android", "--app").arg(dir.join(apk)));
            assert_holds(&output, &[&format!("is the app {package}")]);
        }
    }
}

/// Android's `top` is toybox's, which Debian packages too. Here it watches this machine, where a busy loop is the app.
fn the_real_top_gives_cpu_seconds() {
    let world = World::new().with_quirk("real top");
    let mut app = Command::new("sh").args(["-c", "while :; do :; done", APP]).spawn().unwrap();
    let ran = world.benchmark("android", "deep_link --frameworks argent --idle-control 5s").output();
    app.kill().and_then(|()| app.wait()).unwrap();
    println!("{}", Ran::from(ran.unwrap()).output);
    let idle = &world.results()["idleControl"];
    let (seconds, percent) = (idle["cpuSeconds"].as_f64().unwrap(), idle["cpuAvgPct"].as_f64().unwrap());
    assert!((0.2..8.0).contains(&seconds) && (4.0..130.0).contains(&percent), "{idle}");
}

/// It fails at the launch, as on the emulator, and not before it for want of a device.
fn tester_army_selects_a_phone() {
    install("tester-army");
    let world = World::new();
    world.add("R5CT", "device");
    with_real_packages(&world, world.benchmark("android", "deep_link --frameworks tester-army --udid R5CT"));
    let result = world.result_of("tester-army");
    assert_holds(result["reps"][0]["tests"][0]["error"].as_str().unwrap_or_else(|| panic!("{result}")), &[APP]);
}
