//! `warden`, and `bun test` with warden's preload.

use std::path::{Path, PathBuf};

use regex::Regex;
use serde_json::json;

use super::builders::make;
use super::flags::Flags;
use super::screen::{Session, titles};
use super::{Answer, Refusal, State, daemon, fail, reject, variable, world, write, xcrun};

const VERSION: &str = "0.14.0";
const HELPER: &str = "warden-simd";

/// Without a session, each parent process is an owner of its own.
fn owner() -> String {
    variable("WARDEN_SESSION_ID").unwrap_or_else(|_| std::os::unix::process::parent_id().to_string())
}

fn socket(udid: &str) -> Result<PathBuf, Refusal> {
    Ok(Path::new(&variable("WARDEN_HOME")?).join(format!("simd/{udid}.sock")))
}

pub fn run(args: &[&str]) -> Answer {
    match args {
        ["version", "--json"] => {
            Ok(json!({"channel": "dev", "version": VERSION, "sourceDir": world().join("warden")}).to_string())
        }
        ["claim", platform @ ("ios" | "android"), rest @ ..] => {
            Flags::parse(rest, "--ttl= --label= --headless --json")?.need("--json")?;
            claim(*platform == "ios")
        }
        ["heartbeat", id] if State::with(|state| state.leases.contains_key(*id)) => Ok(String::new()),
        ["release", "--mine"] => State::with(|state| {
            state.leases.retain(|_, (_, holder)| *holder != owner());
            Ok(String::new())
        }),
        ["release", id] if State::with(|state| state.leases.remove(*id).is_some()) => Ok(format!("released {id}\n")),
        ["ui", verb @ ("snapshot" | "close"), rest @ ..] => {
            ui(verb, Flags::parse(rest, "--udid= --claim --json")?.need("--udid")?)
        }
        ["app", "ensure", platform @ ("ios" | "android"), rest @ ..] => {
            let flags = Flags::parse(rest, "--project= --variant= --no-install --no-eas --no-build --json")?;
            let config = std::fs::read_to_string(Path::new(flags.need("--project")?).join("warden.config.ts")).unwrap();
            if !config.contains(&format!("{}: {{", flags.need("--variant")?)) || !flags.has("--no-install") {
                return reject(args);
            }
            let source = if flags.has("--no-eas") { "cache" } else { "eas" };
            eprintln!("[warden] {platform} fingerprint: f1a2");
            Ok(json!({"appPath": make(platform, &world().join("cache")), "hash": "f1a2", "source": source, "installed": false}).to_string())
        }
        _ => reject(args),
    }
}

fn claim(is_ios: bool) -> Answer {
    let udid = State::with(|state| {
        let is_usable = |state: &str| matches!(state, "Shutdown" | "Booted" | "device");
        let (udid, _) =
            state.devices.iter().find(|(_, device)| device.is_ios == is_ios && is_usable(&device.state)).unwrap();
        state.leases.insert("lease-1".to_owned(), (udid.clone(), owner()));
        udid.clone()
    });
    if State::has_quirk("claim hangs") {
        daemon::hang();
    }
    if is_ios {
        let _already_booted = xcrun::boot(&udid);
        let slim = variable("WARDEN_SLIM").ok().is_none_or(|slim| slim != "0");
        State::with(|state| state.devices.get_mut(&udid).unwrap().slim = slim);
    }
    Ok(json!({"leases": [{"leaseId": "lease-1", "udid": udid, "name": "warden-1"}], "udids": [udid], "reclaimed": []})
        .to_string())
}

fn ui(verb: &str, udid: &str) -> Answer {
    if !State::with(|state| state.leases.values().any(|lease| *lease == (udid.to_owned(), owner()))) {
        return reject(&["ui without the lease of", udid]);
    }
    if verb == "snapshot" {
        daemon::start(HELPER, udid);
        write(socket(udid)?, "");
    } else {
        daemon::stop(HELPER, udid);
        timetrial::files::remove(&socket(udid)?).unwrap();
    }
    Ok(json!({"ok": true}).to_string())
}

pub fn bun(args: &[&str]) -> Answer {
    let flags = match args {
        ["--version"] => return Ok("1.5.0\n".to_owned()),
        ["test", rest @ ..] => Flags::parse(rest, "--preload= --timeout= --retry= --test-name-pattern=")?,
        _ => return reject(args),
    };
    let package = flags.need("--preload")?.trim_end_matches("/preload");
    if !Path::new("node_modules").join(package).join("package.json").is_file() {
        return fail(1, "error: preload not found");
    }
    let (udid, out) = (variable("WARDEN_UDID")?, PathBuf::from(variable("WARDEN_E2E_OUT")?));
    if variable("WARDEN_VERSION")? != VERSION
        || daemon::is_running(HELPER, &udid) != variable("WARDEN_SIMD_SOCKET").is_ok()
    {
        return fail(2, "warden e2e: invalid environment");
    }
    let finds_helper = variable("WARDEN_HELPER_DIR").is_ok_and(|dir| Path::new(&dir).join(HELPER).is_file());
    if variable("WARDEN_PLATFORM")? == "ios" && !daemon::is_running(HELPER, &udid) && !finds_helper {
        return fail(1, "E_HELPER_MISSING: warden-simd not found");
    }
    let session = Session {
        framework: "warden",
        device: &udid,
        app: &variable("WARDEN_BUNDLE_ID")?,
        scheme: &variable("BENCH_SCHEME")?,
    };
    session.begin()?;
    let (pattern, mut lines) = (Regex::new(flags.get("--test-name-pattern").unwrap_or_default()).unwrap(), Vec::new());
    // Any other name is a filter, and matches no `.e2e.ts` file.
    for file in
        flags.words.iter().filter(|file| file.starts_with(['.', '/'])).map(|file| std::fs::canonicalize(file).unwrap())
    {
        for title in titles(&file).into_iter().filter(|title| pattern.is_match(title)) {
            let (error, dir) = (session.play(&title)?, out.join(lines.len().to_string()));
            let launch = json!({"type": "span", "ts": 1000, "op": "driver.app.launch", "ms": 600, "ok": true});
            let tap = json!({"type": "step-end", "ts": 1900, "kind": "locator", "label": "tap welcome-next", "status": "passed", "ms": 300});
            write(dir.join("trace.jsonl"), format!("{launch}\n{tap}\n"));
            let line = json!({
                "file": file, "title": [title], "status": if error.is_some() { "failed" } else { "passed" },
                "durationMs": 1000, "startedAt": 1000, "error": error.map(|message| json!({"message": message})),
                "artifacts": {"dir": dir, "files": ["trace.jsonl"]}, "device": udid,
            });
            lines.push(format!("{line}\n"));
        }
    }
    write(out.join("results.jsonl"), lines.concat());
    Ok(String::new())
}
