use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Manifest;

const VALID: &str = r#"{
  "tests": {
    "home/loads": { "title": "loads", "steps": ["open"], "native": { "mine": "loads", "argent": "home" } },
    "home/saves": { "title": "saves" }
  },
  "frameworks": {
    "mine": {
      "platforms": ["web"],
      "run": ["sh", "-c", "echo ${HOME} | awk '{print}'", "{rep}"],
      "report": { "format": "junit", "path": "{rep}/junit.xml" }
    }
  },
  "faults": { "slow": { "test": "home/loads", "description": "" } }
}"#;

#[test]
fn names_default_to_the_id_and_built_in_frameworks_go_first() {
    let manifest = Manifest::parse(VALID).unwrap();
    assert_eq!(manifest.named_frameworks(), ["argent", "mine"]);
    assert_eq!(["home/loads", "home/saves"].map(|id| manifest.native_name("mine", id)), ["loads", "home/saves"]);
}

#[test]
fn a_mistake_is_reported_with_its_place_and_the_nearest_name() {
    for (right, wrong, place, advice) in [
        (r#""title": "loads""#, r#""titel": "loads""#, "tests.home/loads.titel", "did you mean `title`?"),
        (r#""junit","#, r#""juint","#, "frameworks.mine.report.format", "did you mean `junit`?"),
        (r#"["web"]"#, r#"["andriod"]"#, "frameworks.mine.platforms[0]", "did you mean `android`?"),
        (r#""argent":"#, r#""argnet":"#, "tests.home/loads.native", "did you mean `argent`?"),
        (r#""{rep}"]"#, r#""{app_uri}"]"#, "frameworks.mine.run", "did you mean `{app_url}`?"),
        (r#""test": "home/loads""#, r#""test": "home/load""#, "faults.slow.test", "did you mean `home/loads`?"),
        (r#""home/saves""#, r#""home/loads""#, "tests", "`home/loads` is there twice at line 4"),
        (r#""mine": "loads""#, r#""mine": "home/saves""#, "tests", "the same native name for `mine`"),
        (r#""slow""#, r#""../slow""#, "faults", "names a folder"),
        (r#"["web"],"#, r#"["web"], "timeoutSeconds": -1,"#, "frameworks.mine.timeoutSeconds", "above zero"),
        (r#"["web"],"#, r#"["web"], "prepare": [],"#, "frameworks.mine.prepare", "start with a program"),
    ] {
        let error = Manifest::parse(&VALID.replace(right, wrong)).unwrap_err();
        assert!(error.starts_with(&format!("{place}:")) && error.contains(advice), "{error}");
    }
}

#[test]
fn a_damaged_manifest_is_refused_or_read_whole() {
    let mut rng = ChaCha8Rng::seed_from_u64(7);
    for _ in 0..500 {
        let mut json = VALID.to_owned();
        let at = rng.random_range(0..json.len());
        json.replace_range(at..=at, ["", "\"", "{", "}", "é", "`", "\\"][rng.random_range(0..7)]);
        match Manifest::parse(&json) {
            Ok(manifest) => assert_eq!((manifest.tests.len(), manifest.frameworks.len()), (2, 1), "{json}"),
            Err(problem) => assert!(problem.contains("line ") || problem.contains(": "), "{problem}"),
        }
    }
}
