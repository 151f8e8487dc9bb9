//! The virtual clock: timers, animations, pausing and repeatable pictures.

use std::collections::BTreeSet;
use std::process::Stdio;

use crate::app::App;

const BAR: &str = "<style>
    #bar { width: 100px; height: 20px; background: teal; transition: width 1s linear }
    #bar.wide { width: 400px }
    @keyframes slide { to { margin-left: 100px } }
</style><div id=bar></div>";

const COUNTER: &str = r#"
import { useEffect, useState } from "react";
import { createRoot } from "react-dom/client";
function App() {
  const [count, setCount] = useState(0);
  const [state, setState] = useState("early");
  const [echo, setEcho] = useState("");
  useEffect(() => void setTimeout(() => setState("late"), 100), []);
  useEffect(() => setEcho(`effect saw ${state}`), [state]);
  return <>
    <style>{"@keyframes spin { to { rotate: 1turn } } p { animation: spin 2s linear infinite; width: 300px }"}</style>
    <button id="add" onClick={() => setCount(count + 1)} style={{ padding: count * 9, transition: "padding 1s" }}>{count}</button>
    <p>{echo} {Math.random()} {new Date().toString()} {crypto.randomUUID()}</p>
  </>;
}
createRoot(document.getElementById("root")!).render(<App />);"#;

#[test]
fn after_half_a_second_an_interval_has_fired_five_times_and_a_transition_stands_at_half() {
    let script = "
        let ticks = 0;
        setInterval(() => ticks++, 100);
        $('#bar').className = 'wide';
        await ui.wait(500);
        same([ticks, performance.now(), new Date().toISOString()], [5, 500, '2025-01-01T12:00:00.500Z']);
        same((await ui.getById('bar').box()).width, 250);
        await ui.screenshot('half.png');";
    let app = App::new(BAR).env("TZ", "Asia/Tokyo");
    app.run(&format!("same(new Date().getHours(), 12); {script}")).passes();
    let picture = app.picture("half.png");
    assert_eq!([picture[(249, 10)].0, picture[(250, 10)].0], [[0, 128, 128, 255], [255; 4]]);
}

#[test]
fn a_tick_that_only_transforms_shows_and_hits_what_a_full_layout_does() {
    const STYLE: &str = "<style>
        @keyframes enter { to { transform: translateX(1000px) } }
        @keyframes fade { from { opacity: 0.9 } to { opacity: 0.1 } }
        @keyframes grow { to { width: 300px } }
        section { position: absolute; top: 0; left: -400px; width: 50px }
        #box, .other, .marked::before { width: 50px; height: 50px; background: teal; display: block; content: '' }
        #box { animation: enter 1s linear, fade 2s linear }
        .marked::before, rect { animation: fade 1s linear }
    </style><section><div><div id=box></div></div></section>";
    let others = [
        "",
        "<p class=marked></p>",
        "<svg width=50 height=50><rect width=50 height=50 /></svg>",
        "<p class=other style='animation: grow 1s linear'></p>",
        "<p class=other style='animation: enter 0.3s 0.1s linear'></p>",
    ];
    for other in others {
        let app = App::new(&format!("{STYLE}{other}"));
        let script = "
            await ui.wait(500);
            await ui.pause();
            same(document.elementFromPoint(125, 5).id, 'box');
            await ui.screenshot('tick.png');
            document.body.append(document.createElement('div'));
            await ui.screenshot('full.png');";
        app.run(script).passes();
        assert_ne!(app.picture("tick.png")[(125, 5)].0, [255; 4], "{other}");
        assert!(app.picture("tick.png") == app.picture("full.png"), "{other}");
    }
}

#[test]
fn twenty_runs_at_once_give_the_same_bytes() {
    let app = App::with_entry("main.tsx", COUNTER);
    app.define(
        "a.test.ts",
        "async run(ui) {
        for (let click = 0; click < 3; click++) { await ui.getById('add').click(); await ui.wait(130); }
        await ui.pause();
        await ui.screenshot('a.png');
        await ui.resume();
    }",
    );
    let start = |run| {
        app.command(&format!("test app tests/a.test.ts --out out/{run}"))
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    };
    for child in Vec::from_iter((0..20).map(start)) {
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }
    let pictures: BTreeSet<_> = (0..20).map(|run| std::fs::read(app.out(&format!("{run}/a.png"))).unwrap()).collect();
    assert_eq!(pictures.len(), 1);
}

#[test]
fn reacts_scheduler_and_effects_finish_with_the_timer_that_started_them() {
    let script = "
        await ui.wait(99);
        await ui.pause();
        await ui.expectText('effect saw early');
        await ui.resume();
        await ui.wait(1);
        await ui.pause();
        await ui.expectText('effect saw late');";
    App::with_entry("main.tsx", COUNTER).run(script).passes();
}

#[test]
fn zero_delay_timers_and_messages_let_time_move() {
    let script = "
        let fired = false;
        setInterval(() => {}, 0);
        const again = () => Promise.resolve().then(() => setTimeout(again, 0));
        again();
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => port2.postMessage(0);
        port2.postMessage(0);
        setTimeout(() => (fired = true), 10);
        await ui.wait(20);
        same([fired, performance.now()], [true, 20]);";
    App::new("").run(script).passes();
}

#[test]
fn a_pause_freezes_everything_and_a_sleep_keeps_it() {
    let script = "
        let frames = 0;
        requestAnimationFrame(function count() { frames++; requestAnimationFrame(count); });
        $('#bar').className = 'wide';
        await ui.wait(250);
        await ui.pause();
        await ui.pause();
        await ui.screenshot('before.png');
        await ui.sleep(120);
        await ui.screenshot('after.png');
        same([frames, performance.now()], [15, 250]);
        await fails(() => ui.getById('bar').click(), 'paused');
        await fails(() => ui.wait(1), 'paused');
        await fails(() => ui.expectText('later'), 'checked once');
        await ui.resume();
        await ui.sleep(10);
        await ui.wait(250);
        same([frames, (await ui.getById('bar').box()).width], [30, 250]);";
    let app = App::new(BAR);
    let run = app.run(script).passes();
    assert_eq!(app.picture("before.png"), app.picture("after.png"));
    let sleep = run.list("/steps").iter().find(|step| step["name"] == "sleep 120").unwrap();
    assert!(sleep["duration_ms"].as_f64().unwrap() >= 120.0);
}

#[test]
fn assertions_retry_in_virtual_time_and_stop_when_they_pass() {
    let script = "
        setTimeout(() => document.body.append('ready'), 3000);
        await ui.expectText('ready');
        same(performance.now(), 3000);
        await fails(() => ui.expectText('never'), 'the visible texts are \"ready\"');
        same(performance.now(), 8000);";
    App::new("").run(script).passes();
}

#[test]
fn looping_animations_are_right_after_a_long_wait() {
    let script = "
        $('#bar').style.animation = 'slide 2s linear infinite';
        await ui.wait(7500);
        same((await ui.getById('bar').box()).x, 75);
        $('#bar').remove();
        document.body.innerHTML += '<p id=fast style=\"animation: slide 3.90625ms linear infinite\">.</p>';
        await ui.wait(1000 + 3.90625 / 2);
        same((await ui.getById('fast').box()).x, 50);";
    App::new(BAR).run(script).passes();
}

#[test]
fn transitions_and_animations_send_their_events() {
    let script = "
        const types = 'transitionrun transitionstart transitionend transitioncancel animationstart animationiteration animationend animationcancel';
        const log = listen(document, types, (event) => `${event.type} ${event.propertyName ?? event.animationName} ${event.elapsedTime} @${Math.round(event.timeStamp)}`);
        $('#bar').className = 'wide';
        await ui.wait(1100);
        same(log.splice(0), ['transitionrun width 0 @0', 'transitionstart width 0 @0', 'transitionend width 1 @1000']);
        $('#bar').style.animation = 'slide 200ms 100ms 2, missing 100ms';
        await ui.wait(1000);
        same(log.splice(0), ['animationstart slide 0 @1200', 'animationiteration slide 0.2 @1400', 'animationend slide 0.4 @1600']);
        $('#bar').style.animation = '';
        await ui.wait(0);
        $('#bar').style.animation = 'slide 1s';
        $('#bar').className = '';
        await ui.wait(100);
        log.length = 0;
        $('#bar').hidden = true;
        await ui.wait(0);
        same(log, ['transitioncancel width 0.1 @2200', 'animationcancel slide 0.1 @2200']);";
    App::new(BAR).run(script).passes();
}

#[test]
fn wall_time_moves_no_scroll_and_joins_no_clicks() {
    let html = "<div id=list style='height: 100px; overflow: auto'><div style='height: 9000px'>rows</div></div>";
    let script = "
        const clicks = listen(document, 'click dblclick', (event) => `${event.type} ${event.detail}`);
        await ui.getById('list').click();
        await ui.getById('list').click();
        await ui.getById('list').doubleClick();
        same(clicks, ['click 1', 'click 1', 'click 1', 'click 2', 'dblclick 2']);

        $('#list').scrollTo({ top: 1000, behavior: 'smooth' });
        await ui.wait(150);
        await ui.sleep(350);
        same($('#list').scrollTop, 500);
        await ui.wait(150);
        await ui.getById('list').fling({ x: 0, y: 2000 });
        await ui.sleep(100);
        same($('#list').scrollTop, 1000);
        await ui.wait(325);
        same($('#list').scrollTop, 1412);
        await ui.wait(3000);
        same($('#list').scrollTop, 1650);";
    App::new(html).run(script).passes();
}

#[test]
fn durations_are_bounded() {
    let script = "
        await ui.wait(300000);
        for (const ms of [-1, 300001, NaN, '5']) await fails(() => ui.wait(ms), 'from 0 to 300000');
        await fails(() => ui.sleep(60000), 'left before the timeout');";
    App::new("").env("ARGUI_TEST_TIMEOUT_MS", "unreadable").run(script).passes();
    App::new("").run("await new Promise((done) => setTimeout(done, 5))").fails(&["The clock only moves in ui.wait()"]);
}
