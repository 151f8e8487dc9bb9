//! `argent`.

use std::fs;

use serde_json::json;

use super::flags::Flags;
use super::screen::{Session, between, files_in};
use super::{Answer, State, daemon, fail, reject};

const SERVER: &str = "argent-tool-server";
const NO_GRPC: &str = "simulator-server exited with code 1 before becoming ready:\n\
    Error: emulator \"emulator-5554\" not found among running emulators";

pub fn run(args: &[&str]) -> Answer {
    match args {
        ["server", "start", rest @ ..] => {
            Flags::parse(rest, "--port= --host= --idle-timeout= --detach --force --no-auth")?.need("--detach")?;
            daemon::start(SERVER, "start");
            Ok("argent link argent://secret-token@127.0.0.1:3001\n".to_owned())
        }
        ["server", "stop"] => {
            if !State::has_quirk("argent's server stays") {
                daemon::stop(SERVER, "start");
            }
            Ok("tool-server stopped\n".to_owned())
        }
        // A bare name would be a saved flow.
        ["flow", "run", dir, rest @ ..] if dir.starts_with(['.', '/']) && !dir.contains("..") => {
            let flags = Flags::parse(
                rest,
                "--device= --platform= --update-baselines --output= --recursive --json --json-stream",
            )?;
            flags.need("--json")?;
            flows(dir, flags.need("--device")?)
        }
        _ => reject(args),
    }
}

fn flows(dir: &str, device: &str) -> Answer {
    if !daemon::is_running(SERVER, "start") {
        return fail(1, "the tool server was not prepared");
    }
    let launch = fs::read_to_string(format!("{dir}/fragments/launch.yaml")).unwrap();
    let session = Session { framework: "argent", device, app: between(&launch, "launch: \"", "\""), scheme: "" };
    session.begin()?;
    let mut flows = Vec::new();
    for path in files_in(dir, ".yaml") {
        let (name, flow) = (path.file_stem().unwrap().to_str().unwrap(), fs::read_to_string(&path).unwrap());
        let error = Session { scheme: between(&flow, "url: \"", "://"), ..session }.play(name)?;
        let error = error.or(State::has_quirk("no gRPC").then(|| NO_GRPC.to_owned()));
        let status = if error.is_some() { "fail" } else { "pass" };
        let steps = json!([
            {"index": 0, "kind": "launch", "flow": name, "status": "pass", "durationMs": 900},
            {"index": 1, "kind": "tap", "flow": name, "target": "id=welcome-next", "status": status, "reason": error, "durationMs": 300},
        ]);
        let report = json!({"flow": name, "ok": error.is_none(), "durationMs": 1200, "steps": steps});
        flows.push(json!({"path": path, "status": status, "report": report}));
    }
    Ok(json!({"ok": flows.iter().all(|flow| flow["status"] == "pass"), "total": flows.len(), "flows": flows})
        .to_string())
}
