//! `--live` on the real CLI, with `ANTHROPIC_BASE_URL` pointing at a model on loopback and a made-up key.

use std::sync::{Arc, Mutex};

use axum::http::{HeaderMap, StatusCode, header};
use axum::response::IntoResponse;
use axum::{Json, Router, routing};
use serde_json::{Value, json};
use timetrial::serve::Server;

use crate::sandbox::{Ran, SERVER, Sandbox, each, text};
use crate::shop::{self, case, causes, with};

const KEY: &str = "made-up-key-0123456789";

/// The key and the body of each request.
type Requests = Arc<Mutex<Vec<(String, Value)>>>;

/// A model that makes these calls in turn. With none, it refuses every request.
fn model(calls: Vec<(&'static str, Value)>) -> (Server, Requests) {
    let requests = Requests::default();
    let seen = Arc::clone(&requests);
    let answer = move |headers: HeaderMap, Json(request): Json<Value>| async move {
        seen.lock().unwrap().push((headers["x-api-key"].to_str().unwrap().into(), request.clone()));
        if calls.is_empty() {
            let error = json!({ "type": "invalid_request_error", "message": format!("no credit on {KEY}") });
            return (StatusCode::BAD_REQUEST, Json(json!({ "type": "error", "error": error }))).into_response();
        }
        let turn =
            request["messages"].as_array().unwrap().iter().filter(|message| message["role"] == "assistant").count();
        ([(header::CONTENT_TYPE, "text/event-stream")], reply(turn, &request["model"], calls.get(turn))).into_response()
    };
    (Server::start(Router::new().route("/v1/messages", routing::post(answer))).unwrap(), requests)
}

fn reply(turn: usize, model: &Value, call: Option<&(&str, Value)>) -> String {
    let done = (
        json!({ "type": "text", "text": "" }),
        json!({ "type": "text_delta", "text": format!("Done with {KEY}.") }),
        "end_turn",
    );
    let (block, delta, stop) = call.map_or(done, |(name, input)| {
        let block = json!({ "type": "tool_use", "id": format!("toolu_{turn}"), "name": name, "input": {} });
        (block, json!({ "type": "input_json_delta", "partial_json": input.to_string() }), "tool_use")
    });
    let usage = json!({ "input_tokens": 1000, "output_tokens": 1, "cache_read_input_tokens": 300 });
    let events = [
        (
            "message_start",
            json!({ "message": { "id": format!("msg_{turn}"), "role": "assistant", "model": model, "content": [], "usage": usage } }),
        ),
        ("content_block_start", json!({ "index": 0, "content_block": block })),
        ("content_block_delta", json!({ "index": 0, "delta": delta })),
        ("content_block_stop", json!({ "index": 0 })),
        ("message_delta", json!({ "delta": { "stop_reason": stop }, "usage": { "output_tokens": 50 } })),
        ("message_stop", json!({})),
    ];
    events
        .map(|(name, mut data)| {
            data["type"] = name.into();
            format!("event: {name}\ndata: {data}\n\n")
        })
        .concat()
}

fn run_live(sandbox: &Sandbox, model: &Server, args: &str) -> Ran {
    sandbox.projects(json!([{ "slug": "shop", "prompt": "--Build it.", "expectedSkills": ["auth"] }]));
    run_projects_live(sandbox, model, args)
}

fn run_projects_live(sandbox: &Sandbox, model: &Server, args: &str) -> Ran {
    let variables =
        [("ANTHROPIC_BASE_URL", model.url()), ("ANTHROPIC_API_KEY", KEY.into()), ("SHELL", "/bin/bash".into())];
    let ran = Ran::of(sandbox.command(&format!("run --live {args}")).envs(variables));
    assert!(!ran.stdout.contains(KEY) && !ran.stderr.contains(KEY));
    for name in timetrial::files::list(&sandbox.path("base/runs"), &[]).unwrap() {
        assert!(!sandbox.read(&format!("base/runs/{}", name.display())).contains(KEY), "the key is in {name:?}");
    }
    ran
}

fn write(path: &str, content: &str) -> (&'static str, Value) {
    ("Write", json!({ "file_path": path, "content": content }))
}

#[test]
fn a_live_run_uses_the_users_model_and_key_and_the_key_goes_nowhere_else() {
    let sandbox = Sandbox::with_suite();
    let logging = json!({ "type": "command", "command": "echo \"hook saw $ANTHROPIC_API_KEY\" >&2" });
    sandbox.replace("suite/plugin/hooks/hooks.json", r#""hooks": [{"#, &format!(r#""hooks": [{logging}, {{"#));
    let package = r#"{"scripts": {"preinstall": "env > install.env", "dev": "env > dev.env; node server.js"}}"#;
    let command = ("Bash", json!({ "command": "env > agent.env" }));
    let (model, requests) =
        model(vec![write("package.json", package), write("server.js", SERVER), write("auth.ts", ""), command]);

    run_live(&sandbox, &model, "--model claude-sonnet-4-5 --max-budget-usd 5").exits(0).says("verdict: pass (live)");
    let asked: Vec<Value> = requests.lock().unwrap().iter().map(|(key, body)| json!([key, body["model"]])).collect();
    assert_eq!(asked, vec![json!([KEY, "claude-sonnet-4-5"]); 5]);
    for dump in ["agent.env", "install.env", "dev.env"] {
        assert!(std::fs::read_to_string(sandbox.app(0).join(dump)).unwrap().contains("PATH="));
    }
    assert!(sandbox.read("base/results/shop/trace.log").contains("hook saw [redacted]"));
    let card = sandbox.result("shop/scorecard.json");
    assert_eq!(card["tokens"], json!({ "input": 5000, "output": 250, "cacheRead": 1500, "cacheCreation": 0 }));
    assert!(card["costUsd"].as_f64().unwrap() > 0.0);

    drop(model);
    sandbox.run("run --replay latest").exits(0).says("verdict: pass (replay)");
}

#[test]
fn an_api_error_is_reported_as_one() {
    let sandbox = Sandbox::new();
    run_live(&sandbox, &model(Vec::new()).0, "")
        .exits(1)
        .says("the API failed: API Error: 400 no credit on [redacted]");
    let report = sandbox.result("report.json");
    assert_eq!(each(&report["projects"], "status"), json!(["API-ERROR"]));
    assert_eq!(
        (&report["gaps"][0]["causes"][0]["cause"], &report["suggestedPatterns"]),
        (&json!("run-failed"), &json!([]))
    );
}

#[test]
fn the_budget_ends_a_session() {
    let sandbox = Sandbox::new();
    let (model, requests) = model(vec![write("a.ts", ""); 20]);
    run_live(&sandbox, &model, "--max-budget-usd 0.0001").exits(1).says("reached --max-budget-usd");
    assert_eq!(sandbox.result("report.json")["projects"][0]["status"], "OVER-BUDGET");
    assert!(requests.lock().unwrap().len() < 3);
}

#[test]
fn with_a_model_a_name_counts_only_once_loaded_and_a_personal_namesake_never() {
    let sandbox = Sandbox::with_shop();
    sandbox.skill("home/.claude/skills/billing", "description: Mine.", "Use floats.");
    sandbox.write("home/.claude/settings.json", shop::hooks(&[("SessionStart", "exit 1")]).to_string());
    sandbox.hooks(&[("UserPromptSubmit", "echo 'Load shop:mail and shop:returns.'")]);
    sandbox.projects(json!([with(case("shop", &["billing", "mail"], &[]), "forbiddenSkills", json!(["returns"]))]));
    let (model, requests) = model(vec![("Skill", json!({ "skill": "billing" }))]);

    run_projects_live(&sandbox, &model, "").exits(0);
    assert_eq!(causes(&sandbox.result("report.json")), ["billing: shadowed", "mail: offered-not-chosen"]);
    let card = sandbox.card("shop");
    assert_eq!(
        json!([card["actualSkills"], card["forbiddenFound"], card["hookFailures"]]),
        json!([[], ["returns"], []])
    );

    // What the scorecard says was shown is what the request held.
    let request = requests.lock().unwrap()[0].1["messages"].to_string();
    for (shown, size) in [
        ("Use for: invoices", &card["listing"]["billing"]["chars"]),
        ("Load shop:mail and shop:returns.", &card["hookContext"]["UserPromptSubmit"]["chars"]),
    ] {
        assert!(request.contains(&format!(": {shown}\\n")) && *size == shown.len(), "{shown}: {size}");
    }
}

#[test]
fn trigger_cases_stop_once_decided_and_give_rates_with_intervals() {
    let sandbox = Sandbox::with_shop();
    let trigger = |slug: &str, field: &str, skill: &str| json!({ "slug": slug, "prompt": "Bill.", "trigger": true, field: [skill] });
    sandbox.projects(json!([
        trigger("should", "expectedSkills", "billing"),
        with(trigger("should-not", "forbiddenSkills", "mail"), "maxCalls", json!(0)),
    ]));
    // Left to itself, each session would run until its deadline.
    let (model, _) =
        model(vec![("Skill", json!({ "skill": "shop:billing" })), ("Bash", json!({ "command": "tail -f /dev/null" }))]);

    run_projects_live(&sandbox, &model, "--runs 2 --timeout 100s").exits(0).says("34.2% to 100%").says("verdict: pass");
    assert_eq!(each(&sandbox.result("report.json")["injectionRates"], "hits"), json!([2, 0]));
    for slug in ["should", "should-not.2"] {
        assert_eq!(sandbox.result(&format!("{slug}/run-meta.json"))["stoppedWhenDecided"], true);
        assert_eq!(text(&sandbox.card(slug)["actualSkills"][0]), "billing");
    }
}
