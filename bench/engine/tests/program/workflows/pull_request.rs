//! The pull request's workflow, in a shallow clone of a merge commit. A shell function stands in for `gh`.

use super::{Workflow, shell};
use crate::sandbox::{Ran, Sandbox};

const COMMIT: &str = "git add --all && git commit -qm";
const AUTHOR: &str = "git config user.name test && git config user.email test@example.com";

/// Races a pull request that changes the suite's script from `base` to `change`. Gives the step and its summary.
fn race(base: &str, change: &str, variables: &str) -> (Ran, String) {
    let sandbox = Sandbox::new(&[("a", base)]);
    sandbox.edit_manifest(|manifest| manifest["frameworks"]["a"]["browser"] = "own".into());
    sandbox.write(".gitignore", "tmp\n");
    let run =
        |dir: &str, script: &str, variables: &str| Ran::from(shell(&sandbox, dir, script, variables).output().unwrap());
    run(".", &format!("git init -q -b main && {AUTHOR} && {COMMIT} Base && git switch -qc change"), "").exits(0);
    sandbox.script("a", change);
    let merge = "git switch -q --detach main && git merge -q --no-ff -m Merge change";
    run(".", &format!("{COMMIT} Change && {merge} && git clone -q --depth 2 \"file://$PWD\" tmp/clone"), "").exits(0);

    let temp = sandbox.path("tmp").display().to_string();
    let variables = format!("RUNNER_TEMP={temp}\nGITHUB_STEP_SUMMARY={temp}/summary\n{variables}");
    let step = run("tmp/clone", &Workflow::read("pull-request.yml").script("Race"), &variables);
    assert_eq!(sandbox.read("tmp/comment.md"), sandbox.read("tmp/summary"));
    (step, sandbox.read("tmp/summary"))
}

#[test]
fn a_slowdown_fails_with_the_verdict_first() {
    let (step, summary) = race(r#"report "$@""#, r#"sleep 0.7; report "$@""#, "");
    step.exits(1);
    assert!(summary.starts_with("# Regression") && summary.contains("\n| a | "), "{summary}");
}

#[test]
fn the_summary_says_passed_only_if_the_step_did() {
    let (slow, rounds) = (r#"sleep 0.3; report "$@""#, "BENCH_ROUNDS=3");
    let (step, summary) = race(slow, r#"report "$@""#, rounds);
    step.exits(0);
    assert!(summary.starts_with("# Passed"), "{summary}");

    let (step, summary) =
        race(slow, r#"case $rep in */rep-1) report loads saves=no ;; *) report "$@" ;; esac"#, rounds);
    step.exits(1);
    assert!(summary.starts_with("# Failed: a test") && summary.contains("\n## Passed"), "{summary}");

    let (step, summary) = race(slow, "true", "BENCH_FRAMEWORKS=unknown");
    step.exits(2);
    assert!(summary.starts_with("# Failed: nothing was compared"), "{summary}");
}

#[test]
fn a_later_push_edits_the_comment_of_the_first() {
    let gh = r#"gh() { case $* in *--jq*) printf %s "$OURS" ;; *) echo "$*" ;; esac; }"#;
    let script = format!("{gh}\n{}", Workflow::read("pull-request.yml").script("Comment"));
    for (ours, call) in
        [("", "POST repos/our/app/issues/7/comments "), ("42", "PATCH repos/our/app/issues/comments/42 ")]
    {
        let sandbox = Sandbox::bare();
        sandbox.write("comment.md", "# Passed\n");
        let variables = format!("OURS={ours}\nNUMBER=7\nGITHUB_REPOSITORY=our/app");
        Ran::from(shell(&sandbox, ".", &script, &variables).output().unwrap()).exits(0).says(call);
        let comment = sandbox.read("comment.md");
        assert!(comment.starts_with("# Passed\n") && comment.ends_with("<!-- timetrial-bench -->\n"), "{comment}");
    }
}
