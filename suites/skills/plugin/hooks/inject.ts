// The injection hook: finds the skills that fit a prompt or a tool call, and asks the agent to load them.
import { mkdirSync, readFileSync, writeFileSync, existsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fitsPrompt, fitsToolCall, type ToolInput } from './patterns.ts';
import { loadSkills } from './skills.ts';

interface HookInput {
  session_id: string;
  agent_id?: string;
  hook_event_name: 'PreToolUse' | 'UserPromptSubmit';
  prompt?: string;
  tool_name?: string;
  tool_input?: ToolInput;
}

/** More requests than this at once crowd the agent's context. A skill left out can come with a later call. */
const CAP = 3;

const input: HookInput = JSON.parse(readFileSync(0, 'utf8'));
const call = input.tool_input;
const matchedSkills = loadSkills(join(import.meta.dirname, '..'))
  .filter((skill) => (call ? fitsToolCall(skill, call) : fitsPrompt(skill, input.prompt ?? '')))
  .sort((a, b) => b.priority - a.priority || a.name.localeCompare(b.name))
  .map((skill) => skill.name);

// Each agent hears of a skill once. An empty file per skill remembers that between calls.
const seen = join(tmpdir(), `example-plugin-${input.session_id}-${input.agent_id ?? 'main'}`);
mkdirSync(seen, { recursive: true });
const fresh = matchedSkills.filter((name) => !existsSync(join(seen, name)));
const injectedSkills = fresh.slice(0, CAP);
for (const name of injectedSkills) writeFileSync(join(seen, name), '');

if (process.env.VERCEL_PLUGIN_LOG_LEVEL === 'trace') {
  console.error(JSON.stringify({ event: 'complete', matchedSkills, injectedSkills, droppedByCap: fresh.slice(CAP) }));
}
if (injectedSkills.length > 0) {
  const marker = JSON.stringify({
    version: 1,
    hookEvent: input.hook_event_name,
    toolName: input.tool_name,
    toolTarget: call?.file_path ?? call?.command,
    matchedSkills,
    injectedSkills,
  }).replaceAll('-->', '--\\u003E');
  const requests = injectedSkills.map((name) => `Load Skill(example:${name}) before you go on.`);
  const additionalContext = [...requests, `<!-- skillInjection: ${marker} -->`].join('\n');
  console.log(JSON.stringify({ hookSpecificOutput: { hookEventName: input.hook_event_name, additionalContext } }));
}
