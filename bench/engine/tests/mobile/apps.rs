//! Building, pinning and recognising the app.

use std::fs;

use serde_json::Value;

use crate::simulation::{make_apk, make_app};
use crate::world::{APP, World, assert_all_passed, assert_holds};

pub fn all() -> Vec<libtest_mimic::Trial> {
    crate::trials![
        wardens_cache_comes_first,
        without_warden_expo_builds_a_release,
        eas_is_asked_only_on_request,
        a_failed_build_leaves_the_pin,
        a_bare_app_does_not_replace_the_pin,
        the_wrong_app_is_refused_before_a_device_is_claimed,
        a_users_project_and_bundle_id_come_from_the_manifest,
    ]
}

fn pin(world: &World, platform: &str) -> Value {
    serde_json::from_str(&world.read(&format!("project/.bench/app/{platform}/manifest.json"))).unwrap()
}

/// Builds, and gives the pin's `source`.
fn build(world: &World, platform: &str, options: &str) -> Value {
    world.expect(0, &mut world.program(&format!("app build --force --platform {platform}{options}")));
    assert_eq!(pin(world, platform)["bundleId"], APP);
    pin(world, platform)["source"].clone()
}

fn wardens_cache_comes_first() {
    let world = World::new();
    assert_eq!([build(&world, "ios", ""), build(&world, "android", " --eas")], ["cache", "eas"]);
    assert_eq!(pin(&world, "ios")["hash"], "f1a2");
    assert_eq!((world.count("expo"), world.count("eas build")), (0, 0));
}

fn without_warden_expo_builds_a_release() {
    let world = World::new().without("warden");
    assert_eq!([build(&world, "ios", ""), build(&world, "android", "")], ["build", "build"]);
    world.assert_order(&["expo run:ios --configuration Release", "expo prebuild --platform android", "gradlew"]);
    assert_eq!(world.count("fingerprint"), 0);
    assert_holds(&world.expect(0, &mut world.program("app status --platform android")), &["fresh"]);
}

fn eas_is_asked_only_on_request() {
    let world = World::new().without("warden");
    assert_eq!([build(&world, "ios", " --eas"), build(&world, "android", " --eas")], ["eas", "build"]);
    assert_eq!(pin(&world, "ios")["hash"], "e5-ios");
    world.assert_order(&[
        "fingerprint:generate",
        "build:list",
        "build:download",
        "fingerprint:generate",
        "build:list",
        "gradlew",
    ]);
    let world = world.without("eas");
    assert_holds(
        &world.expect(1, &mut world.program("app build --force --eas --platform ios")),
        &["needs the EAS CLI"],
    );
}

fn a_failed_build_leaves_the_pin() {
    let world = World::new().without("warden");
    build(&world, "ios", "");
    let (before, world) = (pin(&world, "ios"), world.with_quirk("build fails"));
    assert_holds(&world.expect(1, &mut world.program("app build --force --platform ios")), &["no such module 'Expo'"]);
    assert_eq!(pin(&world, "ios"), before);
}

fn a_bare_app_does_not_replace_the_pin() {
    let world = World::new();
    build(&world, "ios", "");
    let before = pin(&world, "ios");
    fs::write(world.app("ios").join("main.jsbundle"), "other").unwrap();
    world.expect(0, &mut world.benchmark("ios", "deep_link --frameworks argent"));
    assert_ne!(world.results()["app"]["sha256"], before["sha256"]);
    assert_eq!(pin(&world, "ios"), before);

    world.expect(0, &mut world.benchmark("ios", "deep_link --frameworks argent --app .bench/app/ios"));
    assert_eq!(world.results()["app"]["sha256"], before["sha256"]);
    assert_holds(&world.expect(1, &mut world.benchmark("android", "--app .bench/app/ios")), &["holds the app for ios"]);
}

fn the_wrong_app_is_refused_before_a_device_is_claimed() {
    let world = World::new();
    fs::write(world.path("cut.apk"), &fs::read(world.app("android")).unwrap()[..60]).unwrap();
    fs::create_dir(world.path("Empty.app")).unwrap();
    let cases = [
        ("ios", make_app(&world.path("a"), "com.other", "iphonesimulator"), "is the app com.other"),
        ("ios", make_app(&world.path("b"), APP, "iphoneos"), "was built for iphoneos"),
        ("ios", world.path("Empty.app"), "Info.plist: cannot be read"),
        ("ios", world.app("android"), "is no app for iOS"),
        ("android", make_apk(&world.path("c"), "com.other"), "is the app com.other"),
        ("android", world.path("cut.apk"), "is no APK"),
    ];
    for (platform, app, cause) in cases {
        assert_holds(&world.expect(1, world.benchmark(platform, "--app").arg(app)), &[cause]);
    }
    assert_eq!(world.count("warden claim"), 0);
}

fn a_users_project_and_bundle_id_come_from_the_manifest() {
    let world = World::new();
    let manifest = r#"{
        "app": {"project": "../shop", "bundleId": "com.shop", "scheme": "shop"},
        "tests": {"cart/deep-link": {"title": "a link opens the cart", "native": {"agent-device": "deep"}}}
    }"#;
    let script = "# The cart.\nopen {bundle_id} --relaunch\nopen {bundle_id} {scheme}://cart\n";
    let files =
        [("suites/manifest.json", manifest), ("suites/agent-device/deep.ad", script), ("shop/package.json", "{}")];
    for (name, contents) in files {
        timetrial::files::write(&world.path("project").join(name), contents).unwrap();
    }
    for name in ["package.json", "package-lock.json"] {
        fs::copy(
            crate::workspace().join("suites/agent-device").join(name),
            world.path("project/suites/agent-device").join(name),
        )
        .unwrap();
    }
    world.expect(0, world.benchmark("ios", "--app").arg(make_app(&world.path("a"), "com.shop", "iphonesimulator")));
    assert_all_passed(&world.result_of("agent-device"), 1, 1);

    // It has packages and no warden.config.ts, so Expo builds it where it is.
    fs::create_dir(world.path("project/shop/node_modules")).unwrap();
    world.expect(0, &mut world.program("app build --platform android"));
    assert!(world.path("project/shop/android/gradlew").exists() && world.count("app ensure") == 0);
}
