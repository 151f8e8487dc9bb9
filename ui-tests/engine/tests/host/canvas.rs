//! The 2D context of a canvas, by the colour of chosen pixels.

use crate::app::App;

const WHITE: [u8; 3] = [255; 3];
const RED: [u8; 3] = [255, 0, 0];
const BLUE: [u8; 3] = [0, 0, 255];

fn with_canvas() -> App {
    App::new("<canvas width=200 height=100 style='display: block'></canvas>.")
}

fn drawing(code: &str) -> String {
    format!("const c = $('canvas').getContext('2d'); c.fillStyle = 'red'; {code}; await ui.screenshot('a.png');")
}

#[track_caller]
fn draws(code: &str, expected: &[(u32, u32, [u8; 3])]) {
    let app = with_canvas();
    let run = app.run(&drawing(code)).passes();
    assert!(!run.output.contains("leave out"), "{}", run.output);
    let picture = app.picture("a.png");
    for &(x, y, color) in expected {
        let pixel = picture[(x, y)];
        assert!(pixel.0.iter().zip(color).all(|(part, wanted)| part.abs_diff(wanted) <= 8), "{x},{y} is {pixel:?}");
    }
}

#[test]
fn shapes_follow_the_transform_and_the_clip() {
    let code = "
        c.save(); c.translate(50, 50); c.scale(2, 2); c.arc(0, 0, 20, 0, 2 * Math.PI); c.clip();
        c.fillRect(0, -50, 50, 100); c.restore();
        same([c.isPointInPath(20, 50), c.isPointInPath(15, 15), c.getTransform().isIdentity], [true, false, true]);
        c.beginPath(); c.moveTo(100, 20); c.lineTo(140, 20); c.scale(1, 5);
        c.lineWidth = 4; c.strokeStyle = 'hsl(240 100% 50%)'; c.stroke(); c.resetTransform();
        c.fill(new Path2D('M150 50h40v40h-40zm10 10h20v20h-20z'), 'evenodd');
        c.beginPath(); c.roundRect(100, 50, 40, 40, 20); c.fill()";
    let clipped = [(70, 50, RED), (30, 50, WHITE), (85, 15, WHITE)];
    let stroked = [(120, 28, BLUE), (120, 33, WHITE)];
    let others = [(155, 55, RED), (170, 70, WHITE), (120, 70, RED), (102, 52, WHITE)];
    draws(code, &[&clipped[..], &stroked, &others].concat());
}

#[test]
fn clearing_and_resizing_take_away_what_was_drawn() {
    draws("c.fillRect(0, 0, 200, 100); c.clearRect(10, 10, 20, 20)", &[(20, 20, WHITE), (50, 20, RED)]);
    let code = "
        c.fillRect(0, 0, 200, 100); await ui.screenshot('before.png');
        c.canvas.width = 200; same(c.fillStyle, '#000000'); c.fillRect(0, 0, 9, 9)";
    draws(code, &[(4, 4, [0; 3]), (50, 20, WHITE)]);
}

#[test]
fn gradients_alpha_and_other_canvases_are_drawn() {
    let code = "
        const other = document.createElement('canvas').getContext('2d');
        other.fillStyle = other.createLinearGradient(0, 0, 300, 0);
        other.fillStyle.addColorStop(1, 'blue'); other.fillStyle.addColorStop(0, 'red');
        other.fillRect(0, 0, 300, 150); c.drawImage(other.canvas, 0, 0, 200, 50);
        c.globalAlpha = 0.5; c.fillRect(0, 60, 50, 40)";
    draws(code, &[(1, 20, RED), (198, 20, BLUE), (20, 55, WHITE), (20, 80, [255, 128, 128])]);
}

#[test]
fn text_is_measured_and_aligned_in_its_font() {
    let code = "
        c.font = 'bold 100px Courier'; c.font = 'nonsense';
        same([Math.round(c.measureText('abc').width), c.measureText('').width], [180, 0]);
        c.textAlign = 'right'; c.textBaseline = 'top'; c.fillText('\u{2588}', 200, 0)";
    draws(code, &[(170, 50, RED), (130, 50, WHITE)]);
}

#[test]
fn what_a_canvas_leaves_out_is_named() {
    let code = "c.shadowColor = 'blue'; c.shadowBlur = 4; c.fillRect(0, 0, 9, 9); c.getImageData(0, 0, 1, 1)";
    with_canvas().run(&drawing(code)).passes().says(&["leave out shadows on a <canvas>", "getImageData"]);
}
