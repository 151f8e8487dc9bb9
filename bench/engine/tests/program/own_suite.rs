//! What `init` writes, run in the real Playwright.

use std::path::Path;

use crate::sandbox::{Ran, Sandbox};

#[test]
fn the_starter_runs_and_parity_reports_an_assertion_that_was_removed() {
    let sandbox = Sandbox::new(&[]);
    let tools = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../.bench/tools");
    let bench = |line: &str| {
        Ran::from(
            sandbox
                .program(line)
                .env("TIMETRIAL_TOOLS_DIR", &tools)
                .env("BENCH_SUITES", "mine/suites")
                .output()
                .unwrap(),
        )
    };
    bench("init mine").exits(0);
    bench("init mine").exits(1).says("nothing was written");
    bench("doctor --install").exits(0).says("2 tests, as in the manifest");
    bench("parity --out sound").exits(0).says("noticed");

    let spec = "mine/suites/playwright/tests/counter.spec.ts";
    sandbox.write(spec, sandbox.read(spec).replace("await expect(page.getByTestId('count')).toHaveText('2');", ""));
    bench("parity --out weak").exits(1).says("playwright passes counter/counts-clicks with the fault counts-twice");
    assert_eq!(sandbox.json("weak/parity.json")["checks"][0]["outcome"], "missed");

    sandbox.write(spec, sandbox.read(spec).replace("'counts clicks'", "'counts klicks'"));
    bench("doctor")
        .exits(1)
        .says("has no test `counts clicks` for counter/counts-clicks; did you mean `counts klicks`?");
}

#[test]
fn a_test_that_fails_anyway_proves_no_parity() {
    let sandbox = Sandbox::new(&[("broken", "report loads=always")]);
    sandbox.edit_manifest(|manifest| {
        manifest["faults"] = serde_json::json!({ "blank": { "test": "home/loads", "description": "" } })
    });
    sandbox.bench("parity").exits(1).says("the test does not pass without the fault: always");
}

#[test]
fn every_bundled_suite_has_the_tests_of_the_manifest() {
    let sandbox = Sandbox::new(&[]);
    std::fs::remove_dir_all(sandbox.path("suites")).unwrap();
    for (platform, suites) in [("web", 3), ("android", 4)] {
        let printed = sandbox.bench(&format!("doctor --platform {platform}")).stdout;
        assert!(
            printed.matches("8 tests, as in the manifest").count() >= suites && !printed.contains("parity breach"),
            "{printed}"
        );
    }
}
