//! However a run ends, the device is put back and released.

use crate::world::{EMULATOR, World, assert_all_passed, assert_holds, terminate};

pub fn all() -> Vec<libtest_mimic::Trial> {
    crate::trials![
        the_lease_beats_while_a_test_hangs_and_a_signal_releases_it,
        the_time_limit_keeps_what_is_finished,
        a_framework_that_times_out_does_not_stop_the_next,
        a_failed_install_is_never_measured,
        a_claim_that_is_cut_short_holds_no_lease,
        the_run_after_a_killed_one_knows_the_devices_own_settings,
    ]
}

fn the_lease_beats_while_a_test_hangs_and_a_signal_releases_it() {
    let world = World::new().with_quirk("warden hangs");
    let run = world.start_until(&mut world.benchmark("android", "deep_link"), "warden heartbeat lease-1");
    assert_eq!(terminate(run).code, Some(130));
    world.assert_given_back();
    world.assert_settings_restored();
    assert_eq!(world.calls().last().unwrap(), "warden release lease-1");
    assert_eq!((world.count("warden release"), world.count("argent")), (1, 0));
}

fn the_time_limit_keeps_what_is_finished() {
    let world = World::new().with_quirk("agent-device hangs");
    let mut run = world.benchmark("ios", "deep_link --frameworks argent,agent-device --max-minutes 0.4");
    let output = world.expect(1, &mut run);
    assert_all_passed(&world.result_of("argent"), 1, 1);
    assert_eq!(world.result_of("agent-device")["unfinished"], true, "{output}");
    world.assert_order(&["hanging", "daemon stop", "screenshot", "warden release"]);
    world.assert_given_back();
}

fn a_framework_that_times_out_does_not_stop_the_next() {
    let world = World::new().with_quirk("warden hangs");
    world.expect(1, &mut world.benchmark("android", "deep_link --frameworks warden,argent --timeout 5s"));
    assert_holds(world.result_of("warden")["error"].as_str().unwrap(), &["timed out"]);
    assert_all_passed(&world.result_of("argent"), 1, 1);
    world.assert_given_back();
    world.assert_settings_restored();
}

fn a_failed_install_is_never_measured() {
    let world = World::new().with_quirk("install fails");
    let output = world.expect(1, &mut world.benchmark("android", "deep_link"));
    assert_holds(&output, &["Failure [INSTALL_FAILED_INSUFFICIENT_STORAGE]"]);
    assert_eq!(world.count("bun test"), 0);
    world.assert_given_back();
    world.assert_settings_restored();
}

fn a_claim_that_is_cut_short_holds_no_lease() {
    let world = World::new().with_quirk("claim hangs");
    let run = world.start_until(&mut world.benchmark("ios", "deep_link"), "hanging");
    assert_eq!(terminate(run).code, Some(130));
    assert!(world.state(|state| state.leases.is_empty()));
}

fn the_run_after_a_killed_one_knows_the_devices_own_settings() {
    let world = World::new().with_quirk("warden hangs");
    let mut run = world.start_until(&mut world.benchmark("android", "deep_link"), "hanging");
    run.kill().and_then(|()| run.wait()).unwrap();
    assert_eq!(world.device(EMULATOR).settings["window_animation_scale"], "0");

    world.expect(0, &mut world.benchmark("android", "deep_link --frameworks argent"));
    assert_all_passed(&world.result_of("argent"), 1, 1);
    world.assert_settings_restored();
}
