//! What a suite's run writes, and what it leaves alone.

use timetrial::files;

use crate::app::App;

fn shop() -> App {
    let app = App::new("<p>page</p>").file("tests/unit.test.ts", "import { test } from 'vitest';");
    let app = app.file("tests/globals.test.ts", "import './cart';\n\ndescribe.each([1])('cart', () => {});");
    app.define("cart.ui.ts", "async run(ui) { await ui.expectText('page'); await ui.screenshot('a.png'); }");
    app
}

fn read(app: &App, name: &str) -> String {
    files::read_text(&app.top.join(name)).unwrap()
}

#[test]
fn a_source_folder_with_a_scripts_name_is_left_as_it_is() {
    let app = shop().file("cart/cart.ts", "mine").file("../index.html", "mine");
    for _ in 0..2 {
        app.program("run --suite app --out .").passes().says(&["1 passed", "index.html is not written"]);
    }
    assert_eq!([read(&app, "app/cart/cart.ts"), read(&app, "index.html")], ["mine"; 2]);
}

#[test]
fn a_file_of_the_users_is_refused_by_name_and_kept() {
    for name in ["report.html", "a.png"] {
        let app = shop().file(&format!("../out/{name}"), "mine");
        assert_eq!(app.program("test app tests/cart.ui.ts --out out").says(&[name]).code, Some(1));
        assert_eq!(read(&app, &format!("out/{name}")), "mine");
    }
}

#[test]
fn results_of_the_first_release_are_replaced() {
    let mut report: serde_json::Value = serde_json::from_str(include_str!("../fixtures/report-v1.json")).unwrap();
    report["artifacts"] = serde_json::json!(["a.png", "old.png"]);
    let mut app = shop().file("../out/app/cart/notes.md", "mine").file("../out/app/cart/timings.json", "{}");
    for run in ["", "cold/", "warm-1/"] {
        app = app.file(&format!("../out/app/cart/{run}report.json"), report.to_string());
        for name in ["report.html", "trace.json", "output.log", "a.png", "old.png"] {
            app = app.file(&format!("../out/app/cart/{run}{name}"), "old");
        }
    }
    app.program("run --suite app --out out").passes();
    let left = files::list(&app.out("app/cart"), &[files::Output::RECORD]).unwrap();
    assert_eq!(
        left,
        ["a.png", "notes.md", "output.log", "report.html", "report.json", "trace.json"].map(std::path::PathBuf::from)
    );
}

#[test]
fn the_index_and_junit_have_failures_first_and_all_parts_of_a_nextest_run() {
    let app = shop().env("NEXTEST_RUN_ID", "one");
    app.define("pay.ui.ts", "async run(ui) { await ui.wait(1); await ui.expectText('<paid>\\u001b'); }");
    app.program("run --suite app --out out --exact app::cart").passes();
    assert_eq!(app.program("run --suite app --out out --exact app::pay").code, Some(1));

    let index = read(&app, "out/index.html");
    let places = [
        "1 of 2 scripts",
        "./app/pay/report.html",
        "At step 2. expectText &lt;paid&gt;",
        "data:image/png",
        "./app/cart/report.html",
    ];
    assert!(places.map(|part| index.find(part).unwrap()).is_sorted());
    let page = read(&app, "out/app/pay/report.html");
    assert!(
        ["Failed at step 2. expectText", "<pre", "<img", "Wall time"].map(|part| page.find(part).unwrap()).is_sorted()
    );

    let cases = |app: &App| {
        let xml = read(app, "out/junit.xml");
        let junit = roxmltree::Document::parse(&xml).unwrap();
        let cases = junit.descendants().filter(|node| node.has_tag_name("testcase"));
        let describe = |case: roxmltree::Node| {
            let failure = case.first_element_child().and_then(|failure| failure.text());
            (case.attribute("name").unwrap().to_owned(), failure.is_some_and(|text| text.contains("<paid>")))
        };
        cases.map(describe).collect::<Vec<_>>()
    };
    assert_eq!(cases(&app), [("cart".to_owned(), false), ("pay".to_owned(), true)]);
    let app = app.env("NEXTEST_RUN_ID", "two");
    app.program("run --suite app --out out --exact app::cart").passes();
    assert_eq!(cases(&app), [("cart".to_owned(), false)]);
}

#[test]
fn flags_and_their_variables_come_before_arguis() {
    let app = App::new("").env("ARGUI_FRAME_BUDGET_MS", 8).env("UI_FRAME_BUDGET_MS", 4);
    assert_eq!(app.run("").passes().report["frameSummary"]["budgetMs"], 4.0);
    assert_eq!(app.run_with("--frame-budget-ms 2", "").report["frameSummary"]["budgetMs"], 2.0);
    app.run_with("--timeout 200ms", "for (;;);").fails(&["timed out after 200 ms"]);
    assert_eq!(app.run_with("--timeout 300", "").says(&["unit"]).code, Some(2));
}
