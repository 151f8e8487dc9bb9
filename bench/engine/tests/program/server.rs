//! An app that is a server.

use std::net::TcpListener;

use crate::sandbox::{Ran, Sandbox};

const SERVE: [&str; 4] = ["--serve", "node server.mjs {port}", "--url", "http://127.0.0.1:{port}"];

/// A command that fails unless the app answers a path with this text.
fn get(path: &str, answer: &str) -> String {
    format!(
        "node -e 'fetch(process.env.BENCH_APP_URL + \"{path}\").then(async (r) => process.exit(r.ok && await r.text() === \"{answer}\" ? 0 : 1))'"
    )
}

fn race(sandbox: &Sandbox, options: &str, arguments: &[&str]) -> Ran {
    sandbox.race(options, &[&SERVE, arguments].concat())
}

#[test]
fn a_server_is_awaited_reset_before_each_repetition_and_counted_apart() {
    let sandbox = Sandbox::bare();
    let suite = format!("mine={} && {}", get("/visit", "1"), get("/work", "1"));
    race(&sandbox, "--runs 2 --fail-on-test-failure", &[&suite]).exits(1).says("tests failed in mine");

    let arguments = [&suite, "--reset", &get("/reset", "0"), "--build", "echo once >> built"];
    race(&sandbox, "--runs 2 --fail-on-test-failure", &arguments).exits(0);
    assert_eq!(sandbox.read("built"), "once\n");
    let server = &sandbox.result("mine")["reps"][1]["resources"]["server"];
    assert!(server["cpuSeconds"].as_f64().unwrap() >= 0.25 && server["rssPeakBytes"].as_u64() > Some(0), "{server}");
    assert!(sandbox.json("out/bench-results.json")["app"].get("sha256").is_none());
}

#[test]
fn a_server_that_dies_fails_the_run_by_name_and_the_run_can_be_resumed() {
    let sandbox = Sandbox::bare();
    let suite = format!("mine=[ -e fixed ] || {}", get("/crash", ""));
    race(&sandbox, "--runs 2", &[&suite]).exits(1).says("the app's server died").says("exited with code 7");
    assert!(sandbox.result("mine").get("partial").is_none());
    sandbox.write("fixed", "");
    sandbox.bench("run --resume out").exits(0).says("rep 2");
}

#[test]
fn a_server_that_is_not_ours_or_never_ready_is_refused() {
    let sandbox = Sandbox::bare();
    let squatter = TcpListener::bind("127.0.0.1:0").unwrap();
    let taken = format!("a=true --serve true --url http://{}", squatter.local_addr().unwrap());
    sandbox.race(&taken, &[]).exits(1).says("something already answers");

    let options = "a=true --url http://127.0.0.1:{port} --ready-timeout 1s";
    sandbox.race(options, &["--serve", "sleep 300"]).exits(1).says("the app's server is not ready");
    sandbox.race(options, &["--serve", "echo no database; exit 1"]).exits(1).says("did not start").says("no database");
    race(&sandbox, "a=true", &["--reset", "echo no table; exit 1"]).exits(1).says("reset failed").says("no table");
    race(&sandbox, "a=true --build false", &[]).exits(1).says("the app's build failed");
}
