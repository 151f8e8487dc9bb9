//! Ctrl-C leaves a report and no process.

use std::process::Stdio;

use serde_json::json;

use crate::sandbox::{Sandbox, app, each, project, signal, wait_until, write};

/// Runs until `pids` holds a line, interrupts, and checks that those processes are gone.
fn interrupt(sandbox: &Sandbox, stage: &str) {
    let mut program = sandbox.command("run --jobs 1").stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    wait_until("the work has begun", || {
        std::fs::read_to_string(sandbox.path("pids")).is_ok_and(|pids| pids.ends_with('\n'))
    });
    let pids = sandbox.read("pids");
    assert!(pids.split_whitespace().all(|pid| signal(pid, "0")));
    assert!(signal(&program.id().to_string(), "INT"));
    assert_eq!(program.wait().unwrap().code(), Some(130));
    assert!(!pids.split_whitespace().any(|pid| signal(pid, "0")));
    let abort = sandbox.events().0.pop().unwrap();
    assert_eq!(
        (&abort["event"], &abort["data"]),
        (&json!("abort"), &json!({ "failedStage": stage, "exitCode": 130, "slug": "first" }))
    );
}

#[test]
fn during_a_session() {
    let sandbox = Sandbox::new();
    let hang = json!({ "bash": format!("sleep 1000 & echo $PPID $! > {}; wait", sandbox.path("pids").display()) });
    sandbox.projects(json!([project("first", &["auth"], &[write("auth.ts", ""), hang]), project("second", &[], &[])]));
    interrupt(&sandbox, "runner");
    assert_eq!(each(&sandbox.result("report.json")["projects"], "status"), json!(["INTERRUPTED", "NOT-SCORED"]));
    assert_eq!(sandbox.result("first/scorecard.json")["actualSkills"], json!(["auth"]));
}

#[test]
fn while_a_dev_server_keeps_a_request_waiting() {
    let sandbox = Sandbox::new();
    let note_pids =
        format!("require('fs').writeFileSync({:?}, `${{process.pid}} ${{process.ppid}}\\n`)", sandbox.path("pids"));
    let server = format!("require('http').createServer(() => {note_pids}).listen(process.env.PORT, '127.0.0.1')");
    sandbox.projects(json!([app("first", &["auth"], &server)]));
    interrupt(&sandbox, "verify");
    let row = &sandbox.result("report.json")["projects"][0];
    assert_eq!((&row["status"], row.get("devServer")), (&json!("SKILL-OK"), None));
}
