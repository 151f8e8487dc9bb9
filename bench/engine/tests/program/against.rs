//! `--against`, in a repository whose app says how long its suite takes.

use std::process::Command;

use crate::sandbox::{Ran, Sandbox, signal, wait_for};

const SUITE: &str = "e2e=sh node_modules/runner/run.sh";
const BUILD: [&str; 2] = ["--build", "cp delay.txt built.txt"];

fn git(sandbox: &Sandbox, line: &str) -> String {
    let mut git: Command =
        sandbox.command("git", "-c user.name=test -c user.email=test@example.com -c commit.gpgsign=false");
    Ran::from(git.args(line.split_whitespace()).output().unwrap()).exits(0).stdout
}

fn repository() -> Sandbox {
    let sandbox = Sandbox::bare();
    sandbox.write("delay.txt", "0.2");
    sandbox.write(".gitignore", "node_modules\nout\ntmp\nbuilt.txt\n");
    sandbox.write("node_modules/runner/run.sh", r#"touch "$TMPDIR/running"; sleep "$(cat built.txt)""#);
    for line in ["init -q -b main", "add .", "commit -q -m first"] {
        git(&sandbox, line);
    }
    sandbox
}

fn checkouts(sandbox: &Sandbox) -> usize {
    let names = sandbox.path("tmp").read_dir().unwrap().map(|entry| entry.unwrap().file_name());
    names.filter(|name| name.to_string_lossy().contains("against")).count()
}

#[test]
fn no_change_passes_a_slowdown_fails_and_the_checkout_is_untouched() {
    let sandbox = repository();
    let race = || sandbox.race("--against main --max-regression 50", &[SUITE, BUILD[0], BUILD[1]]);
    race().exits(0);

    sandbox.write("delay.txt", "1");
    let state =
        || (git(&sandbox, "status --porcelain"), timetrial::files::digest(&sandbox.path(".git"), &["index"]).unwrap());
    let before = state();
    race().exits(1).says("e2e");
    assert_eq!(sandbox.json("out/comparison.json")["verdict"], "regression");
    assert_eq!((state(), sandbox.read("delay.txt").as_str(), checkouts(&sandbox)), (before, "1", 0));

    let results = sandbox.json("out/bench-results.json");
    assert_eq!(results["revision"]["dirty"], true);
    assert_eq!(results["against"]["commit"], git(&sandbox, "rev-parse HEAD").trim());
    let rounds = results["method"]["rounds"].as_array().unwrap();
    assert!(rounds.len() == 5 && rounds.iter().all(|round| round.as_array().unwrap().len() == 2));
}

#[test]
fn every_way_out_removes_the_other_commit() {
    for name in ["INT", "KILL"] {
        let sandbox = repository();
        let mut race = sandbox.program("race --against HEAD --rounds 100 --out out");
        let mut child = race.arg(SUITE).args(BUILD).spawn().unwrap();
        wait_for("a repetition", || sandbox.path("tmp/running").exists());
        assert_eq!(checkouts(&sandbox), 1);
        assert!(signal(name, child.id()));
        child.wait().unwrap();
        wait_for("the checkout to go", || checkouts(&sandbox) == 0);
    }
    let sandbox = repository();
    sandbox.write("new.txt", "");
    sandbox.race("--against main", &[SUITE, "--build", "cat new.txt"]).exits(1).says("at main: the app's build failed");
    assert_eq!(checkouts(&sandbox), 0);
}

#[test]
fn what_cannot_be_compared_is_refused_at_once() {
    let sandbox = repository();
    sandbox.race("--against mian a=true", &[]).exits(2).says("did you mean `main`?");
    sandbox.race("--against main a=true --url http://127.0.0.1:{port}", &[]).exits(2).says("the same app");
    Sandbox::bare().race("--against main a=true", &[]).exits(2).says("needs a git repository");
}
