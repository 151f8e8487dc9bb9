//! What a run does to files that are not its own, and where it cannot write.

use crate::sandbox::{PASS, Ran, Sandbox, signal, wait_for};

#[test]
fn files_of_the_user_in_the_output_folder_are_named_and_never_touched() {
    let sandbox = Sandbox::new(&[("mine", PASS)]);
    let in_the_way = ["report.md", "summary.json", "artifacts/mine/rep-1/notes.txt", "logs/app.log"];
    let beside = ["workers/worker.js", "parts/wheel.stl", "notes.md"];
    in_the_way.iter().chain(&beside).for_each(|name| sandbox.write(&format!("out/{name}"), "theirs"));
    let refused = sandbox.bench("run --runs 1 --out out").exits(1);
    for name in in_the_way {
        assert!(refused.stderr.contains(name), "{}", refused.stderr);
        assert_eq!(sandbox.read(&format!("out/{name}")), "theirs");
        std::fs::remove_file(sandbox.path("out").join(name)).unwrap();
    }

    sandbox.bench("run --runs 1 --out out").exits(0);
    sandbox.bench("run --runs 1 --out out").exits(0).says("moved the earlier run");
    assert_eq!(beside.map(|name| sandbox.read(&format!("out/{name}"))), ["theirs"; 3]);

    sandbox.write("docs/report.md", "theirs");
    sandbox.bench("report out --out docs").exits(1).says("report.md, which Timetrial did not write");
    sandbox.bench("merge docs out").exits(1).says("report.md, which Timetrial did not write");
    assert_eq!(sandbox.read("docs/report.md"), "theirs");
}

#[test]
fn a_run_without_a_record_of_its_files_is_still_recognised() {
    let sandbox = Sandbox::new(&[("mine", PASS)]);
    sandbox.bench("run --runs 1 --out out").exits(0);
    std::fs::remove_file(sandbox.path("out").join(timetrial::files::Output::RECORD)).unwrap();
    sandbox.bench("run --runs 1 --out out").exits(0).says("moved the earlier run");
    let earlier = sandbox.path("out/earlier").read_dir().unwrap().next().unwrap().unwrap().path();
    assert!(earlier.join("logs/mine.rep-1.log").is_file() && earlier.join("report.html").is_file());
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_on_stdout_is_an_error_and_a_closed_pipe_is_not() {
    let sandbox = Sandbox::new(&[("mine", PASS)]);
    for line in ["list", "schema results", "--help"] {
        let full = std::fs::File::create("/dev/full").unwrap();
        Ran::from(sandbox.program(line).stdout(full).output().unwrap())
            .exits(1)
            .says("cannot write to standard output");
        let closed = std::io::pipe().unwrap().1;
        Ran::from(sandbox.program(line).stdout(closed).output().unwrap()).exits(0);
    }
}

#[test]
fn runs_with_another_and_longer_tmpdir_wait_for_each_other_and_name_the_holder() {
    let sandbox =
        Sandbox::new(&[("mine", r#"touch ../../began; until [ -e ../../go ]; do sleep 0.1; done; report "$@""#)]);
    let long = sandbox.path(&"t".repeat(70));
    std::fs::create_dir(&long).unwrap();
    let first = sandbox.program("run --runs 1 --out one").spawn().unwrap();
    wait_for("the first run", || sandbox.path("began").exists());
    let stderr = std::fs::File::create(sandbox.path("stderr")).unwrap();
    let second = sandbox.program("run --runs 1 --out two").env("TMPDIR", long).stderr(stderr).spawn().unwrap();
    let holder = format!("waiting for another timed run: process {},", first.id());
    wait_for("the second run's notice", || sandbox.read("stderr").contains(&holder));
    assert!(!sandbox.path("two").exists());
    sandbox.write("go", "");
    for run in [first, second] {
        Ran::from(run.wait_with_output().unwrap()).exits(0);
    }
}

#[test]
fn the_usual_timing_lock_is_outside_tmpdir() {
    const LOCK: &str = "/tmp/timetrial-timing.lock";
    let sandbox = Sandbox::new(&[("mine", "sleep 300")]);
    let stderr = std::fs::File::create(sandbox.path("stderr")).unwrap();
    let mut run = sandbox.program("run").env_remove("TIMETRIAL_TIMING_LOCK").stderr(stderr).spawn().unwrap();
    let signature = format!("process {},", run.id());
    // A real run on this machine may hold it.
    wait_for("the run to hold the lock or wait for it", || {
        std::fs::read_to_string(LOCK).is_ok_and(|holder| holder.contains(&signature))
            || sandbox.read("stderr").contains(LOCK)
    });
    signal("TERM", run.id());
    assert_eq!(run.wait().unwrap().code(), Some(130));
}
