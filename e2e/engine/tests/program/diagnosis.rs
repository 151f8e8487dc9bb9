//! The cause of each miss, and patterns that close gaps.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, each, project, text, write};

fn skill_file(skill: &str) -> String {
    format!("suite/plugin/skills/{skill}/SKILL.md")
}

/// Leaves a skill its priority and nothing to match with.
fn take_patterns_out(sandbox: &Sandbox, skill: &str) {
    let file = sandbox.read(&skill_file(skill));
    let kept = file.lines().filter(|line| !line.starts_with("  ") || line.contains("priority"));
    sandbox.write(&skill_file(skill), kept.flat_map(|line| [line, "\n"]).collect::<String>());
}

/// Pastes each printed block under `metadata:` in the file that its first line names.
fn paste(sandbox: &Sandbox, printed: &str) {
    for block in printed.split("\n# ").skip(1) {
        let (file, rest) = block.split_once('\n').unwrap();
        let keys: String =
            rest.lines().take_while(|line| line.starts_with("  ")).flat_map(|line| [line, "\n"]).collect();
        sandbox.replace(&format!("suite/plugin/{file}"), "metadata:\n", &format!("metadata:\n{keys}"));
    }
}

fn causes(report: &Value) -> Value {
    each(&report["gaps"][0]["causes"], "cause")
}

#[test]
fn pasting_the_suggestions_closes_every_gap_of_all_nine_projects() {
    let sandbox = Sandbox::with_suite();
    for folder in std::fs::read_dir(sandbox.path("suite/plugin/skills")).unwrap() {
        take_patterns_out(&sandbox, folder.unwrap().file_name().to_str().unwrap());
    }
    // Patterns are suggested only to a plugin that has some.
    sandbox.skill("suite/plugin/skills/other", "description: Other.\nmetadata:\n  pathPatterns:\n    - 'other'", "");
    let before = sandbox.run_without_verify("");
    assert_eq!((&before["verdict"], before["gaps"].as_array().unwrap().len()), (&json!("fail"), 9));

    paste(&sandbox, &sandbox.run("report").exits(0).stdout);
    sandbox.run("run --replay latest").exits(0).says("verdict: pass (replay)");
    assert_eq!(sandbox.result("report.json")["gaps"], json!([]));
    let misses: usize =
        before["gaps"].as_array().unwrap().iter().map(|gap| gap["missing"].as_array().unwrap().len()).sum();
    sandbox.run("compare --fail-on-regression").exits(0).says(&format!("{misses} improved, 0 regressed"));
    sandbox
        .run("compare latest previous --fail-on-regression")
        .exits(1)
        .says(&format!("0 improved, {misses} regressed"));
}

#[test]
fn each_miss_gets_its_own_cause() {
    let sandbox = Sandbox::with_suite();
    // This one file matches auth, payments, cron-jobs and, with the lowest priority, email.
    let crowded = write("jobs/billing/emails/auth.ts", "");
    let script = [crowded, json!({ "bash": "echo .env.local" }), write("proxy.ts", ""), write("blog/drafts.ts", "")];
    sandbox.projects(json!([project("shop", &["atuh", "email", "env-vars", "routing-middleware", "cms"], &script)]));
    sandbox.replace("suite/plugin/hooks/hooks.json", "|Bash", "");
    let built = |priority: u8, glob: &str| json!({ "priority": priority, "pathPatterns": [glob] });
    let skills = json!({ "auth": built(7, "auth.ts"), "payments": built(7, "billing/**"), "cron-jobs": built(6, "jobs/**"), "email": built(5, "emails/**") });
    sandbox.write("suite/plugin/generated/skill-manifest.json", json!({ "skills": skills }).to_string());

    let report = sandbox.run_without_verify("");
    assert_eq!(
        causes(&report),
        json!(["not-in-plugin", "dropped-by-cap", "hook-not-registered", "stale-manifest", "no-pattern-matched"])
    );
    assert!(text(&report["gaps"][0]["causes"][0]["detail"]).ends_with("did you mean `auth`?"));
    let yaml = "# skills/cms/SKILL.md\n  pathPatterns:\n    - 'content/**'\n    - 'blog/drafts.ts'\n\n# Then rebuild";
    assert!(text(&report["suggestedYaml"]).starts_with(yaml), "{}", report["suggestedYaml"]);
    assert_eq!(each(&report["suggestedPatterns"], "skill"), json!(["cms"]));
}

#[test]
fn patterns_that_cannot_be_read_are_named_and_nothing_is_guessed() {
    let sandbox = Sandbox::with_suite();
    sandbox.skill("suite/plugin/skills/cms", "description: Content.\nmetadata:\n  pathPatterns: [a", "");
    sandbox.projects(json!([project("shop", &["cms"], &[write("content/a.ts", "")])]));
    let report = sandbox.run_without_verify("");
    assert_eq!((causes(&report), &report["suggestedPatterns"]), (json!(["undiagnosed"]), &json!([])));
    assert!(report["gaps"].to_string().contains("skills/cms/SKILL.md cannot be read"));
}

#[test]
fn a_hook_that_is_left_out_crashes_or_runs_out_of_budget_is_told_apart() {
    let sandbox = Sandbox::with_suite();
    sandbox.projects(json!([project("shop", &["auth"], &[write("auth.ts", "")])]));
    let hook = sandbox.read("suite/plugin/hooks/inject.ts");

    let over_budget = r#"matchedSkills, injectedSkills: ["cms"], droppedByBudget: injectedSkills,"#;
    sandbox.replace("suite/plugin/hooks/inject.ts", "matchedSkills,\n    injectedSkills,", over_budget);
    assert_eq!(causes(&sandbox.run_without_verify("")), json!(["dropped-by-budget"]));

    sandbox.write("suite/plugin/hooks/inject.ts", format!("console.error('out of order'); process.exit(1);\n{hook}"));
    assert_eq!(causes(&sandbox.run_without_verify("")), json!(["hook-failed"]));
    assert!(sandbox.result("shop/scorecard.json")["errors"].to_string().contains("out of order"));

    sandbox.write("suite/plugin/hooks/inject.ts", format!("process.exit(0);\n{hook}"));
    assert_eq!(causes(&sandbox.run_without_verify("")), json!(["hook-silent"]));

    sandbox.write("suite/plugin/hooks/hooks.json", r#"{"hooks": {}}"#);
    let report = sandbox.run_without_verify("");
    assert_eq!((causes(&report), &report["suggestedPatterns"]), (json!(["hook-not-registered"]), &json!([])));
    assert!(text(&report["recommendations"][0]).contains("ships hooks/inject.ts"));

    std::fs::remove_dir_all(sandbox.path("suite/plugin/hooks")).unwrap();
    assert!(text(&sandbox.run_without_verify("")["recommendations"][0]).contains("only a model's own Skill call"));
}

#[test]
fn a_suggestion_says_where_else_it_fires_and_avoids_where_the_skill_is_forbidden() {
    let sandbox = Sandbox::with_suite();
    take_patterns_out(&sandbox, "payments");
    take_patterns_out(&sandbox, "observability");
    let mut free = project("free", &[], &[write("payments/none.ts", "")]);
    free["forbiddenSkills"] = json!(["payments"]);
    let script = [write("payments/[id]/refund.ts", ""), json!({ "bash": "echo 'metrics' > /dev/null" })];
    let other = project("other", &[], &[json!({ "bash": "echo no metrics" })]);
    sandbox.projects(json!([project("shop", &["payments", "observability"], &script), free, other]));

    let suggested = &sandbox.run_without_verify("")["suggestedPatterns"];
    assert_eq!(each(suggested, "glob"), json!([r"\becho\b.*\bmetrics\b", "payments/[id]/refund.ts"]));
    assert_eq!(each(suggested, "tool"), json!(["Bash", "Write"]));
    let stray = json!({ "slug": "other", "target": "echo no metrics", "calls": 1, "expected": false });
    assert_eq!(each(suggested, "alsoFiresOn"), json!([[stray], []]));

    paste(&sandbox, &sandbox.run("report").exits(0).stdout);
    sandbox.run("run --replay latest").exits(0).says("verdict: pass");
}

#[test]
fn a_pattern_that_a_wider_one_covers_is_dropped_and_a_generic_name_is_a_guess() {
    let sandbox = Sandbox::with_suite();
    take_patterns_out(&sandbox, "payments");
    take_patterns_out(&sandbox, "vercel-storage");
    sandbox.projects(json!([
        project("one", &["payments"], &[write("checkout/payments.ts", "")]),
        project("two", &["payments"], &[write("checkout/a.ts", "")]),
        project("three", &["payments"], &[write("checkout/payments.ts", ""), write("checkout/a.ts", "")]),
        project("four", &["vercel-storage"], &[write("store.ts", "")]),
    ]));
    let suggested = &sandbox.run_without_verify("")["suggestedPatterns"];
    let [patterns, guesses] = ["glob", "guess"].map(|field| each(suggested, field));
    assert_eq!((patterns, guesses), (json!(["checkout/**", "store.ts"]), json!([false, true])));
    sandbox.run("report --base base").exits(0).says("--replay latest --base base`").says("    # new\n    - 'store.ts'");
    let page = sandbox.read("base/results/report.html");
    assert!(
        page.contains("<ins>    - 'store.ts'</ins>")
            && page.contains(r##"href="#yaml-1""##)
            && page.contains(r#"id="yaml-1""#)
    );
}
