//! A stored run of format version 1 still opens, and gives the same reports.

use std::path::Path;

use crate::sandbox::Sandbox;

impl Sandbox {
    /// A sandbox whose latest run is the fixture: a scripted run of the real CLI, with its paths shortened and the
    /// CLI's own prompts taken out of the transcripts.
    pub fn with_stored_run() -> Self {
        let sandbox = Self::new();
        let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1");
        timetrial::files::copy_tree(&fixture, &sandbox.path("base/results"), &[]).unwrap();
        sandbox
    }
}

#[test]
fn a_stored_run_gives_its_reports_again() {
    let sandbox = Sandbox::with_stored_run();
    sandbox.run("report").exits(0);
    insta::assert_snapshot!("report_md", sandbox.read("base/results/report.md"));
    insta::assert_snapshot!("report_json", sandbox.read("base/results/report.json"));
    let stored = sandbox.result("shop/scorecard.json");
    sandbox.run("analyze").exits(0);
    let again = sandbox.result("shop/scorecard.json");
    stored.as_object().unwrap().iter().for_each(|(field, value)| assert_eq!(&again[field], value, "{field}"));
}

#[test]
fn the_page_is_self_contained_and_outside_text_stays_text() {
    let sandbox = Sandbox::with_stored_run();
    sandbox.replace("base/results/shop/scorecard.json", "Unknown skill", "<script>`alert`</script> [a](b)");
    sandbox.run("report").exits(0);
    let (page, markdown) = (sandbox.read("base/results/report.html"), sandbox.read("base/results/report.md"));
    assert!(page.contains("Timeline") && page.contains("Write emails/receipt.ts (subagent)"));
    assert!(page.contains("&lt;script&gt;") && !page.contains("<script") && !page.contains("src="));
    assert!(markdown.contains(r"&lt;script>`alert`&lt;/script> \[a\](b)"), "{markdown}");
}

#[test]
fn a_newer_format_is_refused() {
    let sandbox = Sandbox::with_stored_run();
    sandbox.replace("base/results/run-manifest.json", "\"version\": 1", "\"version\": 2");
    sandbox.run("report").exits(1).says("version 2 is newer");
}
