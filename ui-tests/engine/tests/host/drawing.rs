//! What pictures show, by the colour of chosen pixels.

use crate::app::App;

const WHITE: [u8; 3] = [255; 3];
const RED: [u8; 3] = [255, 0, 0];
const BLUE: [u8; 3] = [0, 0, 255];

fn picture_of(html: &str) -> image::RgbaImage {
    let app = App::new(&format!("<style>svg, div {{ display: block; width: 40px; height: 40px }}</style>{html}"));
    let run = app.run("await ui.screenshot('a.png');").passes();
    assert!(!run.output.contains("leave out"), "{}", run.output);
    app.picture("a.png")
}

fn is_near(pixel: &image::Rgba<u8>, color: [u8; 3]) -> bool {
    pixel.0.iter().zip(color).all(|(part, wanted)| part.abs_diff(wanted) <= 3)
}

/// The page is a column of boxes of 40 px. Checks the middle of each.
#[track_caller]
fn middles_are(html: &str, colors: &[[u8; 3]]) {
    let picture = picture_of(html);
    for (index, color) in (0..).zip(colors) {
        let pixel = picture[(20, 20 + 40 * index)];
        assert!(is_near(&pixel, *color), "box {index} is {pixel:?}, and not {color:?}");
    }
}

#[test]
fn an_svg_takes_its_paint_from_sheets_variables_and_other_svgs() {
    middles_are(
        "<style>.red { fill: red } rect { --c: blue }</style>
        <svg><rect class=red width=40 height=40 /></svg>
        <svg><rect fill='var(--c)' width=40 height=40 /></svg>
        <svg style='color: oklch(0.628 0.2577 29.23)'><path d='M0 20h40' stroke=currentColor stroke-width=9 /></svg>
        <svg><rect fill='url(#fade)' width=40 height=40 /></svg>
        <svg><linearGradient id=fade><stop stop-color=blue /><stop offset=1 style='stop-color: blue' /></linearGradient></svg>",
        &[RED, BLUE, RED, BLUE, WHITE],
    );
}

#[test]
fn filters_clips_and_layers_are_drawn() {
    middles_are(
        "<div style='background: red; filter: grayscale(1)'></div>
        <div style='background: yellow; filter: invert(1) blur(1px)'></div>
        <div style='background: yellow'><div style='backdrop-filter: invert(1) blur(2px)'></div></div>
        <div><div style='position: absolute; background: red; clip: rect(0 0 0 0)'></div></div>
        <div style='position: fixed; z-index: 5'><div style='position: fixed; z-index: -1; background: red'></div></div>",
        &[[54; 3], BLUE, BLUE, WHITE, RED],
    );
}

#[test]
fn text_is_drawn_wherever_it_stands() {
    let pages = [
        "<svg style='width: 200px'><text y=30 font-size=30 fill=red>Label</text></svg>",
        "<style>::placeholder { color: red }</style><input placeholder=Name style='font-size: 30px'>",
        "<input type=number value=41 style='font-size: 30px; color: red'>",
        "<label><select style='font-size: 30px; color: red'><option>Free</select></label>",
        "<h1 style='background: red; background-clip: text; color: transparent'>Title</h1>",
        "<a style='text-decoration: underline red 4px; color: transparent'><p>block</p></a>",
    ];
    for html in pages {
        let ink = picture_of(html).pixels().filter(|pixel| is_near(pixel, RED)).count();
        assert!((60..1500).contains(&ink), "{ink} red pixels in {html}");
    }
}

#[test]
fn what_is_not_drawn_is_named_and_again_when_a_picture_is_stored() {
    App::new("<p>a</p><video></video><video></video><embed style='display: none'>")
        .run_with("--update", "await ui.expectScreenshot('a.png');")
        .passes()
        .says(&["pictures leave out <video>", "a.png is stored without what the host does not draw: <video>\n"]);
}
