//! The GPU renderer, on lavapipe. `.ci/full.d/ui-gpu` installs that and runs these.

use crate::app::App;

const SCENE: &str = "<body style='background: #eef'><h1 style='color: navy'>On the GPU</h1>
    <div style='margin: 20px; width: 200px; height: 80px; border-radius: 16px; background: linear-gradient(90deg, teal, gold); rotate: 5deg'></div>";

#[test]
fn lavapipe_draws_what_the_cpu_does_and_has_real_timestamps() {
    let (app, script) =
        (App::new(SCENE), "await ui.window('main').resize({ width: 330, height: 240 }); await ui.screenshot('a.png');");
    app.run(script).passes();
    let expected = app.picture("a.png");
    let run = app.run_with("--adapter software-gpu", script).passes();
    let far =
        |(a, b): &(&image::Rgba<u8>, &image::Rgba<u8>)| (0..4).any(|channel| a[channel].abs_diff(b[channel]) > 24);
    let differing = expected.pixels().zip(app.picture("a.png").pixels()).filter(far).count();
    assert!(differing < 330 * 240 / 200, "{differing} pixels differ");

    let adapter = &run.report["adapter"];
    assert!(adapter["name"].as_str().unwrap().contains("llvmpipe") && adapter["timestampQueries"] == true, "{adapter}");
    assert!(run.report["limitations"].to_string().contains("do not estimate a physical GPU's"));
    let frame = run.list("/frameDiagnostics").iter().rfind(|frame| !frame["renderedAtMs"].is_null()).unwrap();
    let (gpu_ms, wall_ms) = (
        frame["gpuMs"].as_f64().unwrap(),
        run.report["metrics"]["phases"]["render.capture"]["totalMs"].as_f64().unwrap(),
    );
    println!("{differing} pixels differ; {gpu_ms} ms on the GPU within {wall_ms} ms of wall time");
    assert!(gpu_ms > 0.0 && gpu_ms <= wall_ms, "{frame}");
    assert_eq!(frame["gpuPasses"][0]["name"], "vello");
}

#[test]
fn a_software_adapter_is_never_chosen_unasked() {
    let run = App::new(SCENE).run_with("--adapter gpu", "await ui.screenshot('a.png')");
    match run.code {
        Some(0) => assert_ne!(run.report["adapter"]["deviceType"], "Cpu"),
        _ => drop(run.fails(&["there is no physical GPU", "--adapter software-gpu"])),
    }
}
