/**
 * Things that a page or a script does to a list of `size` rows. Each `page` runs in a click handler and each `script`
 * in the test, and gives the number of rows that it dealt with, which is checked.
 */

const list = () => document.getElementById('list');
const rows = () => [...list().children];
const times = (size, make) => Array.from({ length: size }, (_, index) => make(index));
const count = (items, test) => items.filter(test).length;
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

const ROW = (index) => `<div id="r${index}" class="row">Row ${index}.</div>`;
const FIELD = (index) =>
  `<div><label for="f${index}">Field ${index}.</label><input id="f${index}" name="n${index}"></div>`;
const RADIO = (index) => `<div><input type="radio" name="choice" value="${index}"></div>`;

function drain(live) {
  let removed = 0;
  for (; live.length > 0; removed++) live[0].remove();
  return removed;
}

export const OPERATIONS = {
  'append rows': {
    page: (size) => times(size, (index) => list().append(element('div', { textContent: index }))).length,
  },
  'prepend rows': {
    page: (size) => times(size, (index) => list().prepend(element('div', { textContent: index }))).length,
  },
  'set innerHTML': { page: (size) => ((list().innerHTML = times(size, ROW).join('')), list().childElementCount) },
  'read innerHTML': { row: ROW, page: () => list().innerHTML.split('</div>').length - 1 },
  'read innerText': { row: ROW, page: () => list().innerText.split('\n').length },
  'clone the list': { row: ROW, page: () => list().cloneNode(true).childElementCount },
  'reverse the rows': { row: ROW, page: () => rows().map((row) => list().prepend(row)).length },
  'remove every other row': { row: ROW, page: () => rows().map((row, index) => index % 2 && row.remove()).length },
  'empty `children`': { row: ROW, page: () => drain(list().children) },
  'empty a list by class': { row: ROW, page: () => drain(document.getElementsByClassName('row')) },
  'index `children`': {
    row: ROW,
    page: (size) =>
      count(
        times(size, (index) => list().children[index]),
        Boolean,
      ),
  },
  'query each id': {
    row: ROW,
    page: (size) =>
      count(
        times(size, (index) => document.querySelector(`#r${index}`)),
        Boolean,
      ),
  },
  'match siblings': { row: ROW, page: () => list().querySelectorAll('.row ~ :nth-child(n)').length + 1 },
  'compare positions': {
    row: ROW,
    page: () => count(rows(), (row) => row.compareDocumentPosition(list().lastChild) !== 2),
  },
  'change each class': { row: ROW, page: () => count(rows(), (row) => row.classList.toggle('on')) },
  'measure each row': { row: ROW, page: () => count(rows(), (row) => row.getBoundingClientRect().height > 0) },
  'dispatch on each row': {
    row: ROW,
    page: () => count(rows(), (row) => row.dispatchEvent(new Event('x', { bubbles: true }))),
  },
  'observe mutations': {
    row: ROW,
    page() {
      const observer = new MutationObserver(() => {});
      observer.observe(document, { childList: true, subtree: true });
      drain(list().children);
      return observer.takeRecords().length;
    },
  },
  'remove rows under a range': {
    row: ROW,
    page() {
      getSelection().selectAllChildren(list());
      return rows().map((row, index) => index % 2 && row.remove()).length;
    },
  },
  'insert table rows': {
    page(size) {
      const table = list().appendChild(element('table'));
      times(size, (index) => (table.insertRow().insertCell().textContent = index));
      return table.rows.length;
    },
  },
  'empty a table': {
    row: (index) => `${index ? '' : '<table>'}<tr><td>${index}`,
    page(size) {
      const table = list().firstChild;
      times(size, () => table.deleteRow(0));
      return size - table.rows.length;
    },
  },
  'add options': {
    page(size) {
      const select = list().appendChild(element('select'));
      return count(
        times(size, (index) => select.add(new Option(index)) ?? select.length),
        Boolean,
      );
    },
  },
  'insert CSS rules': {
    page(size) {
      const { sheet } = document.head.appendChild(element('style'));
      times(size, (index) => sheet.insertRule(`.c${index} { top: 0 }`, sheet.cssRules.length));
      return sheet.cssRules.length;
    },
  },
  "read each field's labels": {
    row: FIELD,
    page: () => count([...document.forms[0].elements], (field) => field.labels.length === 1),
  },
  'collect a form': { row: FIELD, page: () => [...new FormData(document.forms[0])].length },
  'check each radio button': {
    row: RADIO,
    page: () => count([...document.forms[0].elements], (radio) => (radio.checked = true)),
  },
  'validate radio buttons': { row: RADIO, page: (size) => (document.forms[0].checkValidity() ? size : 0) },
  getByText: { row: ROW, script: async (ui, size) => size * (await ui.getByText(`Row ${size - 1}.`).count()) },
  'getByRole with a name': {
    row: FIELD,
    script: async (ui, size) => size * (await ui.getByRole('textbox', { name: 'Field 7.' }).count()),
  },
  getByLabel: { row: FIELD, script: async (ui, size) => size * (await ui.getByLabel('Field 7.').count()) },
  'a locator inside each row': {
    row: (index) => FIELD(index).replaceAll('div>', 'p>'),
    script: (ui) =>
      ui
        .getByRole('paragraph')
        .filter({ has: ui.getByLabel('Field') })
        .getByRole('textbox', { name: 'Field' })
        .count(),
  },
  'a locator that fails': {
    row: FIELD,
    script: (ui, size) =>
      ui
        .getByRole('textbox', { name: 'None' })
        .click()
        .catch(() => size),
  },
  'press Tab': {
    row: FIELD,
    script: (ui, size) => ui.keyboard.press('Tab').then(() => (document.activeElement.id === 'go' ? size : 0)),
  },
};

/** The test whose last step is the operation, with the style and layout that follow from it. */
export function testOf(name, size) {
  const { row, page, script } = OPERATIONS[name];
  return {
    async run(ui) {
      let handled;
      if (row) list().innerHTML = times(size, row).join('');
      document.getElementById('go').onclick = () => (handled = page(size));
      await ui.getById('go').box();
      if (script) handled = await script(ui, size);
      else await ui.at(12, 12).click();
      if (handled !== size) throw new Error(`${name} dealt with ${handled} rows, not ${size}`);
    },
  };
}
