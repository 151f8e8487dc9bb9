//! Boxes and hit testing. The numbers are Chromium's.

use crate::app::App;

/// Checks the x, y, width and height of each element that has an id, to the nearest pixel.
#[track_caller]
fn boxes_are(html: &str, expected: &str) {
    let script = format!(
        "const box = (each) => {{ const {{ x, y, width, height }} = each.getBoundingClientRect(); return [x, y, width, height].map(Math.round); }};
        same([...document.querySelectorAll('[id]')].map(box), {expected});"
    );
    App::new(&format!("<style>i {{ display: block; height: 10px }} td {{ padding: 0 }}</style>{html}"))
        .run(&script)
        .passes();
}

#[test]
fn content_outside_cells_gets_a_cell() {
    boxes_are(
        "<div style='display: table; min-width: 100%'><i id=a></i><i id=b style='width: 30px'></i></div>",
        "[[0, 0, 800, 10], [0, 10, 30, 10]]",
    );
}

#[test]
fn columns_share_the_width_by_content_and_by_percentage() {
    boxes_are(
        "<table style='width: 600px; border-spacing: 0'><caption id=a><i></i></caption>
        <tr><td id=b><i style='width: 20px'></i><td id=c><i style='width: 40px'></i>
        <td id=d style='width: 50%; max-width: 0'><i style='width: 900px'></i></table>",
        "[[0, 0, 600, 10], [0, 10, 100, 10], [100, 10, 200, 10], [300, 10, 300, 10]]",
    );
}

#[test]
fn collapsed_borders_are_shared() {
    boxes_are(
        "<table id=a style='border-collapse: collapse'><tr style='border-bottom: 4px solid'><td id=b><i style='width: 20px'></i><tr><td id=c><i></i></table>",
        "[[0, 0, 20, 24], [0, 0, 20, 12], [0, 12, 20, 12]]",
    );
}

#[test]
fn limits_take_keywords() {
    boxes_are(
        "<div id=a style='max-width: fit-content'><i style='width: 50px'></i></div>
        <div id=b style='width: 5px; min-width: max-content'><i style='width: 70px'></i></div>",
        "[[0, 0, 50, 10], [0, 10, 70, 10]]",
    );
}

#[test]
fn container_queries_and_units_follow_the_nearest_container() {
    boxes_are(
        "<style>div { container: box / inline-size } i { width: 50cqw } @container box (width < 100px) { i { height: 30px } }</style>
        <div style='width: 80px'><i id=a></i><div style='width: 200px'><i id=b></i></div></div>",
        "[[0, 0, 40, 30], [0, 30, 100, 10]]",
    );
}

#[test]
fn clamped_lines_closed_details_and_contents_take_no_room() {
    boxes_are(
        "<body style='line-height: 20px'>
        <div id=a style='display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2; overflow: hidden'>a<br>b<br>c</div>
        <details id=b><summary>a</summary>text<p>more</p></details>
        <div style='display: flex; gap: 5px'><div style='display: contents'><i style='width: 10px'></i><i id=c style='width: 10px'></i></div></div>",
        "[[0, 0, 800, 40], [0, 40, 800, 20], [15, 60, 10, 10]]",
    );
}

#[test]
fn arial_has_its_own_widths() {
    boxes_are("<span id=a style='font: 100px Arial'>Wide</span>", "[[0, 1, 228, 112]]");
}

#[test]
fn the_parts_of_an_svg_have_boxes_and_are_hit() {
    let html = "<svg width=200 height=100 viewBox='0 0 20 10' style='display: block'><g id=a transform='translate(5 0)'><circle id=b cx=5 cy=5 r=4 /></g></svg>";
    boxes_are(html, "[[60, 10, 80, 80], [60, 10, 80, 80]]");
    App::new(html).run("same([[100, 50], [62, 12]].map(([x, y]) => document.elementFromPoint(x, y).localName), ['circle', 'svg']);").passes();
}

#[test]
fn a_hit_follows_clips_round_corners_and_the_top_layer() {
    let html = "<div style='height: 50px; overflow: hidden'><p style='margin: 0; height: 100px; border-radius: 20px; position: relative'></p></div>
        <div style='transform: scale(1); height: 0; overflow: hidden'><dialog>a</dialog></div>";
    let script = "const at = (x, y) => document.elementFromPoint(x, y).localName;
        same([at(50, 25), at(1, 1), at(50, 75)], ['p', 'div', 'html']);
        $('dialog').showModal();
        same(at(400, 300), 'dialog');";
    App::new(html).run(script).passes();
}

#[test]
fn a_textarea_is_as_high_to_scripts_as_its_text() {
    App::new("<textarea style='height: 0; padding: 0; border: 0; line-height: 20px'>a\nb\nc</textarea>")
        .run("same($('textarea').scrollHeight, 60);")
        .passes();
}

/// Only what a change can affect is restyled and laid out again, so the result is checked against a fresh copy.
#[test]
fn any_series_of_changes_ends_where_a_fresh_page_does() {
    let html = "<style>
        .a { display: flex; gap: 3px } .b { display: inline-block; padding: 2px } .c { display: contents } .d { display: none }
        .e { position: absolute; left: 9px } .f { display: table-cell; border: 1px solid } .g { font-size: 20px } .h { float: left }
        .i { display: inline; margin: 0 4px } .j { display: grid; grid-template-columns: auto 1fr } .k::before { content: 'k' }
        .l { position: relative; max-width: fit-content } .m { display: table; border-collapse: collapse }
        p:first-child { padding-left: 1px } p:last-child { padding-right: 2px } div:nth-child(odd) { padding-top: 1px }
        div:nth-last-child(2) > p { padding-bottom: 3px } .a + p { margin-left: 5px } .b ~ div p { margin-right: 7px }
        :empty { min-height: 4px } :empty + div { border-left: 3px solid } [data-on] > * { letter-spacing: 1px } div:has(> .g) { padding-bottom: 2px }
        div:has([data-on]) p { border-top: 1px solid } p:has(+ .k) { border-bottom: 2px solid }
    </style><main style='position: relative'></main><main style='position: relative'></main>";
    let script = "
        let seed = 1;
        const pick = (list) => list[(seed = (seed * 48271) % 2147483647) % list.length];
        const [main, copy] = document.querySelectorAll('main');
        const boxes = (root) => [...root.querySelectorAll('*')].map((each) => {
          const [box, origin] = [each, root].map((it) => it.getBoundingClientRect());
          return each.getClientRects().length === 0 ? null : [box.x - origin.x, box.y - origin.y, box.width, box.height].map((it) => Math.round(it * 4 + 0.1));
        });
        const make = () => Object.assign(document.createElement(pick(['div', 'div', 'p'])), { textContent: pick(['', 'one', 'two words']) });
        const changes = [
          (node) => node.append(make()), (node) => node.prepend(make()), (node) => node.after(make()), (node) => node.remove(),
          (node) => node.classList.toggle(pick([...'abcdefghijklm'])), (node) => (node.className = pick([...'abcfgijkl'])),
          (node) => node.toggleAttribute('data-on'), (node) => (node.style.width = pick(['', '50%', '90px'])),
          (node) => node.firstChild?.nodeType === 3 && (node.firstChild.data = pick(['', 'x', 'some longer text'])),
        ];
        for (const root of [main, copy]) root.style.cssText += 'display: flow-root; width: 300px';
        for (let round = 0; round < 250; round++) {
          const all = main.querySelectorAll('*');
          if (all.length > 24) main.firstChild.remove();
          if (all.length < 4) main.append(make());
          const before = main.innerHTML;
          for (let count = pick([1, 1, 3]); count > 0 && main.firstChild; count--) pick(changes)(pick(main.querySelectorAll('*')));
          copy.replaceChildren(...main.cloneNode(true).childNodes);
          try { same(boxes(main), boxes(copy)); } catch (error) { throw new Error(`from ${before}\\nto ${main.innerHTML}\\n${error.message}`); }
        }";
    App::new(html).run(script).passes();
}

#[test]
fn a_shadow_tree_has_its_own_styles() {
    let html = "<style>p { height: 1px } div { width: 70px } div::part(lid) { width: 9px }</style><div><p></p></div>";
    let script = "const root = $('div').attachShadow({ mode: 'open' });
        root.innerHTML = `<style>:host { width: 5px; padding: 2px } p { margin: 0; min-height: 0.5px } ::slotted(p) { width: 30px }</style><p part=lid></p><slot></slot>`;
        const size = (each) => [each.getBoundingClientRect().width, each.getBoundingClientRect().height];
        same([$('div').offsetWidth, size(root.querySelector('p')), size($('p'))], [74, [9, 0.5], [30, 1]]);";
    App::new(html).run(script).passes();
}

#[test]
fn a_transform_in_three_dimensions_is_flattened() {
    boxes_are(
        "<i id=a style='width: 100px; transform: translate3d(5px, 0, 9px) rotateY(60deg)'></i>
        <div style='perspective: 100px; width: 100px'><i id=b style='translate: 0 0 -100px; height: 20px'></i></div>",
        "[[30, 0, 50, 10], [25, 15, 50, 10]]",
    );
}

#[test]
fn content_that_starts_at_the_far_end_scrolls_to_negative_positions() {
    let html = "<style>div { width: 100px; height: 100px; overflow: auto } p { margin: 0; width: 300px; height: 300px; flex: none }</style>
        <div dir=rtl><p></p></div><div style='display: flex; flex-direction: column-reverse'><p></p></div>";
    let script = "const boxes = [...document.querySelectorAll('div')];
        for (const box of boxes) box.scrollTo(-999, -999);
        same(boxes.map((box) => [box.scrollLeft, box.scrollTop, box.scrollHeight]), [[-200, 0, 300], [0, -200, 300]]);";
    App::new(html).run(script).passes();
}

#[test]
fn a_state_an_attribute_and_a_sheet_may_change_at_once() {
    let html = "<style>button:focus { width: 50px } [data-on] + p { width: 60px }</style><button></button><p></p>";
    let script = "same($('p').offsetWidth, 800);
        $('button').focus();
        document.head.append(Object.assign(document.createElement('style'), { textContent: '.other { color: red }' }));
        same($('button').offsetWidth, 50);
        $('button').blur();
        $('button').toggleAttribute('data-on');
        same([$('button').offsetWidth, $('p').offsetWidth], [16, 60]);";
    App::new(html).run(script).passes();
}

#[test]
fn an_inline_element_around_a_block_keeps_its_lines() {
    boxes_are(
        "<body style='line-height: 24px'><div id=a><label style='font-size: 8px; line-height: 1'>Name<i></i></label></div>
        <div id=b><a style='padding: 4px'><i></i></a></div>",
        "[[0, 0, 800, 34], [0, 34, 800, 58]]",
    );
}

#[test]
fn scripts_see_what_a_person_sees() {
    let html = "<a href=#opened style='display: contents'><span>Open</span></a><details><summary>More</summary>Folded</details>
        <svg><title>Chart</title><text y=20>Jan</text><text y=40>Feb</text></svg>";
    let script = "await ui.getByRole('link').click(); same(location.hash, '#opened');
        await ui.expectText('More Jan Feb'); await ui.expectNoText('Folded'); await ui.expectNoText('Chart');";
    App::new(html).run(script).passes();
}

#[test]
fn a_line_break_and_an_empty_span_have_places() {
    boxes_are(
        "<p style='margin: 0; font: 100px Arial'>Wide<br id=a><span id=b> </span>Wide</p>",
        "[[228, 1, 0, 112], [0, 116, 0, 112]]",
    );
}

#[test]
fn what_is_on_top_follows_changes_that_move_nothing() {
    let script = "
        const top = () => document.elementFromPoint(5, 5).id;
        same(top(), 'b');
        for (const [name, value] of [['opacity', '0.5'], ['position', 'relative'], ['scale', '1.5'], ['isolation', 'isolate']]) {
          $('#a').style.setProperty(name, value);
          same([name, top()], [name, 'a']);
          $('#a').style.removeProperty(name);
          same([name, top()], [name, 'b']);
        }
        $('#a').textContent = 'Text is above backgrounds';
        same(top(), 'a');
        $('#a').textContent = '';
        same(top(), 'b');";
    let html = "<style>body { margin: 0 } div { height: 20px }</style><div id=a></div><div id=b style='margin-top: -20px'></div>";
    App::new(html).run(script).passes();
}

#[test]
fn lines_are_broken_again_for_another_width_alignment_or_indent() {
    let script = "
        const [p, word] = [$('p'), $('span')];
        const place = () => [word.offsetLeft, p.offsetHeight];
        same(place(), [0, 20]);
        p.style.textIndent = '7px';
        same(place(), [7, 20]);
        p.style.textIndent = '';
        same(place(), [0, 20]);
        p.style.textAlign = 'right';
        same(word.offsetLeft > 100, true);
        p.style.width = '30px';
        same(p.offsetHeight, 40);";
    App::new("<body style='margin: 0'><p style='width: 300px; font: 16px/20px serif'><span>one</span> two</p>")
        .run(script)
        .passes();
}
