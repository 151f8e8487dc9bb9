//! A user's suite and a run's folder as release 75f5ae6 left them. The fixture never changes.

use std::path::Path;

use timetrial::files;

use crate::sandbox::Sandbox;

fn project() -> Sandbox {
    let sandbox = Sandbox::new(&[]);
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/release-75f5ae6");
    files::copy_tree(&fixture, &sandbox.path(""), &[]).unwrap();
    sandbox
}

#[test]
fn every_command_that_reads_a_run_opens_its_folder() {
    let sandbox = project();
    let (results, samples) = (sandbox.read("out/bench-results.json"), sandbox.read("out/samples.csv"));
    for line in ["summary out", "report out", "export junit out", "export baseline out", "merge merged out"] {
        sandbox.bench(line).exits(0);
    }
    sandbox.bench("compare out merged --max-regression 10000").exits(0).says("mine");
    assert_eq!(sandbox.read("out/bench-results.json"), results);
    assert_eq!(sandbox.json("out/summary.json")["frameworks"][0]["samplesMs"], serde_json::json!([3, 1.7]));
    let exported = sandbox.bench("export csv out").exits(0).stdout;
    assert_eq!(exported.lines().count(), samples.lines().count());
    assert!(exported.lines().zip(samples.lines()).all(|(now, then)| now.starts_with(then)), "{exported}");
}

#[test]
fn its_manifest_runs_unchanged_and_its_folder_is_set_aside_whole() {
    let sandbox = project();
    let before = files::digest(&sandbox.path("out"), &[]).unwrap();
    sandbox.bench("run saves --platform web --frameworks mine --runs 2 --timeout 300 --out out").exits(0);
    let mine = &sandbox.json("out/bench-results.json")["frameworks"][0];
    assert_eq!((&mine["version"], &mine["stats"]["passRate"]), (&"1.2.3".into(), &1.0.into()), "{mine}");
    assert!(!sandbox.path("suites/mine/prepared").exists());
    let earlier = sandbox.path("out/earlier").read_dir().unwrap().next().unwrap().unwrap().path();
    assert_eq!(files::digest(&earlier, &[files::Output::RECORD]).unwrap(), before);
}
