//! A framework whose every process writes down the CPU time that it has used, by its own clock.

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::net::{UnixListener, UnixStream};
use std::process::{Command, ExitCode};

use serde_json::json;

use crate::sandbox::Sandbox;

pub const TESTS: [(&str, fn()); 1] = crate::tests![cpu_of_short_children_and_a_detached_daemon_is_within_5_percent];

fn cpu_seconds() -> f64 {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: `time` outlives the call.
    unsafe { libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, &mut time) };
    time.tv_sec as f64 + time.tv_nsec as f64 / 1e9
}

/// Burns until `seconds` are used since `since`, and writes down what was.
fn burn(since: f64, seconds: f64, rep: &str) {
    let mut truth = File::options().create(true).append(true).open(format!("{rep}/truth")).unwrap();
    while cpu_seconds() - since < seconds {}
    truth.write_all(format!("{}\n", cpu_seconds() - since).as_bytes()).unwrap();
}

pub fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().collect();
    match (arguments[1].as_str(), arguments[2].as_str()) {
        ("daemon", socket) => {
            // SAFETY: `setsid` takes nothing. macOS has the call, but no program of that name.
            unsafe { libc::setsid() };
            for mut client in UnixListener::bind(socket).unwrap().incoming().flatten() {
                let (since, mut rep) = (cpu_seconds(), String::new());
                client.read_to_string(&mut rep).unwrap();
                burn(since, 1.0, &rep);
            }
        }
        ("child", rep) => burn(0.0, 0.01, rep),
        (socket, rep) => {
            (0..50).for_each(|_| assert!(Command::new(&arguments[0]).args(["child", rep]).status().unwrap().success()));
            let mut daemon = UnixStream::connect(socket).unwrap();
            daemon.write_all(rep.as_bytes()).and_then(|()| daemon.shutdown(std::net::Shutdown::Write)).unwrap();
            daemon.read_to_end(&mut Vec::new()).unwrap();
            std::fs::write(
                format!("{rep}/junit.xml"),
                "<testsuite><testcase name='loads'/><testcase name='saves'/></testsuite>",
            )
            .unwrap();
            burn(0.0, 0.0, rep);
        }
    }
    ExitCode::SUCCESS
}

fn cpu_of_short_children_and_a_detached_daemon_is_within_5_percent() {
    let (sandbox, burner) = (Sandbox::new(&[("burner", "")]), std::env::current_exe().unwrap());
    sandbox.edit_manifest(|manifest| {
        let framework = &mut manifest["frameworks"]["burner"];
        framework["env"] = json!({ crate::ROLE: "burner" });
        framework["prepare"] =
            json!(["sh", "-c", r#"("$0" daemon socket &); until [ -S socket ]; do sleep 0.05; done"#, burner]);
        framework["run"] = json!([burner, "socket", "{rep}"]);
    });
    sandbox.bench("run --out out").exits(0);
    let results = sandbox.json("out/bench-results.json");
    for index in 0..3 {
        let lines = sandbox.read(&format!("out/artifacts/burner/rep-{}/truth", index + 1));
        let truth: f64 = lines.lines().map(|line| line.parse::<f64>().unwrap()).sum();
        let measured = results["frameworks"][0]["reps"][index]["resources"]["cpuSeconds"].as_f64().unwrap();
        eprintln!("measured {measured} CPU-s, of {truth:.3}");
        assert!(truth >= 1.5 && (measured / truth - 1.0).abs() < 0.05, "{measured} against {truth}");
    }
}
