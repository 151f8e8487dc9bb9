// Puts the Argent flows and the agent-device scripts through those tools' own parsers.
// Neither tool has a command that only parses, so this reaches into the pinned versions' bundles.
// Usage: node parse-mobile-suites.ts SUITES, where SUITES is a copy with the packages installed.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';

interface Script {
  actions: { command: string; positionals: string[] }[];
}

const suites = path.resolve(process.argv[2] ?? '.');
const load = createRequire(path.join(suites, 'agent-device', 'package.json'));

function checkAll(pattern: string, check: (text: string) => void, bad: string): void {
  assert.throws(() => check(bad), `the parser of ${pattern} accepts a broken file`);
  const files = fs.globSync(pattern, { cwd: suites });
  assert(files.length >= 8, `${pattern} matches only ${files.length} files`);
  for (const file of files) {
    console.log(`parsing ${file}`);
    const text = fs.readFileSync(path.join(suites, file), 'utf8');
    check(text.replaceAll('{bundle_id}', 'com.example.app').replaceAll('{scheme}', 'example'));
  }
}

function argentParser(): (text: string) => void {
  const server = path.join(suites, 'argent/node_modules/@swmansion/argent/dist/tool-server.cjs');
  const exposed = server.replace('tool-server', 'flow-parser');
  fs.writeFileSync(exposed, `${fs.readFileSync(server, 'utf8')}\nmodule.exports = parseFlow;\n`);
  return load(exposed);
}

function agentDeviceParser(): (text: string) => void {
  const parseScript: (text: string) => Script = load('./node_modules/agent-device/dist/src/script.js').n;
  const parseSelector: (text: string) => unknown = load(
    './node_modules/agent-device/dist/src/selectors.js',
  ).parseSelectorChain;
  return (text) => {
    for (const { command, positionals } of parseScript(text).actions) {
      if (command === 'open') continue;
      const [selector, ...rest] = positionals[0] === 'absent' ? positionals.slice(1) : positionals;
      parseSelector(selector ?? '');
      assert.equal(rest.length, { press: 0, fill: 1, wait: 1 }[command], `${command} ${positionals.join(' ')}`);
    }
  };
}

checkAll('argent/mobile/**/*.yaml', argentParser(), 'steps: [{ tap: { testId: a } }]');
checkAll('agent-device/*.ad', agentDeviceParser(), `press 'testId="a"'`);
