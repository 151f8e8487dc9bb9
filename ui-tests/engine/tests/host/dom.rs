//! The DOM, HTML and the CSSOM, where they meet layout and input. The Web Platform Tests in `ui-tests/wpt` cover the rest.

use crate::app::App;

#[test]
fn a_shadow_tree_is_laid_out_with_its_slots_and_retargets_input() {
    let script = "
        customElements.define('x-card', class extends HTMLElement {
            connectedCallback() {
                this.attachShadow({ mode: 'open' }).innerHTML = '<p><slot name=title>None</slot></p><button>Go</button>';
            }
        });
        await ui.expectText('Title');
        await ui.expectNoText('Unslotted');
        const button = $('x-card').shadowRoot.querySelector('button');
        const [log, box] = [listen(document, 'click', (event) => event.target.localName), button.getBoundingClientRect()];
        await ui.at(box.x + 2, box.y + 2).click();
        same([log, document.activeElement, $('x-card').shadowRoot.activeElement], [['x-card'], $('x-card'), button]);
        $('b').slot = 'other';
        await ui.expectText('None');
        $('i').slot = 'title';
        await ui.expectText('Unslotted');
        document.body.append($('i'));
        await ui.expectText('None');
        await ui.expectText('Unslotted');";
    App::new("<x-card><b slot=title>Title</b><i>Unslotted</i></x-card>").run(script).passes();
}

#[test]
fn layout_follows_any_series_of_mutations() {
    let script = "
        let state = 7;
        const pick = (items) => items[(state = (state * 48271) % 2147483647) % items.length];
        const boxes = Array.from({ length: 24 }, (_, index) => Object.assign(document.createElement('div'), { textContent: index }));
        const slots = boxes.slice(0, 4).map((host) => host.attachShadow({ mode: 'open' }).appendChild(document.createElement('slot')));
        const text = (node) => node.nodeType === 3 ? [node.data] : [...(node.shadowRoot ?? node).childNodes].flatMap((child) =>
            child.localName === 'slot' ? child.assignedNodes().flatMap(text) : text(child));
        for (let round = 0; round < 300; round++) {
            for (let count = pick([1, 2, 9]); count > 0; count--) {
                const [node, parent] = [pick(boxes), pick([$('main'), $('main'), ...boxes])];
                if (pick([0, 0, 0, 0, 1])) node.remove();
                else if (pick([0, 0, 0, 0, 0, 0, 0, 1])) pick(slots).name = pick(['', '', 'other']);
                else if (!node.contains(parent)) parent.insertBefore(node, pick([...parent.children, null]));
            }
            const tops = [];
            const walk = (node) => [...node.children].forEach((child) => {
                const [box] = child.getClientRects();
                if (box?.height) tops.push(box.y);
                walk(child);
            });
            walk($('main'));
            same(tops, tops.toSorted((a, b) => a - b));
            same($('main').offsetHeight, 20 * text($('main')).length);
        }";
    App::new("<main style='line-height: 20px'></main>").run(script).passes();
}

#[test]
fn live_lists_follow_any_series_of_mutations() {
    let script = "
        let state = 11;
        const pick = (items) => items[(state = (state * 48271) % 2147483647) % items.length];
        const table = $('table');
        const sections = ['tfoot', 'tbody', 'thead', 'tbody'].map((name) => table.appendChild(document.createElement(name)));
        const rows = Array.from({ length: 80 }, () => document.createElement('tr'));
        const lists = { '.on': table.getElementsByClassName('on'), tr: table.getElementsByTagName('tr') };
        const find = (selector) => [...table.querySelectorAll(selector)];
        for (let round = 0; round < 400; round++) {
            for (let count = pick([1, 1, 3, 70]); count > 0; count--) {
                const [row, parent] = [pick(rows), pick([table, ...sections])];
                pick([
                    () => row.remove(),
                    () => row.classList.toggle('on'),
                    () => parent.insertBefore(row, pick([...parent.children, null])),
                    () => parent.append(row),
                    () => (round % 9 ? table.prepend(pick(sections)) : pick([() => table.remove(), () => document.body.append(table)])()),
                ])();
            }
            for (const selector in lists) same([...lists[selector]], find(selector));
            same([...table.rows], [...find('thead > tr'), ...find('tbody > tr, table > tr'), ...find('tfoot > tr')]);
            same([...sections[1].rows], [...sections[1].children]);
        }";
    App::new("<table></table>").run(script).passes();
}

#[test]
fn edits_to_rules_reach_the_page() {
    let script = r#"
        const [{ sheet }, width] = [document.querySelectorAll('style')[1], () => $('div').offsetWidth];
        same([...sheet.cssRules].map((rule) => rule.cssText), ['div { width: 10px; }', '@media print {\n  div { width: 1px; }\n}']);
        sheet.cssRules[0].style.width = '20px';
        same(width(), 20);
        sheet.cssRules[1].media.mediaText = 'screen';
        same(width(), 1);
        sheet.insertRule('div:focus-within, div { width: 30px }', 2);
        same(width(), 30);
        await fails(() => sheet.insertRule('div:nonsense {}'), 'failed to parse');
        const adopted = new CSSStyleSheet();
        adopted.replaceSync('div { width: 40px }');
        document.adoptedStyleSheets.push(adopted);
        same(width(), 40);
        adopted.disabled = sheet.disabled = true;
        same(width(), 800);
        $('div').style.touchAction = 'none';
        $('div').style.width = '5px';
        same([$('div').style.touchAction, width()], ['none', 5]);"#;
    App::new("<style>div{width:10px} a:bad{} @media print{div{width:1px}}</style><div></div>").run(script).passes();
}

#[test]
fn editable_content_is_typed_into() {
    let script = "
        const log = listen(document, 'input', (event) => event.inputType);
        await ui.getByText('one').click();
        await ui.keyboard.type('!\\ntwo');
        same($('div').innerHTML, '<p>one!</p><p>two</p>');
        for (const key of ['Home', 'Backspace', 'Backspace']) await ui.keyboard.press(key);
        same($('div').innerHTML, '<p>onetwo</p>');
        await ui.getById('editor').fill('new');
        same($('div').innerHTML, '<p>new</p>');
        same([...new Set(log)], ['insertText', 'insertParagraph', 'deleteContentBackward']);";
    App::new("<div id=editor contenteditable><p>one</p></div>").run(script).passes();
}

#[test]
fn text_is_cut_and_pasted_with_keys() {
    let script = "
        const log = listen(document, 'cut paste input', (event) => event.inputType ?? event.type);
        await ui.getById('a').click();
        for (const key of ['Control+a', 'Control+x', 'Tab', 'Control+v', 'Control+v']) await ui.keyboard.press(key);
        same([$('#a').value, $('#b').value], ['', 'hihi']);
        same(log, ['cut', 'deleteByCut', 'paste', 'insertFromPaste', 'paste', 'insertFromPaste']);
        $('#b').select();
        same([document.execCommand('copy'), await navigator.clipboard.readText()], [true, 'hihi']);";
    App::new("<input id=a value=hi><input id=b>").run(script).passes();
}

#[test]
fn a_draggable_element_is_dropped_only_where_it_is_accepted() {
    let script = "
        $('#card').ondragstart = (event) => event.dataTransfer.setData('text/plain', 'card');
        $('#yes').ondragover = (event) => event.preventDefault();
        const log = listen(document, 'drop dragend click', (event) => `${event.type} ${event.dataTransfer?.dropEffect}`);
        $('#yes').ondrop = (event) => log.push(event.dataTransfer.getData('text'));
        await ui.getById('card').dragTo(ui.getById('no'));
        await ui.getById('card').dragTo(ui.getById('yes'));
        same(log, ['dragend none', 'drop copy', 'card', 'dragend copy']);";
    App::new("<p id=card draggable=true>Card</p><p id=yes>Yes</p><p id=no>No</p>").run(script).passes();
}

#[test]
fn a_pattern_may_hold_dashes_and_slashes() {
    let script = "same([...document.querySelectorAll('input')].map((input) => input.validity.patternMismatch), [true, false, true, false]);";
    let html =
        "<input pattern=[0-9]{2}-[0-9] value=1><input pattern=[0-9]{2}-[0-9] value=12-3><input pattern=a/b value=c>
        <input pattern=[(] value=invalid-patterns-are-ignored>";
    App::new(html).run(script).passes();
}

#[test]
fn a_disabled_field_set_styles_its_controls_as_disabled() {
    let script = "
        const opacity = () => getComputedStyle($('button')).opacity;
        same(opacity(), '0.5');
        $('fieldset').disabled = false;
        same(opacity(), '1');";
    App::new("<style>button:disabled { opacity: 0.5 }</style><fieldset disabled><button>a</button></fieldset>")
        .run(script)
        .passes();
}

#[test]
fn the_dialog_that_was_opened_last_is_on_top() {
    let script = "
        $('#b').showModal();
        $('#a').showModal();
        same(document.elementFromPoint(400, 300).id, 'a');";
    App::new("<dialog id=a>Same</dialog><dialog id=b>Same</dialog>").run(script).passes();
}

#[test]
fn sheets_match_by_language_and_direction() {
    let script = "same([...document.querySelectorAll('p')].map((p) => p.offsetHeight), [1, 0, 1, 2, 0]);";
    let html = "<style>p { margin: 0; height: 0 } p:lang(de) { height: 1px } p:dir(rtl) { height: 2px }</style>
        <div lang=de-AT><p></p><div lang=en><p></p><p lang=de></p></div></div><div dir=rtl><p></p><p dir=ltr></p></div>";
    App::new(html).run(script).passes();
}

#[test]
fn the_focus_shows_unless_the_mouse_gave_it() {
    let script = "
        const shown = () => $(':focus-visible')?.id;
        $('#a').focus();
        same(shown(), 'a');
        await ui.getById('b').click();
        same(shown(), undefined);
        $('#a').focus();
        same(shown(), undefined);
        await ui.keyboard.press('Tab');
        same(shown(), 'b');";
    App::new("<button id=a>a</button><button id=b>b</button>").run(script).passes();
}

#[test]
fn popovers_and_details_open_and_close() {
    let script = "
        await ui.expectNoText('Tip');
        await ui.getByText('Help').click();
        await ui.expectText('Tip');
        await ui.keyboard.press('Escape');
        await ui.expectNoText('Tip');
        await ui.getByText('Help').click();
        await ui.expectNoText('Inside');
        await ui.getByText('More').click();
        await ui.expectText('Inside');
        await ui.expectNoText('Tip');";
    let html = "<button popovertarget=tip>Help</button><div id=tip popover>Tip</div>
        <details><summary>More</summary><p>Inside</p></details>";
    App::new(html).run(script).passes();
}

#[test]
fn classic_scripts_share_globals_and_see_the_page_so_far() {
    let html = "<script>const seen = [];</script><p>a</p>
        <script src='https://example.com/tag.js' onerror='seen.push(`offline`)'></script>
        <script>seen.push(document.querySelectorAll('p').length)</script><p>b</p>";
    App::new(html).run("same(seen, ['offline', 1]);").passes();
}

#[test]
fn nodes_show_no_internals() {
    let script = "
        $('input').value = 'x';
        await ui.getByRole('textbox').click();
        same([$('form'), $('input'), $('p').firstChild, document.createRange()].map(Object.keys), [['0'], [], [], []]);
        await fails(() => Node.prototype.insertBefore.call({}, $('p'), null), 'Illegal invocation');";
    App::new("<form><input></form><p>text</p>").run(script).passes();
}
