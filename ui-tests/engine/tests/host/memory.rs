//! Memory stays level however often an app mounts.

use crate::app::App;

const PANEL: &str = r#"
import { useEffect, useState } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
function Panel() {
  const [text, setText] = useState("");
  useEffect(() => {
    const timer = setInterval(() => setText("tick"), 1000);
    return () => clearInterval(timer);
  }, []);
  return <form><input value={text} onChange={() => {}} /><ul>{[1, 2, 3, 4, 5].map((row) => <li key={row}><b>Row</b> {row}</li>)}</ul></form>;
}
const root = createRoot(document.getElementById("root")!);
globalThis.cycle = () => {
  flushSync(() => root.render(<Panel />));
  if (document.body.offsetHeight === 0) throw new Error("nothing was laid out");
  flushSync(() => root.render(null));
};"#;

#[test]
fn ten_thousand_mounts_take_no_more_memory_than_one_thousand() {
    let script = "
        for (const hundreds of [10, 90]) {
          for (let batch = 0; batch < hundreds; batch++) { for (let mount = 0; mount < 100; mount++) cycle(); await ui.wait(0); }
          await ui.sleep(1500);
        }";
    let run = App::with_entry("main.tsx", PANEL).run(script).passes();
    let rss_during = |step: &serde_json::Value| {
        let end = step["started_ms"].as_f64().unwrap() + step["duration_ms"].as_f64().unwrap();
        let sample =
            run.list("/processMetrics/samples").iter().rfind(|sample| sample["timestampMs"].as_f64().unwrap() < end);
        sample.unwrap()["rssBytes"].as_f64().unwrap()
    };
    let rss: Vec<f64> = run.list("/steps").iter().filter(|step| step["name"] == "sleep 1500").map(rss_during).collect();
    println!("RSS after 1,000 and 10,000 mounts: {rss:?}");
    assert!(rss[1] <= rss[0] * 1.1, "{rss:?}");
}

#[test]
fn moving_to_a_new_layout_document_changes_nothing_that_shows() {
    let html = "<style>#go:hover { color: red }</style><input id=name><input id=box type=checkbox><input type=submit value=Send><button id=go>go</button>
        <svg width=20 height=20><circle r=9 cx=10 cy=10 /></svg><img src='data:image/svg+xml,<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"9\" height=\"9\"><path d=\"M0 0h9v9z\"/></svg>'>
        <div id=list style='height: 50px; overflow: auto'><p style='height: 200px'>rows</p></div><div id=churn style='height: 900px'></div>";
    let script = "
        await ui.getById('box').click();
        await ui.getById('name').fill('text');
        [$('#list').scrollTop, document.documentElement.scrollTop] = [20, 2];
        await ui.getById('go').move();
        await ui.screenshot('before.png');
        $('#churn').innerHTML = `<div hidden>${'<i></i>'.repeat(21000)}</div>`;
        same($('#churn').offsetHeight, 900);
        $('#churn').replaceChildren();
        await ui.screenshot('after.png');
        await ui.keyboard.type('!');
        await ui.getById('name').expectValue('text!');
        await ui.getById('box').click();
        await ui.getById('box').expectChecked(false);";
    let app = App::new(html);
    assert_eq!(app.run(script).passes().report["metrics"]["phases"]["layout.renew"]["count"], 1);
    assert!(app.picture("before.png") == app.picture("after.png"));
}
