use std::collections::HashSet;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use serde_json::json;

use crate::results::{FrameworkResult, Identity};

/// Each test is `title|group|file|project`, of which the last parts may be left out.
fn ids(frameworks: &[&[&str]]) -> Vec<Vec<String>> {
    let identity = |test: &&str| {
        let mut parts = test.split('|').map(|part| Some(part.to_owned()).filter(|part| !part.is_empty()));
        let mut next = || parts.next().flatten();
        Identity { title: next().unwrap(), group: next(), file: next(), project: next(), repeat: None }
    };
    let framework = |tests: &&[&str]| {
        let tests = tests
            .iter()
            .map(|test| json!({ "id": "", "nativeName": "", "status": "passed", "identity": identity(test) }));
        let rep = json!({
            "index": 1, "cold": true, "wallMs": 1, "wallSource": "", "startedAt": "", "rawArtifactDir": "",
            "tests": Vec::from_iter(tests)
        });
        serde_json::from_value::<FrameworkResult>(json!({ "framework": "", "status": "ok", "reps": [rep] })).unwrap()
    };
    let named = super::ids(&Vec::from_iter(frameworks.iter().map(framework)));
    named
        .iter()
        .zip(frameworks)
        .map(|(ids, tests)| tests.iter().map(|test| ids[&identity(test)].clone()).collect())
        .collect()
}

#[test]
fn tests_match_by_title_however_it_is_grouped_or_rewritten() {
    assert_eq!(ids(&[&["add-note|notes|a.spec.js|chromium"], &["add note||b.js"]]), [["add-note"], ["add-note"]]);
}

#[test]
fn a_repeated_title_takes_only_what_tells_it_apart() {
    let groups = ids(&[&["opens|cart|a.js", "opens|help|a.js"], &["opens|Help|x.js"]]);
    assert_eq!(groups, [vec!["cart › opens", "help › opens"], vec!["help › opens"]]);
    let files = ids(&[&["opens||e2e/cart.spec.ts", "opens||e2e/help.spec.ts"], &["opens||specs/help.js"]]);
    assert_eq!(files, [vec!["cart.spec.ts › opens", "help.spec.ts › opens"], vec!["help.spec.ts › opens"]]);
    assert_eq!(ids(&[&["1 < 2", "1 > 2"]]), [["1 < 2", "1 > 2"]]);
}

#[test]
fn projects_are_named_and_the_first_meets_a_framework_that_has_one() {
    let both: &[&str] = &["opens|||desktop", "opens|||phone"];
    assert_eq!(ids(&[both]), [["opens [desktop]", "opens [phone]"]]);
    assert_eq!(ids(&[both, &["opens"]]), [vec!["opens", "opens [phone]"], vec!["opens"]]);
}

#[test]
fn different_tests_of_a_framework_never_share_an_id() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    let parts: [&[&str]; 4] = [
        &["a", "A", "a [x]", "g › a", "!", "?"],
        &["", "g", "G", "h"],
        &["", "f.js", "d/f.js", "e.js"],
        &["", "x", "y"],
    ];
    for _ in 0..200 {
        let mut suite = || {
            let tests = (0..12).map(|_| parts.map(|choices| *choices.choose(&mut rng).unwrap()).join("|"));
            Vec::from_iter(indexmap::IndexSet::<String>::from_iter(tests))
        };
        let suites = [suite(), suite()];
        let suites = suites.each_ref().map(|tests| Vec::from_iter(tests.iter().map(String::as_str)));
        for ids in ids(&[&suites[0], &suites[1]]) {
            assert_eq!(HashSet::<&String>::from_iter(&ids).len(), ids.len(), "{suites:?}: {ids:?}");
        }
    }
}
