// Attaches to the harness's browser, through a chromedriver of the same version on PATH.
import { after, before, beforeEach, it } from 'mocha';
import { Builder, By, until } from 'selenium-webdriver';
import chrome from 'selenium-webdriver/chrome.js';

let driver;
const expectCount = (text) => driver.wait(until.elementTextIs(driver.findElement(By.css('output')), text), 5000);

before(async () => {
  driver = await new Builder()
    .forBrowser('chrome')
    .setChromeOptions(new chrome.Options().debuggerAddress(new URL(process.env.BENCH_CDP_URL).host))
    .setChromeService(new chrome.ServiceBuilder('chromedriver'))
    .build();
});
after(() => driver.quit());
beforeEach(() => driver.get(process.env.BENCH_APP_URL));

it('starts at zero', async () => {
  await expectCount('0');
});

it('counts clicks', async () => {
  await driver.findElement(By.css('button')).click();
  await driver.findElement(By.css('button')).click();
  await expectCount('2');
});
