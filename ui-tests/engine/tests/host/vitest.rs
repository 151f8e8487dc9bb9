//! `timetrial-ui vitest`, on `ui-tests/vitest-project` and on small projects with its packages.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::LazyLock;

use serde_json::Value;
use timetrial::project::Project;
use timetrial::{files, tools};

use crate::app::{App, Run};

const JSDOM: &str = "export default { test: { environment: 'jsdom', globals: true } };";

fn own_project() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../vitest-project")
}

static PACKAGES: LazyLock<PathBuf> = LazyLock::new(|| {
    let tools = Project::of_test().unwrap().tools();
    tools.install(&tools.node().unwrap(), "vitest-project", &own_project()).unwrap().join("node_modules")
});

fn empty() -> App {
    let app = App::new("");
    files::remove(&app.top.join("app/index.html")).unwrap();
    std::os::unix::fs::symlink(&*PACKAGES, app.top.join("app/node_modules")).unwrap();
    app
}

fn small(config: &str) -> App {
    let manifest = r#"{ "type": "module", "devDependencies": { "vitest": "*" } }"#;
    empty().file("package.json", manifest).file("vitest.config.js", config)
}

fn copy_of_own_project() -> App {
    let names = files::list(&own_project(), &["node_modules", ".bench"]).unwrap();
    let copy =
        |app: App, name: &PathBuf| app.file(name.to_str().unwrap(), files::read(&own_project().join(name)).unwrap());
    names.iter().fold(empty(), copy)
}

#[track_caller]
fn vitest(app: &App, options: &str, code: i32) -> Run {
    let run = app.program(&format!("vitest app --out out {options}"));
    assert_eq!(run.code, Some(code), "{}", run.output);
    Run { report: files::read_json(&app.out("results.json")).unwrap_or_default(), ..run }
}

fn each<'a>(run: &'a Run, list: &str) -> Vec<&'a Value> {
    run.list("/files").iter().flat_map(|file| file[list].as_array().unwrap()).collect()
}

fn name(test: &Value) -> &str {
    test["names"].as_array().unwrap().last().map_or("", |name| name.as_str().unwrap())
}

fn with_status<'a>(run: &'a Run, status: &str) -> Vec<&'a str> {
    each(run, "tests").into_iter().filter(|test| test["status"] == status).map(name).collect()
}

/// Both runners agree, and on the verdict that each test's name asks for.
#[track_caller]
fn check_verdicts(run: &Run, at_least: usize) {
    let tests = each(run, "tests");
    assert!(tests.len() >= at_least, "{}", run.output);
    assert_eq!(run.report["verification"]["agreeing"], tests.len(), "{}", run.output);
    assert!(run.list("/verification/differences").is_empty(), "{}", run.output);
    for test in tests {
        let expected: &[&str] = match name(test).split_once(':') {
            Some(("must fail", _)) => &["failed"],
            Some(("skipped", _)) => &["skipped", "todo"],
            _ => &["passed"],
        };
        assert!(expected.contains(&test["status"].as_str().unwrap()), "{test}\n{}", run.output);
    }
}

#[test]
fn every_verdict_is_the_one_that_vitest_gives() {
    let app = copy_of_own_project();
    let run = vitest(&app, "--verify --fallback", 1).says(&["Ignored options: slowTestThreshold"]);
    check_verdicts(&run, 55);
    assert_eq!(each(&run, "suites").into_iter().map(name).collect::<Vec<_>>(), ["broken-hook", ""]);
    assert_eq!(each(&run, "unhandled").len(), 3);
    let in_vitest: Vec<_> = run.list("/files").iter().filter(|file| file["runner"] == "vitest").collect();
    assert_eq!(in_vitest.len(), 1, "{}", run.output);
    assert_eq!(in_vitest[0]["needsNode"], "node:child_process.execFileSync");

    let junit = files::read_text(&app.out("junit.xml")).unwrap();
    roxmltree::Document::parse(&junit).unwrap();
    assert!(junit.contains(r#"<testcase classname="dom/api.test.ts" name="suites &gt; has each: 2""#), "{junit}");
    let page = files::read_text(&app.out("index.html")).unwrap();
    for part in ["+     2,", "toEqual({ size: [1, 3] })", "Accept the terms first", "data:image/png", "&lt;b&gt;no"] {
        assert!(page.contains(part), "the page lacks {part}");
    }
}

#[test]
fn browser_mode_gives_the_verdicts_of_chromium() {
    let app = copy_of_own_project().env("TIMETRIAL_CHROMIUM", tools::chromium().unwrap().display());
    check_verdicts(&vitest(&app, "--verify --config vitest.browser.config.ts", 1), 9);
}

#[test]
fn layout_is_real_waiting_is_free_and_a_test_can_take_a_picture() {
    let test = "
        import { ui } from '@timetrial/test';
        import './box.css';
        it('measures', async () => {
          document.body.innerHTML = '<div class=box></div>';
          expect(document.body.firstChild.getBoundingClientRect()).toMatchObject({ x: 8, width: 30, height: 20 });
          await ui.screenshot('box.png');
        });
        it('waits for an hour', () => new Promise((done) => setTimeout(done, 3_600_000)), 3_700_000);";
    let app =
        small(JSDOM).file("a.test.js", test).file("box.css", ".box { width: 30px; height: 20px; background: #f00 }");
    assert_eq!(with_status(&vitest(&app, "--css", 0), "passed").len(), 2);
    assert_eq!(app.picture("pictures/a.test.js/box.png").get_pixel(10, 10).0, [255, 0, 0, 255]);
}

#[test]
fn nothing_passes_that_did_not_run_to_its_end() {
    let caught = "import net from 'node:net'; it('hides it', () => { try { net.createServer(); } catch {} });";
    let app = small(JSDOM)
        .file("loop.test.js", "it('loops', () => { for (;;) try { for (;;); } catch {} }); it('is next', () => {});")
        .file("stuck.test.js", "await new Promise(() => {}); it('is never found', () => {});")
        .file("caught.test.js", caught)
        .file("escapes.test.js", "it('escapes', () => void Promise.reject(new Error('lost')));");
    vitest(&app, "escapes", 1).says(&["1 passed (1)", "Unhandled Errors 1", "lost"]);
    let run = vitest(&app, "stuck caught", 1).says(&["cannot happen", "node:net.createServer needs real Node"]);
    assert!(with_status(&run, "passed").is_empty());
    let run = vitest(&app, "loop --wall-limit 5", 1).says(&["still running after 5 s"]);
    assert!(with_status(&run, "passed").is_empty());
    vitest(&app, "no-such-file", 1).says(&["No test files found"]);
    files::remove(&app.top.join("app/node_modules")).unwrap();
    vitest(&app, "", 1).says(&["Vitest is not installed"]);
}

#[test]
fn verify_names_a_test_whose_verdict_differs() {
    let test = "it('has a width', () => expect(document.body.offsetWidth).toBeGreaterThan(0));";
    vitest(&small(JSDOM).file("a.test.js", test), "--verify", 1)
        .says(&["DIFF  a.test.js > has a width", "here: passed; in Vitest: failed"]);
}

#[test]
fn options_choose_tests_and_update_snapshots() {
    let app = small("export default {};")
        .file("a.test.js", "it('one', () => expect(document.title).toMatchSnapshot()); it('two', () => {});")
        .file("b.test.js", "it('three', () => expect([3]).toMatchInlineSnapshot());");
    let own = "-- --globals --environment jsdom --slowTestThreshold 9";
    let shards = ["1/2", "2/2"].map(|shard| vitest(&app, &format!("--shard {shard} -t one|three {own}"), 0));
    let mut passed = shards.each_ref().map(|run| with_status(run, "passed"));
    passed.sort();
    assert_eq!(passed, [["one"], ["three"]]);
    assert!(files::read_text(&app.top.join("app/b.test.js")).unwrap().contains("toMatchInlineSnapshot(`"));

    let snapshot = app.top.join("app/__snapshots__/a.test.js.snap");
    let written = files::read_text(&snapshot).unwrap();
    assert_eq!(
        written,
        "// Vitest Snapshot v1, https://vitest.dev/guide/snapshot.html\n\nexports[`one 1`] = `\"\"`;\n"
    );
    files::write(&snapshot, written.replace("\"\"", "\"old\"")).unwrap();
    vitest(&app, own, 1).says(&["Snapshots  1 failed", "Ignored options: slowTestThreshold"]);
    app.program(&format!("vitest run app --out out --update {own}")).passes().says(&["1 updated"]);
    assert_eq!(files::read_text(&snapshot).unwrap(), written);
}

#[test]
fn coverage_adds_up_the_files_and_counts_lines_as_they_were_written() {
    let sign = "type Sign = string;\n\nexport function sign(n: number): Sign {\n  if (n < 0)\n    return '-';\n  return '+';\n}\n";
    let test = "import { sign } from './src/sign'; it('is positive', () => expect(sign(1)).toBe('+'));";
    let app = small("export default { test: { globals: true, coverage: { include: ['src'] } } };")
        .file("src/sign.ts", sign)
        .file("src/unused.ts", "export const unused = 1;")
        .file("a.test.js", test)
        .file("b.test.js", test);
    vitest(&app, "--coverage", 0).says(&["sign.ts"]);
    let lcov = files::read_text(&app.out("coverage/lcov.info")).unwrap();
    let lines: Vec<&str> = lcov.lines().filter(|line| line.starts_with("SF:") || line.starts_with("DA:")).collect();
    assert_eq!(lines, ["SF:src/sign.ts", "DA:4,2", "DA:5,0", "DA:6,2", "SF:src/unused.ts", "DA:1,0"]);
    let json: Value = files::read_json(&app.out("coverage/coverage-final.json")).unwrap();
    assert_eq!(json.as_object().unwrap().len(), 2);
}

#[test]
fn watch_runs_only_the_files_that_a_change_affects() {
    let app = small(JSDOM)
        .file("price.js", "export default 1;")
        .file("a.test.js", "import price from './price'; it('costs one', () => expect(price).toBe(1));")
        .file("b.test.js", "it('is apart', () => {});");
    let (reader, writer) = std::io::pipe().unwrap();
    let mut command = app.command("vitest app --out out --watch");
    let mut child = command.stdin(Stdio::null()).stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
    drop(command);
    let mut lines = BufReader::new(reader).lines().map(Result::unwrap);
    let mut next_run = || lines.by_ref().take_while(|line| !line.contains("watching")).collect::<Vec<_>>().join("\n");
    let first = next_run();
    files::write(&app.top.join("app/price.js"), "export default 22;").unwrap();
    let second = next_run();
    // SAFETY: the child has not been waited for, so the id is still its own.
    unsafe { libc::kill(child.id() as i32, libc::SIGINT) };
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(first.contains("2 passed (2)"), "{first}");
    assert!(second.contains("expected 22 to be 1") && !second.contains("b.test.js"), "{second}");
}

#[test]
fn each_file_of_a_suite_is_a_trial() {
    let app = small(JSDOM)
        .file("src/good.test.js", "it('holds', () => expect(1).toBe(1));")
        .file("src/bad.test.js", "it('breaks', () => expect(1).toBe(2));");
    app.program("run --suite app --list").passes().says(&["app::vitest::src::good_test_js: test"]);
    assert!(!app.top.join(".bench/suites").exists(), "listing started the service");
    app.program("run --suite app").says(&["1 passed; 1 failed", "expected 1 to be 2"]);
}
