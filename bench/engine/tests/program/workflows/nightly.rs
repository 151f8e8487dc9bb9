//! The nightly workflow, with a bare repository as the remote.

use serde_json::{Value, json};

use super::{Workflow, shell};
use crate::made::{add_test, night};
use crate::sandbox::{Ran, Sandbox};

struct Repository(Sandbox);

impl Repository {
    fn new() -> Self {
        let repository = Self(Sandbox::new(&[]));
        let start = "git init -q --bare origin && git init -q seed && cd seed && touch code && git add code &&
            git -c user.name=test -c user.email=test@example.com commit -qm Start && git push -q ../origin HEAD";
        repository.shell(".", start, "").exits(0);
        repository
    }

    fn shell(&self, dir: &str, script: &str, variables: &str) -> Ran {
        shell(&self.0, dir, script, variables).output().unwrap().into()
    }

    /// One night with these results. Gives the gate's step, and what it wrote as its summary.
    fn night(&self, run: &Value, accept: &str) -> (Ran, String) {
        let id = run["id"].as_str().unwrap();
        let [measure, record, temp] = ["measure", "record", "temp"].map(|job| format!("{id}/{job}"));
        self.shell(".", &format!("git clone -q origin {measure} && git clone -q origin {record}"), "").exits(0);
        self.0.write(&format!("{measure}/tonight/bench-results.json"), run.to_string());
        self.0.bench(&format!("report {measure}/tonight")).exits(0);
        self.0.write(&format!("{temp}/env"), "");

        let workflow = Workflow::read("nightly.yml");
        let step = |dir: &str, name: &str| {
            let temp_dir = self.0.path(&temp).display().to_string();
            let given = format!(
                "JOB=bench\nLIMITS={}\nBRANCH={}\nACCEPT={accept}\nRUNNER_TEMP={temp_dir}\n\
                 GITHUB_ENV={temp_dir}/env\nGITHUB_STEP_SUMMARY={temp_dir}/summary\nGITHUB_SHA=0\n\
                 GITHUB_RUN_ID={id}\nGITHUB_RUN_ATTEMPT=1\n{}",
                workflow.setting("limits"),
                workflow.setting("BRANCH"),
                self.0.read(&format!("{temp}/env"))
            );
            self.shell(dir, &workflow.script(name), &given)
        };
        step(&measure, "Fetch the history").exits(0);
        let gate = step(&measure, "Gate");
        step(&measure, "Set aside what the history gains").exits(0);
        std::fs::rename(self.0.path(&format!("{measure}/new")), self.0.path(&format!("{temp}/new"))).unwrap();
        step(&record, "Add to the history").exits(0);
        (gate, self.0.read(&format!("{temp}/summary")))
    }
}

#[test]
fn only_a_missing_baseline_passes_ungated_and_a_regression_fails_until_it_is_accepted() {
    let repository = Repository::new();
    repository.night(&night(1, 1.0), "").0.exits(0).says("::warning::Nothing was gated");
    for day in 2..=5 {
        let (gate, summary) = repository.night(&night(day, 1.0), "");
        assert!(!gate.exits(0).stdout.contains("::warning") && summary.starts_with("# Passed"), "{summary}");
    }

    let patched = |day: usize| {
        let mut run = night(day, 1.32);
        run["device"]["runtime"] = json!("Chromium 156.0.8078.200");
        run
    };
    let mut with_new_test = night(7, 1.32);
    (0..3).for_each(|framework| add_test(&mut with_new_test, framework, "new/test", "passed", 2000.0));
    let mut other_browser = night(8, 1.0);
    other_browser["device"]["name"] = json!("another program");
    for (run, verdict) in
        [(patched(6), "# Regression"), (with_new_test, "# Regression"), (other_browser, "# Not comparable")]
    {
        let (gate, summary) = repository.night(&run, "ui");
        gate.exits(1).says("::error::");
        assert!(summary.starts_with(verdict), "{summary}");
    }

    repository.night(&patched(9), "bench").0.exits(0).says("accepted as the new normal");
    assert!(repository.night(&patched(10), "").1.starts_with("# Passed"));
    let kept = repository.shell("origin", "git ls-tree -r --name-only timetrial-history", "").exits(0).stdout;
    let counted = [".json", "/rejected/", "/accepted/", "/index.html", "code"].map(|part| kept.matches(part).count());
    assert_eq!(counted, [10, 6, 2, 1, 0], "{kept}");
}
