//! The harness's browser, and those that frameworks launch.

use crate::sandbox::{Ran, Sandbox};

/// Defines `cdp METHOD PATH`, which prints the browser's answer.
const CDP: &str = r#"cdp() { node -e 'fetch(process.env.BENCH_CDP_URL + process.argv[2], { method: process.argv[1] }).then((r) => r.text()).then(console.log)' "$@"; }"#;

#[test]
fn a_tab_does_not_pass_to_the_next_framework() {
    let script = format!(
        r#"{CDP}
        if cdp GET /json/list | grep -q left-open; then report loads=seen saves; exit; fi
        cdp PUT "/json/new?$BENCH_APP_URL/left-open"
        until cdp GET /json/list | grep -q left-open; do sleep 0.1; done
        report "$@""#
    );
    let sandbox = Sandbox::new(&[("first", &script), ("second", &script)]);
    sandbox.bench("run --runs 1 --fail-on-test-failure").exits(0);
}

/// Runs a framework that kills the browser whenever the shell condition holds, and then fails.
fn with_deaths(condition: &str) -> (Sandbox, Ran) {
    let script = format!(
        r#"{CDP}
        if {condition}; then touch killed; kill -9 "$(cat ../../browser.pid)"; report loads=unreachable saves; else report "$@"; fi"#
    );
    let sandbox = Sandbox::new(&[("mine", &script)]);
    let (real, pid) = (timetrial::tools::chromium().unwrap(), sandbox.path("browser.pid"));
    let wrapper = format!(
        "#!/bin/sh\n[ \"$1\" = --version ] || echo $$ > '{}'\nexec '{}' \"$@\"\n",
        pid.display(),
        real.display()
    );
    sandbox.write("browser", wrapper);
    sandbox.command("chmod", "+x browser").status().unwrap();
    let ran = sandbox.program("run --out out").env("TIMETRIAL_CHROMIUM", sandbox.path("browser")).output().unwrap();
    (sandbox, ran.into())
}

#[test]
fn a_browser_that_dies_is_named_and_costs_the_framework_nothing() {
    let (sandbox, ran) = with_deaths(r#"[ "${rep##*/}" = rep-2 ] && [ ! -e killed ]"#);
    ran.exits(0).says("warning: the browser").says("starting a new one");
    assert_eq!(sandbox.result("mine")["stats"]["passRate"], 1.0);

    let (_, ran) = with_deaths(r#"[ "${rep##*/}" = rep-2 ]"#);
    ran.exits(1).says("for the second time");
}

#[test]
fn a_launched_browser_is_noticed_and_its_share_is_shown_apart() {
    let launches = r#""$BENCH_BROWSER" --headless --no-sandbox --disable-gpu --disable-background-networking \
        --host-resolver-rules='MAP * ~NOTFOUND' --user-data-dir="$rep/profile" --remote-debugging-port=0 about:blank &
        until [ -s "$rep/profile/DevToolsActivePort" ]; do sleep 0.1; done; sleep 1; report "$@""#;
    let sandbox = Sandbox::new(&[("launches", launches), ("attaches", r#"report "$@""#)]);
    sandbox.bench("run --runs 1 --out out").exits(0);
    let used = &sandbox.result("launches")["reps"][0]["resources"];
    let (share, whole) =
        (used["ownBrowser"]["cpuSeconds"].as_f64().unwrap(), used["host"]["cpuSeconds"].as_f64().unwrap());
    assert!(share > 0.0 && share <= whole + 0.05, "{used}");
    assert!(sandbox.result("attaches")["reps"][0]["resources"].get("ownBrowser").is_none());
}
