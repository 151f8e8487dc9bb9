//! The pin, with a project whose `expo` is a script. The real Expo builds the app of `cargo test -p bench`.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use serde_json::json;

use crate::sandbox::{PASS, Ran, Sandbox};

#[test]
fn the_app_is_built_once_and_refused_when_it_has_changed() {
    let sandbox = Sandbox::new(&[("sound", PASS)]);
    sandbox.edit_manifest(|manifest| manifest["app"] = json!({ "project": "mine" }));
    sandbox.write("suites/mine/package.json", "{}");
    sandbox.write("suites/mine/page.html", "one");
    let expo = "suites/mine/node_modules/.bin/expo";
    sandbox.write(expo, "#!/bin/sh\nmkdir -p \"$5\" && cp page.html \"$5/index.html\" && echo >> ../../builds\n");
    fs::set_permissions(sandbox.path(expo), fs::Permissions::from_mode(0o755)).unwrap();
    let tools = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../.bench/tools");
    let bench = |line: &str| Ran::from(sandbox.program(line).env("TIMETRIAL_TOOLS_DIR", &tools).output().unwrap());
    let builds = || sandbox.read("builds").lines().count();

    bench("app status").exits(1).says("missing");
    bench("run --runs 1").exits(0);
    bench("app build").exits(0).says("fresh");
    assert_eq!(builds(), 1);

    sandbox.write("suites/mine/page.html", "two");
    bench("app status").exits(1).says("stale");
    bench("run --runs 1").exits(0).says("source has changed since it was pinned");
    assert_eq!(builds(), 1);
    bench("app build").exits(0);
    assert_eq!(sandbox.read(".bench/app/web/site/index.html"), "two");

    sandbox.write(".bench/app/web/site/index.html", "tampered");
    bench("run --runs 1").exits(1).says("has changed: its sha256 is");
    bench("app build --force").exits(0);
    assert_eq!(builds(), 3);
    bench("app clean").exits(0);
    assert!(!sandbox.path(".bench/app/web").exists());
}
