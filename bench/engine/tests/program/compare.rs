use serde_json::{Value, json};

use crate::formats::real_run;
use crate::sandbox::Sandbox;

/// Writes the real run, with these warm times for every framework.
fn write_run(sandbox: &Sandbox, name: &str, warm_ms: &[f64], edit: impl FnOnce(&mut Value)) {
    let mut results = real_run();
    for framework in results["frameworks"].as_array_mut().unwrap() {
        let (cold, warm) = (framework["reps"][0].clone(), framework["reps"][1].clone());
        let timed = warm_ms.iter().zip(2..).map(|(ms, index)| {
            let mut rep = warm.clone();
            (rep["wallMs"], rep["index"]) = (json!(ms), json!(index));
            rep
        });
        framework["reps"] = std::iter::once(cold).chain(timed).collect();
    }
    edit(&mut results);
    sandbox.write(&format!("{name}/bench-results.json"), results.to_string());
}

const STEADY: [f64; 4] = [1000.0, 1010.0, 990.0, 1005.0];

#[test]
fn the_time_gate_needs_the_whole_interval_past_the_limit() {
    let sandbox = Sandbox::new(&[]);
    write_run(&sandbox, "a", &STEADY, |_| ());
    write_run(&sandbox, "slower", &STEADY.map(|ms| ms * 1.2), |_| ());
    write_run(&sandbox, "noisy", &[800.0, 1900.0, 900.0, 1700.0], |_| ());
    write_run(&sandbox, "single", &[5000.0], |_| ());
    sandbox.bench("compare a slower").exits(0).says("| +20.0% |").says("slower");
    sandbox.bench("compare a slower --max-regression 10%").exits(1).says("regression: playwright takes 1.20×");
    sandbox.bench("compare a slower --max-regression 19").exits(0).says("ok: playwright");
    sandbox.bench("compare a noisy --max-regression 0").exits(0).says("unsure: about --runs");
    sandbox.bench("compare a single --max-regression 0").exits(2).says("an interval needs 2 on each side");
}

#[test]
fn unlike_runs_are_refused_unless_forced_and_another_app_is_named() {
    let sandbox = Sandbox::new(&[]);
    write_run(&sandbox, "a", &STEADY, |_| ());
    for (pointer, value, what) in [
        ("/device/platform", json!("ios"), "platform"),
        ("/device/runtime", json!("Chromium 1"), "device"),
        ("/host/cores", json!(99), "machine class"),
        ("/frameworks/0/reps/0/tests/0/id", json!("other/test"), "selection"),
    ] {
        write_run(&sandbox, "b", &STEADY, |results| *results.pointer_mut(pointer).unwrap() = value);
        sandbox.bench("compare a b").exits(2).says(&format!("The {what} differs"));
        sandbox.bench("compare a b --force").exits(0).says(&format!("The {what} differs"));
    }
    write_run(&sandbox, "b", &STEADY, |results| results["app"]["sha256"] = json!("0123"));
    sandbox.bench("compare a b").exits(0).says("The app differs");
}

#[test]
fn the_cpu_gate_takes_a_run_or_a_baseline_file() {
    let sandbox = Sandbox::new(&[]);
    let using = |seconds: Value| {
        move |results: &mut Value| {
            for rep in results["frameworks"][0]["reps"].as_array_mut().unwrap() {
                rep["resources"]["cpuSeconds"] = seconds.clone();
            }
        }
    };
    write_run(&sandbox, "a", &STEADY, using(json!(2.0)));
    write_run(&sandbox, "b", &STEADY, using(json!(2.2)));
    write_run(&sandbox, "unmeasured", &STEADY, using(Value::Null));
    sandbox.bench("export baseline a --out baseline.json").exits(0);
    for a in ["a", "baseline.json"] {
        sandbox.bench(&format!("compare {a} b --max-cpu-regression 10")).exits(0).says("ok: argent CPU-seconds");
        sandbox
            .bench(&format!("compare {a} b --max-cpu-regression 9.9"))
            .exits(1)
            .says("regression: argent CPU-seconds");
        sandbox.bench(&format!("compare {a} unmeasured --max-cpu-regression 10")).exits(2).says("B has no CPU-seconds");
    }
    sandbox.bench("compare baseline.json b").exits(2);
}

#[test]
fn merge_joins_workers_and_keeps_their_hosts() {
    let sandbox = Sandbox::new(&[]);
    let only = |position: usize, cores: u32| {
        move |results: &mut Value| {
            results["frameworks"] = json!([results["frameworks"][position]]);
            results["options"]["frameworks"] = json!([results["frameworks"][0]["framework"]]);
            results["host"]["cores"] = json!(cores);
        }
    };
    write_run(&sandbox, "one", &STEADY, only(2, 10));
    write_run(&sandbox, "two", &STEADY.map(|ms| ms * 2.0), only(0, 12));
    sandbox.bench("merge out one two").exits(0).says("argent takes 2.00× as long").says("different kinds of machine");
    let merged = sandbox.json("out/bench-results.json");
    let worker = |position: usize| {
        (&merged["frameworks"][position]["framework"], &merged["frameworks"][position]["worker"]["host"]["cores"])
    };
    assert_eq!([worker(0), worker(1)], [(&json!("argent"), &json!(12)), (&json!("playwright"), &json!(10))]);
    assert!(sandbox.path("out/workers/playwright/bench-results.json").is_file());

    sandbox.bench("merge out one two").exits(2).says("already holds results");
    sandbox.bench("merge twice one one").exits(2).says("playwright is in another run too");
    sandbox.bench("merge one/inside one two").exits(2).says("lies inside");
    write_run(&sandbox, "other", &STEADY, |results| (only(1, 10)(results), results["app"]["sha256"] = json!("0123")).0);
    sandbox.bench("merge apps one other").exits(2).says("app's sha256");
}
