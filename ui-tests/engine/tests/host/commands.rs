//! The command line.

use timetrial::files;

use crate::app::App;

#[test]
fn screenshot_saves_one_picture() {
    let app = App::new("<script>setTimeout(() => document.body.append('late'), 400)</script>");
    assert_eq!(app.program("screenshot app --out out/a.png").says(&["all one colour"]).code, Some(1));
    app.program("screenshot app --out out/a.png --width 300 --height 200 --scale 2 --wait 400").passes();
    assert_eq!((app.picture("a.png").dimensions(), files::list(&app.out(""), &[]).unwrap().len()), ((600, 400), 1));
}

#[test]
fn mistakes_are_named() {
    let app = App::new("")
        .file("empty/a.test.ts", "export default { run() {} }")
        .file("none.test.ts", "")
        .file("typo.test.ts", "export default { run() {}, viewPort: {} }");
    let mistakes = [
        ("test app a.ts --out out", 2, "must end in .test.ts"),
        ("test app a.test.ts", 2, "--out"),
        ("test app a.test.ts --out out", 1, "there is no script a.test.ts"),
        ("test nowhere a.test.ts --out out", 1, "nowhere: is not a folder"),
        ("test app/empty a.test.ts --out out", 1, "has no index.html"),
        ("test app none.test.ts --out out", 1, "export default defineTest"),
        ("test app typo.test.ts --out out", 1, "unknown key \"viewPort\""),
        ("test app none.test.ts --out app/index.html", 1, "cannot create"),
        ("screenshot app --out a.jpg", 2, ".png"),
        ("run --suite app/empty", 2, "has no script"),
        #[cfg(not(feature = "gpu"))]
        ("screenshot app --out a.png --adapter gpu", 1, "--features gpu"),
    ];
    for (args, code, message) in mistakes {
        assert_eq!(app.program(args).says(&[message]).code, Some(code), "{args}");
    }
}

#[test]
fn runs_give_cold_and_warm_figures() {
    let app = App::new("<p>page</p>").env("TMPDIR", env!("CARGO_TARGET_TMPDIR"));
    app.define("a.test.ts", "run: (ui) => ui.expectText('page')");
    app.program("run --suite app --out out --runs 2").passes().says(&["Cold", "Warm median", "app::a"]);
    let read = |name: &str| files::read_json::<serde_json::Value>(&app.out("app/a").join(name)).unwrap();
    assert_eq!(read("timings.json")["warmMs"].as_array().unwrap().len(), 2);
    assert_eq!(
        (&read("cold/report.json")["moduleCache"]["hits"], &read("warm-2/report.json")["moduleCache"]["misses"]),
        (&0.into(), &0.into())
    );
}

#[test]
fn the_bundled_suite_is_listed_without_writing_anything() {
    let empty = tempfile::tempdir().unwrap();
    let output = App::new("").command("run --list gallery").current_dir(&empty).output().unwrap();
    let listed = String::from_utf8(output.stdout).unwrap();
    assert!(
        listed.contains("react_gallery::animation_lab: test") && listed.contains("solid_gallery::window_resize: test"),
        "{listed}"
    );
    assert_eq!(std::fs::read_dir(&empty).unwrap().count(), 0);
}

#[test]
fn types_and_completions_are_printed() {
    App::new("").program("types").passes().says(&["declare module \"@timetrial/test\"", "defineArguiTest"]);
    App::new("").program("completions bash").passes().says(&["--render-frames"]);
}
