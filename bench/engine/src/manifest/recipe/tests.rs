use super::Recipes;
use crate::manifest::CommandLine;

const PACKAGE: &str = r#"{"scripts": {
  "e2e": "vite build && playwright test", "test": "npm run e2e", "early": "playwright test && echo done",
  "jest": "mocha", "loop": "npm run loop", "both": "jest && playwright test", "unit": "node --test; echo done"
}}"#;

/// The recipe's id, and the line with `FLAG` where its arguments go.
fn recognise(line: &str) -> Option<String> {
    let dir = tempfile::tempdir().unwrap();
    timetrial::files::write(&dir.path().join("package.json"), PACKAGE).unwrap();
    timetrial::files::write(&dir.path().join("web/package.json"), r#"{"scripts": {"e2e": "wdio run"}}"#).unwrap();
    let applied = Recipes::bundled().unwrap().recognise(line, dir.path())?;
    let mut args = vec!["--".to_owned(); applied.place.separators];
    args.push("FLAG".to_owned());
    Some(format!("{}: {}", applied.recipe.id, CommandLine::Shell(line.to_owned()).with(&args, applied.place.at)))
}

#[test]
fn a_runner_is_found_behind_launchers_and_scripts() {
    for expected in [
        "playwright: npx playwright@1.50 test -g 'a && b' FLAG",
        "playwright: CI=1 xvfb-run -a node_modules/.bin/playwright test FLAG | tee log",
        "playwright: yarn e2e FLAG; echo $?",
        "playwright: npm run e2e -- FLAG",
        "playwright: npm test -- -- FLAG",
        "playwright: pnpm exec playwright test FLAG",
        "webdriverio: cd web && pnpm run e2e FLAG",
        "webdriverio: npm --prefix web run e2e -- FLAG",
        "mocha: yarn jest FLAG",
        "node-test: node --test tests/a.js FLAG",
        "node-test: yarn unit FLAG",
        "cypress: npx cypress run FLAG",
    ] {
        let line = expected.split_once(": ").unwrap().1.replace(" -- ", " ").replace(" -- ", " ").replace(" FLAG", "");
        assert_eq!(recognise(&line).as_deref(), Some(expected));
    }
}

#[test]
fn a_line_whose_one_runner_cannot_be_reached_has_no_recipe() {
    for line in [
        "echo playwright test",
        "sh run.sh mocha",
        "npx playwright install",
        "npx playwright test a && npx playwright test b",
        "npm run early",
        "npm run both",
        "npm run loop",
        "node --test --test-reporter=spec",
        "",
    ] {
        assert_eq!(recognise(line), None, "{line}");
    }
}

#[test]
fn a_users_recipe_needs_no_rust_and_its_mistakes_are_named() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("recipes/pytest/recipe.json");
    let recipe = r#"{"name": "pytest", "program": "pytest", "args": ["--junitxml={rep}/r.xml"], "report": {"path": "{rep}/r.xml"}}"#;
    timetrial::files::write(&path, format!("\u{feff}{recipe}")).unwrap();
    let recipes = Recipes::load(dir.path()).unwrap();
    assert_eq!(recipes.recognise("pytest -x", dir.path()).unwrap().recipe.id, "pytest");
    assert!(recipes.named("playwrigth").unwrap_err().contains("did you mean `playwright`?"));

    timetrial::files::write(&path, recipe.replace("args", "arg")).unwrap();
    let problem = Recipes::load(dir.path()).unwrap_err();
    assert!(problem.contains("pytest/recipe.json") && problem.contains("did you mean `args`?"), "{problem}");
}
