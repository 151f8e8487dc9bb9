//! What the comparison with Chromium has shown, on pages that need no browser.

use crate::app::App;

#[test]
fn an_animation_that_is_taken_away_leaves_nothing_behind() {
    let html = "<style>@keyframes slide { to { translate: 100px } } .on { animation: slide 1s linear infinite }</style>
        <p id=a class=on>a";
    App::new(html)
        .run("await ui.wait(500); same((await ui.getById('a').box()).x, 50); $('#a').className = ''; same((await ui.getById('a').box()).x, 0);")
        .passes();
}

#[test]
fn imported_sheets_keep_their_order_their_conditions_and_every_pseudo_class() {
    let html = r#"<style>@layer low, high; /* @import "no.css"; */ @import url(css/a.css) layer(high);
        @import "no.css" (min-width: 2000px); @layer low { div { width: 1px } }</style><div><input required></div>"#;
    App::new(html)
        .file("css/a.css", "@import 'b.css'; @import 'a.css'; div { width: 20px }")
        .file("css/b.css", "div { width: 10px } div:has(:invalid) { height: 30px }")
        .file("no.css", "div { width: 99px }")
        .run("same([$('div').offsetWidth, $('div').offsetHeight], [20, 30]);")
        .passes();
}

#[test]
fn a_field_is_as_wide_as_its_columns_unless_it_stretches() {
    let html = "<input><input size=10><textarea cols=40></textarea><p style='display: grid'><input></p>";
    App::new(html)
        .run("same([...document.querySelectorAll('input, textarea')].map((field) => field.offsetWidth), [185, 105, 342, 800]);")
        .passes();
}

#[test]
fn use_draws_a_symbol_from_a_file_or_from_another_svg() {
    let symbol = |id: &str, fill: &str| {
        format!("<symbol id='{id}' viewBox='0 0 1 1'><rect width='1' height='1' fill='{fill}'/></symbol>")
    };
    let icon = |href: &str| format!("<svg width=20 height=20 style='display: block'><use href='{href}'/></svg>");
    let app = App::new(&format!(
        "{}{}<svg style='display: none'>{}</svg>",
        icon("/icons.svg#a"),
        icon("#b"),
        symbol("b", "blue")
    ))
    .file("public/icons.svg", format!("<svg xmlns='http://www.w3.org/2000/svg'>{}</svg>", symbol("a", "red")));
    app.run("await ui.screenshot('a.png'); same(document.querySelectorAll('rect').length, 1); same(document.getElementById('b').parentNode.localName, 'svg');")
        .passes();
    let picture = app.picture("a.png");
    assert_eq!([picture[(10, 10)].0, picture[(10, 30)].0], [[255, 0, 0, 255], [0, 0, 255, 255]]);
}

#[test]
fn an_element_that_can_no_longer_have_the_focus_is_told_so() {
    for change in ["this.remove()", "this.disabled = true", "this.inert = true", "this.hidden = true"] {
        App::new(&format!("<button onclick='{change}'>a</button>"))
            .run("const log = listen(window, 'focus blur'); await ui.getByText('a').click(); same([log, document.activeElement.localName], [['focus', 'blur'], 'body']);")
            .passes();
    }
}

#[test]
fn a_sticky_box_keeps_its_inset_until_its_parent_ends() {
    let html = "<div id=list style='height: 100px; overflow: auto'><div style='height: 200px; padding-top: 50px'>
        <div id=head style='position: sticky; top: 10px; height: 20px; background: red'></div></div>
        <div style='height: 500px'></div><div id=foot style='position: sticky; bottom: 0; height: 20px'></div></div>";
    let app = App::new(html);
    app.run(
        "const tops = [];
        for (const to of [0, 100, 240, 100]) { $('#list').scrollTop = to; tops.push((await ui.getById('head').box()).y); }
        same([tops, (await ui.getById('foot').box()).y], [[50, 10, -10, 10], 80]);
        await ui.getById('head').click(); await ui.screenshot('a.png');",
    )
    .passes();
    assert_eq!([5, 15, 35].map(|y| app.picture("a.png")[(50, y)].0[1]), [255, 0, 255]);
}
