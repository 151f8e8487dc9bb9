// Decides whether a skill's patterns fit a prompt or a tool call.
import type { Skill } from './skills.ts';

export interface ToolInput {
  file_path?: string;
  command?: string;
  content?: string;
  old_string?: string;
  new_string?: string;
}

const WILDCARDS: Record<string, string> = { '**/': '(?:[^/]+/)*', '**': '.*', '*': '[^/]*', '?': '[^/]' };

/** A glob fits the whole path or any trailing run of its segments. Brackets and parentheses are literal. */
function globFits(glob: string, path: string): boolean {
  const braces = /\{([^{}]*,[^{}]*)\}/.exec(glob);
  if (braces)
    return braces[1].split(',').some((choice) =>
      globFits(
        glob.replace(braces[0], () => choice),
        path,
      ),
    );
  const source = glob.replace(/\*\*\/|\*\*|\W/g, (token) => WILDCARDS[token] ?? `\\${token}`);
  return new RegExp(`(?:^|/)${source}$`).test(path);
}

function importedModules(call: ToolInput): string[] {
  const text = [call.content, call.old_string, call.new_string].join('\n');
  return [...text.matchAll(/(?:from\s+|(?:require|import)\s*\(\s*)["']([^"']+)["']/g)].map((found) => found[1]);
}

export function fitsToolCall(skill: Skill, call: ToolInput): boolean {
  const { command, file_path: path } = call;
  if (command !== undefined) return skill.bashPatterns.some((pattern) => new RegExp(pattern).test(command));
  if (path === undefined) return false;
  if (skill.pathPatterns.some((glob) => globFits(glob, path))) return true;
  return importedModules(call).some((name) => skill.importPatterns.some((known) => `${name}/`.startsWith(`${known}/`)));
}

export function fitsPrompt(skill: Skill, prompt: string): boolean {
  return skill.phrases.some((phrase) => prompt.toLowerCase().includes(phrase));
}
