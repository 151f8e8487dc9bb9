// Shows the platform and the runs that the address names, and keeps the address in step with the three lists.
// The page takes this file as it is, so its types are in comments.

/** @typedef {{ id: string, name: string, ms: number, text: string }} Median */

const form = /** @type {HTMLFormElement} */ (document.getElementById('choice'));
const difference = /** @type {HTMLElement} */ (document.getElementById('difference'));

/** @type {(selector: string, within: ParentNode) => HTMLElement[]} */
const all = (selector, within) => [.../** @type {NodeListOf<HTMLElement>} */ (within.querySelectorAll(selector))];

/**
 * Fills one list, and gives the element that the address chooses from it.
 * @param {string} name
 * @param {HTMLElement[]} choices
 * @param {HTMLElement | undefined} otherwise
 * @returns {HTMLElement | undefined}
 */
function choose(name, choices, otherwise) {
  const wanted = new URLSearchParams(location.hash.slice(1)).get(name);
  // A run's key gains the time once its day has a second run, and links from before that must still work.
  const chosen =
    choices.find((one) => one.dataset.key === wanted) ??
    choices.findLast((one) => one.dataset.key?.startsWith(`${wanted}T`)) ??
    otherwise;
  const options = choices.map((one) => new Option(one.dataset.label, one.dataset.key, false, one === chosen));
  const select = /** @type {HTMLSelectElement} */ (form.elements.namedItem(name));
  select.replaceChildren(...(otherwise ? [] : [new Option('nothing', '')]), ...options);
  return chosen;
}

/** @type {(tag: string, texts: string[], titles: string[]) => HTMLElement} */
function row(tag, texts, titles) {
  const line = document.createElement('tr');
  texts.forEach((text, column) => {
    const cell = line.appendChild(document.createElement(tag));
    cell.textContent = text;
    cell.className = column > 0 ? 'number' : 'long';
    cell.dataset.label = titles[column];
  });
  return line;
}

/** @type {(run: HTMLElement) => Map<string, Median>} */
function medians(run) {
  const list = /** @type {Median[]} */ (JSON.parse(run.dataset.medians ?? '[]'));
  return new Map(list.map((median) => [median.id, median]));
}

/** @type {(earlier: HTMLElement, later: HTMLElement) => void} */
function compare(earlier, later) {
  const [before, after] = [medians(earlier), medians(later)];
  const titles = ['Suite or test', earlier.dataset.label ?? '', later.dataset.label ?? '', 'Change'];
  const percent = new Intl.NumberFormat('en', {
    style: 'percent',
    signDisplay: 'exceptZero',
    minimumFractionDigits: 1,
  });
  const rows = [...new Set([...after.keys(), ...before.keys()])].map((id) => {
    const [a, b] = [before.get(id), after.get(id)];
    const change = a && b && a.ms > 0 ? percent.format(b.ms / a.ms - 1) : '—';
    return row('td', [(b ?? a)?.name ?? id, a?.text ?? '—', b?.text ?? '—', change], titles);
  });
  all('#unlike', difference)[0].hidden = earlier.dataset.setting === later.dataset.setting;
  all('thead', difference)[0].replaceChildren(row('th', titles, titles));
  all('tbody', difference)[0].replaceChildren(...rows);
}

/** @type {() => void} */
function show() {
  const platforms = all('.platform', document);
  const platform = choose('platform', platforms, platforms[0]) ?? platforms[0];
  platforms.forEach((one) => (one.hidden = one !== platform));
  platform.classList.toggle('asked', /\b(run|beside)=/.test(location.hash));

  const runs = all('.run', platform);
  const run = choose('run', runs, runs[0]);
  const others = runs.filter((one) => one !== run);
  const beside = choose('beside', others, undefined);
  runs.forEach((one, newestFirst) => {
    one.hidden = one !== run && one !== beside;
    one.style.order = String(-newestFirst);
  });
  const [later, earlier] = runs.filter((one) => !one.hidden);
  difference.hidden = !earlier;
  if (earlier) compare(earlier, later);
  form.hidden = false;
}

form.addEventListener('change', (event) => {
  const changed = /** @type {HTMLSelectElement} */ (event.target);
  const selects = changed.name === 'platform' ? [changed] : /** @type {HTMLSelectElement[]} */ (all('select', form));
  const parts = selects.filter((select) => select.value).map((select) => `${select.name}=${select.value}`);
  history.pushState(null, '', `#${parts.join('&')}`);
  show();
});
addEventListener('hashchange', () => {
  show();
  form.scrollIntoView();
});
show();
