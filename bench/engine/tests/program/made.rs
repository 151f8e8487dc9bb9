//! Results for the commands that only read them, made by editing a real run.

use serde_json::{Value, json};

use crate::formats::real_run;

pub fn each(list: &mut Value) -> impl Iterator<Item = &mut Value> {
    list.as_array_mut().unwrap().iter_mut()
}

/// The repetitions of one framework.
pub fn reps(run: &mut Value, framework: usize) -> impl Iterator<Item = &mut Value> {
    each(&mut run["frameworks"][framework]["reps"])
}

pub fn scale(number: &mut Value, factor: f64) {
    *number = json!(number.as_f64().unwrap() * factor);
}

/// Makes a framework's suite and each of its tests take so much longer.
pub fn slow_down(run: &mut Value, framework: usize, factor: f64) {
    for rep in reps(run, framework) {
        scale(&mut rep["wallMs"], factor);
        each(&mut rep["tests"]).for_each(|test| scale(&mut test["durationMs"], factor));
    }
}

pub fn add_test(run: &mut Value, framework: usize, id: &str, status: &str, ms: f64) {
    for rep in reps(run, framework) {
        let test = json!({ "id": id, "nativeName": id, "status": status, "durationMs": ms });
        rep["tests"].as_array_mut().unwrap().push(test);
        rep["wallMs"] = json!(rep["wallMs"].as_f64().unwrap() + ms);
    }
}

/// The real run on a day of March 2026, at commit `c<day>`, on a machine that is a few percent faster or slower.
pub fn night(day: usize, factor: f64) -> Value {
    let mut run = real_run();
    (run["id"], run["startedAt"]) = (json!(format!("night-{day}")), json!(format!("2026-03-{day:02}T02:00:00Z")));
    run["revision"] = json!({ "commit": format!("c{day}"), "branch": "main", "dirty": false });
    let machine = [1.0, 0.97, 1.03, 0.99, 1.02, 0.98, 1.01][day % 7];
    (0..3).for_each(|framework| slow_down(&mut run, framework, machine * factor));
    run
}

/// The real run, as if its tests had been discovered.
pub fn discovered() -> Value {
    let mut run = real_run();
    run["method"]["selection"] = json!({ "argent": [], "tester-army": [], "playwright": [] });
    (0..3).for_each(|framework| reps(&mut run, framework).for_each(|rep| rep["discovered"] = json!(true)));
    run
}

/// A night with `--against main`, at which Argent and Playwright took as long as they do in the real run.
pub fn against_main(day: usize) -> Value {
    let (mut run, mut counterparts) = (night(day, 1.0), json!({}));
    for framework in [0, 2] {
        let mut then = run["frameworks"][framework].clone();
        let id = then["framework"].as_str().unwrap().to_owned();
        then["framework"] = json!(format!("{id}@c{}", day - 1));
        counterparts[id] = then["framework"].clone();
        run["frameworks"].as_array_mut().unwrap().push(then);
    }
    run["against"] = json!({ "reference": "main", "commit": "c0", "app": run["app"], "counterparts": counterparts });
    run
}

pub fn keep_only(run: &mut Value, framework: usize) {
    run["frameworks"] = json!([run["frameworks"][framework]]);
    run["options"]["frameworks"] = json!([run["frameworks"][0]["framework"]]);
}
