//! Requests, streams, files, messages and the other APIs that need no element.

use crate::app::App;

/// Settles a promise whose work takes tasks or time.
const LATER: &str = "const later = async (promise) => { await ui.wait(1000); return promise; };";

fn passes(script: &str) {
    App::new("").file("data.json", r#"{"a":1}"#).run(&format!("{LATER}{script}")).passes();
}

#[test]
fn xhr_reports_its_states_and_times_out_on_the_virtual_clock() {
    passes(
        "
        ui.route('POST /echo', async (request) => ({ json: [await request.text(), request.headers.get('x-a')], delayMs: 100 }));
        const send = (timeout) => {
            const xhr = Object.assign(new XMLHttpRequest(), { responseType: 'json', timeout });
            const log = listen(xhr, 'readystatechange loadstart load timeout loadend', ({ type }) => type[0] === 'r' ? xhr.readyState : type);
            xhr.open('POST', '/echo');
            xhr.setRequestHeader('X-A', 'b');
            xhr.send('hi');
            return later().then(() => [log, xhr.status, xhr.response]);
        };
        same(await send(0), [[1, 'loadstart', 2, 3, 4, 'load', 'loadend'], 200, ['hi', 'b']]);
        same(await send(50), [[1, 'loadstart', 4, 'timeout', 'loadend'], 0, null]);
        const file = new XMLHttpRequest();
        file.open('GET', '/data.json', false);
        file.send();
        same([file.responseText, file.getResponseHeader('Content-Type')], ['{\"a\":1}', 'application/json']);",
    );
}

#[test]
fn fetch_follows_redirects_and_carries_cookies_and_form_data() {
    passes(
        "
        ui.route('/login', { status: 303, headers: { location: '/me', 'set-cookie': 'id=7; HttpOnly' } });
        ui.route('GET /me', (request) => ({ body: request.headers.get('cookie') }));
        document.cookie = 'theme=dark';
        const me = await fetch('/login', { method: 'POST', body: 'x' });
        same([await me.text(), me.url, me.redirected, document.cookie], ['theme=dark; id=7', 'http://localhost/me', true, 'theme=dark']);
        await fails(() => me.text(), 'already been read');
        const form = new FormData();
        form.append('näme', 'a\\nb');
        same([...await new Request('/', { method: 'POST', body: form }).formData()], [['näme', 'a\\r\\nb']]);
        await fails(() => fetch('/me', { signal: AbortSignal.abort() }), 'aborted');",
    );
}

#[test]
fn another_origin_has_cookies_of_its_own_when_credentials_are_included() {
    passes(
        "
        ui.route('https://api.shop.test/login', { headers: [['set-cookie', 'id=7'], ['set-cookie', 'all=1; Domain=shop.test']] });
        ui.route('*/me', (request) => ({ json: request.headers.get('cookie') }));
        const sent = async (url, credentials) => (await fetch(url, { credentials })).json();
        await fetch('https://api.shop.test/login', { credentials: 'include' });
        same([await sent('https://api.shop.test/me', 'include'), await sent('https://cdn.shop.test/me', 'include')], ['id=7; all=1', 'all=1']);
        same([await sent('https://api.shop.test/me'), await sent('/me'), document.cookie], [null, null, '']);",
    );
}

#[test]
fn bodies_stream_and_text_is_decoded_across_chunks() {
    passes(
        "
        const chunks = [[0xc3], [0xa9, 0x21]].map((bytes) => new Uint8Array(bytes));
        ui.route('/stream', () => new Response(ReadableStream.from(chunks)));
        const [response, texts] = [await fetch('/stream'), []];
        const copy = response.clone();
        for await (const text of response.body.pipeThrough(new TextDecoderStream())) texts.push(text);
        same([texts, response.bodyUsed, await copy.text()], [['é!'], true, 'é!']);
        same(await new Response(new Blob(['a', 'b']).stream()).text(), 'ab');
        same(new TextDecoder('shift_jis').decode(new Uint8Array([0x82, 0xa0])), 'あ');
        await fails(() => new TextDecoder('utf-8', { fatal: true }).decode(chunks[0]), 'not valid');",
    );
}

#[test]
fn files_are_read_and_have_urls() {
    passes(
        "
        const [file, reader] = [new File(['hi'], 'a.txt', { type: 'text/plain' }), new FileReader()];
        const log = listen(reader, 'loadstart load loadend');
        reader.readAsDataURL(file);
        await later();
        same([log, reader.result], [['loadstart', 'load', 'loadend'], 'data:text/plain;base64,aGk=']);
        const url = URL.createObjectURL(file);
        const begun = fetch(url);
        URL.revokeObjectURL(url);
        same(await (await begun).text(), 'hi');
        reader.readAsText(new Blob([new Uint8Array([0xff, 0xfe, 0xe9, 0])]));
        await later();
        same(reader.result, 'é');
        await fails(() => fetch(url), 'Failed to fetch');",
    );
}

#[test]
fn a_test_answers_websockets_and_event_sources() {
    passes(
        "
        ui.routeWebSocket('wss://chat.test/*', (socket) => socket.onMessage((text) => text === 'bye' ? socket.close({ code: 4000 }) : socket.send(`${text}!`)));
        const talk = (url) => {
            const socket = new WebSocket(url);
            socket.onopen = () => ['hi', 'bye'].forEach((text) => socket.send(text));
            return later(listen(socket, 'open message error close', (event) => event.data ?? event.code ?? event.type));
        };
        same([await talk('wss://chat.test/room'), await talk('wss://other.test')], [['open', 'hi!', 4000], ['error', 1006]]);
        ui.route('/events', { headers: { 'content-type': 'text/event-stream' }, body: 'data: a\\ndata: b\\n\\nevent: end\\ndata: c\\n\\n' });
        same(await later(listen(new EventSource('/events'), 'message end', (event) => event.data)), ['a\\nb', 'c']);",
    );
}

#[test]
fn storage_has_a_quota() {
    passes(
        "
        for (const key of 'abcd') localStorage[key] = 'x'.repeat(1 << 20);
        await fails(() => localStorage.setItem('e', localStorage.a), 'exceeds the quota');
        localStorage.removeItem(localStorage.key(0));
        localStorage.e = localStorage.b;
        same([localStorage.length, localStorage.key(0), localStorage.key(3)], [4, 'b', 'e']);",
    );
}

#[test]
fn messages_are_cloned() {
    passes(
        "
        const value = { map: new Map([[1, new Set([2])]]), bytes: new Uint16Array([1, 2]), error: new RangeError('r'), date: new Date(5) };
        const [sender, receiver] = [new BroadcastChannel('a'), new BroadcastChannel('a')];
        const heard = [sender, receiver].map((channel) => listen(channel, 'message', (event) => event.data));
        sender.postMessage(value);
        await later();
        same([heard, heard[1][0].map === value.map], [[[], [value]], false]);
        value.self = value;
        const copy = structuredClone(value);
        same(copy.self === copy, true);
        for (const refused of [document.body, () => {}, new URL('a:b'), Promise.resolve()]) await fails(() => structuredClone(refused), 'cannot be cloned');",
    );
}

#[test]
fn the_clipboard_digests_and_user_timing_work() {
    passes(
        "
        await navigator.clipboard.writeText('é');
        same([await navigator.clipboard.readText(), (await navigator.clipboard.read())[0].types], ['é', ['text/plain']]);
        const data = new DataTransfer();
        data.setData('Text', 'a');
        same([data.types, data.items[0].kind, data.getData('text/plain')], [['text/plain'], 'string', 'a']);
        const sum = await crypto.subtle.digest('SHA-256', new TextEncoder().encode('abc'));
        same([...new Uint8Array(sum, 0, 4)], [0xba, 0x78, 0x16, 0xbf]);
        performance.mark('start');
        await later();
        performance.measure('work', 'start');
        same(performance.getEntriesByType('measure').map(({ name, duration }) => [name, duration]), [['work', 1000]]);",
    );
}

#[test]
fn a_test_answers_dialogs() {
    passes(
        "
        const seen = [];
        ui.onDialog(({ type, message, defaultValue }) => (seen.push(message), type === 'confirm' || `${defaultValue}!`));
        same([alert('a'), confirm('b'), prompt('c', 'd'), seen], [undefined, true, 'd!', ['a', 'b', 'c']]);",
    );
    App::new("").run("ui.onDialog(() => {}); try { confirm('Sure?') } catch {}").fails(&["must be a boolean"]);
}

#[test]
fn a_font_that_a_script_adds_is_listed_and_used() {
    let html = "<style>@font-face { font-family: Lost; src: url(lost.ttf) }</style>
        <span style='font-family: Own, sans-serif'>Wide illicit text</span>";
    let script = "
        const usual = $('span').offsetWidth;
        document.fonts.add(await new FontFace('Own', 'url(own.ttf)').load());
        await document.fonts.ready;
        same([...document.fonts].map(({ family, status }) => [family, status]), [['Lost', 'error'], ['Own', 'loaded']]);
        same([$('span').offsetWidth < usual, document.fonts.check('9px Own'), document.fonts.check('9px Lost')], [true, true, false]);
        await fails(() => document.fonts.load('9px Lost'), 'lost.ttf');";
    App::new(html).file("own.ttf", dejavu::sans_condensed::regular()).run(script).passes();
}

#[test]
fn looking_for_an_api_installs_no_package() {
    let script = "
        same(Object.getOwnPropertyNames(Intl).filter((name) => typeof Intl[name] !== 'function'), []);
        same([typeof ReadableStream, {} instanceof ReadableStream, 'en' instanceof Intl.Locale], ['function', false, false]);";
    App::new("").env("TIMETRIAL_TOOLS_DIR", "/dev/null/none").run(script).passes();
}

#[test]
fn xpath_finds_nodes_and_computes_values() {
    let script = "
        const handlers = new XPathEvaluator().createExpression('.//*[@*[starts-with(name(), \"hx-on:\")]]').evaluate(document.body);
        same([handlers.iterateNext(), handlers.iterateNext()], [$('#b'), null]);
        const ask = (path, type) => document.evaluate(path, document, null, type);
        const items = ask('//li | //ul', XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
        same([items.snapshotLength, items.snapshotItem(0), items.snapshotItem(3)], [3, $('ul'), null]);
        same([ask('sum(//li)').numberValue, ask('//li[last()]', XPathResult.STRING_TYPE).stringValue], [3, '2']);
        same(ask('//li[text()=1]', XPathResult.FIRST_ORDERED_NODE_TYPE).singleNodeValue, $('li'));
        await fails(() => ask('//['), 'not a valid XPath');
        await fails(() => ask('1').stringValue, 'another type');";
    App::new("<ul><li>1</li><li id=b hx-on:click=go>2</li></ul>").run(script).passes();
}
