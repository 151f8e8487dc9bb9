// Opens a page at a phone's width and at a desktop's, takes the given steps, and prints what happened as JSON.
// A step is `reload`, `back`, `LIST=VALUE` to choose from a list, or the text of a link.
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';

const [packages, executablePath, file, ...steps] = process.argv.slice(2);
const { chromium } = createRequire(`${packages}/`)('playwright-core');
const url = pathToFileURL(file).href;
const args = ['--disable-background-networking', '--host-resolver-rules=MAP * ~NOTFOUND'];
const browser = await chromium.launch({ executablePath, args });

/** Runs in the page: what it shows with everything unfolded, and what a reader would find cut off or broken. */
function look(): object {
  document.querySelectorAll('details').forEach((details) => (details.open = true));
  const shown = [...document.querySelectorAll<HTMLElement>('main *')].filter((one) => one.checkVisibility());
  const scrolls = (one: Element) => getComputedStyle(one).overflowX === 'auto' && one.scrollWidth > one.clientWidth + 1;
  const isCut = (one: Element) => scrolls(one) || one.getBoundingClientRect().right > innerWidth;
  const isSplit = (one: Element) => one.matches('.flag') && one.getClientRects().length > 1;
  return {
    text: document.body.innerText,
    hash: location.hash,
    cut: shown.filter((one) => isCut(one) || isSplit(one)).map((one) => one.outerHTML.slice(0, 200)),
    tiles: shown.filter((one) => one.matches('.tile')).map((one) => one.innerText),
    links: shown.filter((one) => one.matches('a')).map((one) => one.getAttribute('href')),
    bands: shown.filter((one) => one.matches('.band')).length,
    active: document.querySelectorAll('main :is(script, img)').length,
  };
}

const problems: string[] = [];
const widths: object[][] = [];
for (const width of [390, 1280]) {
  const page = await browser.newPage({ viewport: { width, height: 800 } });
  page.on('console', (message: { text(): string }) => problems.push(message.text()));
  page.on('pageerror', (error: Error) => problems.push(error.message));
  page.on('request', (request: { url(): string }) => request.url().startsWith(url) || problems.push(request.url()));
  await page.goto(url);
  const views = [await page.evaluate(look)];
  for (const step of steps) {
    const [list, value] = step.split('=');
    if (step === 'reload') await page.reload();
    else if (step === 'back') await page.goBack();
    else if (value !== undefined) await page.selectOption(`[name=${list}]`, value);
    else await page.getByRole('link', { name: step, exact: true }).click();
    await page.evaluate('new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))');
    views.push(await page.evaluate(look));
  }
  widths.push(views);
}
console.log(JSON.stringify({ problems, widths }));
await browser.close();
