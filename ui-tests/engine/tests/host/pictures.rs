//! Screenshots, fonts and stored snapshots.

use timetrial::files;

use crate::app::App;

const CARD: &str = "<h1>Title</h1><div style='position: absolute; left: 100px; top: 200px; width: 30px; height: 20px; background: #336699'></div><button disabled>Go</button>";

#[test]
fn a_screenshots_name_cannot_leave_the_output_folder() {
    let app = App::new(CARD);
    files::create_dir(&app.out("")).unwrap();
    std::os::unix::fs::symlink(app.top.join("escaped.png"), app.out("link.png")).unwrap();
    let script = format!(
        "for (const name of ['../escaped.png', '{}/escaped.png', 'a/b.png', 'a\\\\b.png', '.a.png', 'a..png', 'é.png', 'report.json', '']) {{
          await fails(() => ui.screenshot(name), 'a name has');
          await fails(() => ui.expectScreenshot(name), 'a name has');
        }}
        await fails(() => ui.expectAccessibilityTree('../escaped'), 'a name has');
        await fails(() => ui.screenshot('link.png'), 'link.png');
        await ui.screenshot('plain.png');
        document.body.replaceChildren();
        await fails(() => ui.screenshot('blank.png'), 'all one colour');",
        app.top.display()
    );
    let run = app.run_with("--update", &script).passes();
    assert_eq!(run.list("/artifacts"), ["plain.png"]);
    assert!(!app.top.join("escaped.png").exists());
}

#[test]
fn a_change_of_one_colour_fails_with_a_diff_that_shows_it() {
    let (app, expect) = (App::new(CARD), "await ui.expectScreenshot('card.png');");
    app.run(expect).fails(&["there is no stored picture", "tests/snapshots/a/card.png", "--update"]);
    app.run_with("--update", expect).passes();
    app.run(expect).passes();

    let change = "$('div').style.background = '#33669a';";
    app.run(&format!("{change} {expect}")).fails(&["600 pixels differ", "between (100, 200) and (129, 219)"]);
    let diff = app.picture("card.diff.png");
    let marked: Vec<_> = diff.enumerate_pixels().filter(|(_, _, pixel)| pixel.0 == [255, 0, 64, 255]).collect();
    assert_eq!((marked.len(), marked[0].0, marked[0].1), (600, 100, 200));

    let tolerated = "
        await ui.expectScreenshot('card.png', { threshold: 1 });
        await ui.expectScreenshot('card.png', { maxDifferentPixels: 600 });
        await fails(() => ui.expectScreenshot('card.png', { maxDifferentPixels: 599 }), '599 may');
        await ui.window('main').resize({ width: 700, height: 600 });
        await fails(() => ui.expectScreenshot('card.png'), 'the picture is 700x600');";
    app.run(&format!("{change} {tolerated}")).passes();
}

#[test]
fn the_accessibility_tree_is_an_insta_snapshot() {
    let (app, expect) = (App::new(CARD), "await ui.expectAccessibilityTree('card');");
    app.run(expect).fails(&["there is no stored tree"]);
    app.run_with("--update", expect).passes();
    let stored = files::read_text(&app.top.join("app/tests/snapshots/a/card.snap")).unwrap();
    assert_eq!(stored, "---\nsource: timetrial-ui\n---\n- heading \"Title\" [level=1]\n- button \"Go\" [disabled]\n");
    app.run(&format!("{expect} {expect}")).passes();
    app.run(&format!("$('button').disabled = false; {expect}"))
        .fails(&["from line 2 on:\n- - button \"Go\" [disabled]\n+ - button \"Go\""]);
}

#[test]
fn each_face_and_the_apps_own_font_is_used() {
    let html = "<style>@font-face { font-family: Own; src: url(own.ttf) }</style><span id=s>Wide illicit text</span>";
    let script = "
        const faces = ['16px sans-serif', 'bold 16px sans-serif', 'italic 16px sans-serif', '16px monospace', '16px serif', '16px Own', '16px Unknown'];
        for (const [index, font] of faces.entries()) { $('#s').style.font = font; await ui.screenshot(`${index}.png`); }";
    let app = App::new(html).file("own.ttf", dejavu::sans_condensed::regular());
    app.run(script).passes();
    let pictures: Vec<_> = (0..7).map(|index| app.picture(&format!("{index}.png")).into_raw()).collect();
    assert_eq!(std::collections::HashSet::<_>::from_iter(&pictures[..6]).len(), 6);
    assert!(pictures[6] == pictures[4], "an unknown font is not drawn as the serif one");
}

#[test]
fn a_shadow_is_blurred_as_css_says_at_any_scale() {
    let app = App::new(
        "<div style='height: 200px; background: white; box-shadow: 0 0 40px black, inset 0 0 40px black'></div>",
    );
    for scale in [1, 2] {
        app.program(&format!("screenshot app --out out/a.png --scale {scale}")).passes();
        // One standard deviation out, 15.9% of a blurred edge is left.
        let greys = [180, 220].map(|y| app.picture("a.png")[(400 * scale, y * scale)][0]);
        assert!(greys.iter().all(|grey| grey.abs_diff(215) <= 5), "{greys:?} at scale {scale}");
    }
}
