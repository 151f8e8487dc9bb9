use std::path::Path;

use tempfile::TempDir;
use timetrial::files;
use timetrial::project::Project;

use super::Suite;

fn project(contents: &[(&str, &str)]) -> (TempDir, Project) {
    let dir = tempfile::tempdir().unwrap();
    for (name, text) in contents {
        files::write(&dir.path().join("suite").join(name), text).unwrap();
    }
    let project = Project::at(dir.path());
    (dir, project)
}

fn open(project: &Project) -> timetrial::Result<Suite> {
    Suite::open(project, Some(Path::new("suite")))
}

fn trials(suite: &Suite) -> Vec<&str> {
    suite.scripts.iter().map(|script| script.trial.as_str()).collect()
}

#[test]
fn listing_the_bundled_suite_writes_nothing() {
    let (dir, project) = project(&[]);
    let suite = Suite::open(&project, None).unwrap();
    for trial in ["react_gallery::animation_lab", "solid_gallery::window_resize", "vite_solid_ts::starter"] {
        assert!(trials(&suite).contains(&trial), "{trial}");
    }
    assert_eq!(dir.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_folder_is_one_app_or_holds_several() {
    let (_dir, one) = project(&[("index.html", ""), ("tests/sign-in.test.tsx", ""), ("tests/helper.ts", "")]);
    assert_eq!(trials(&open(&one).unwrap()), ["suite::sign_in"]);
    let (_dir, rooted) = project(&[("vite.config.ts", ""), ("web/index.html", ""), ("tests/cart.ui.ts", "")]);
    assert_eq!(trials(&open(&rooted).unwrap()), ["suite::cart"]);
    let (_dir, several) = project(&[
        ("my-shop/timetrial.json", "\u{feff}{\"version\": 1, \"scripts\": \"../common\"}\r\n"),
        ("common/shop-cart.test.ts", ""),
        ("untested/index.html", ""),
    ]);
    assert_eq!(trials(&open(&several).unwrap()), ["my_shop::cart"]);
}

#[test]
fn wrong_settings_are_named() {
    for (settings, message) in [
        (r#"{"script": "x"}"#, "unknown field `script`"),
        (r#"{"version": 2}"#, "version 2 is unknown"),
        (r#"{"prepare": [[]]}"#, "a command is empty"),
        (r#"{"prepare": ["vite build"]}"#, "prepare[0]"),
        (r#"{"root": "../.."}"#, "root: ../.. is outside the suite"),
        (r#"{"scripts": "absent"}"#, "app/absent"),
        (r#"{"scripts": "."}"#, "has no script"),
        ("{}", "its trial `app::a_b` is also that of"),
    ] {
        let (_dir, project) =
            project(&[("app/timetrial.json", settings), ("app/tests/a-b.test.ts", ""), ("app/tests/a_b.test.ts", "")]);
        let error = open(&project).unwrap_err().to_string();
        assert!(error.contains(message), "{settings}: {error}");
    }
}

#[test]
fn an_app_whose_packages_are_installed_runs_where_it_is() {
    let (dir, project) =
        project(&[("package.json", "{}"), ("node_modules/a", ""), ("app/index.html", ""), ("app/tests/a.test.ts", "")]);
    let suite = open(&project).unwrap();
    assert_eq!(suite.prepare(&project, &suite.scripts[0]).unwrap().app, dir.path().join("suite/app"));
    assert!(!project.state_dir().exists());
}

#[test]
fn commands_run_in_a_copy_and_again_only_after_a_change() {
    let settings = r#"{"prepare": [["cp", "-R", "src", "dist"]], "root": "dist"}"#;
    let (dir, project) =
        project(&[("app/timetrial.json", settings), ("app/src/index.html", "one"), ("app/tests/a.test.ts", "")]);
    let page = || {
        let suite = open(&project).unwrap();
        suite.prepare(&project, &suite.scripts[0]).unwrap().app.join("index.html")
    };
    assert_eq!(files::read_text(&page()).unwrap(), "one");
    assert!(!dir.path().join("suite/app/dist").exists());
    files::write(&page(), "kept").unwrap();
    assert_eq!(files::read_text(&page()).unwrap(), "kept");
    files::write(&dir.path().join("suite/app/src/index.html"), "two").unwrap();
    assert_eq!(files::read_text(&page()).unwrap(), "two");
}
