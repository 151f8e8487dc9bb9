// Reads each skill's priority and patterns: from a generated manifest if there is one, else from the front matter.
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

export interface Skill {
  name: string;
  priority: number;
  pathPatterns: string[];
  bashPatterns: string[];
  importPatterns: string[];
  phrases: string[];
}

function skill(name: string, fields: Partial<Skill>): Skill {
  return { priority: 5, pathPatterns: [], bashPatterns: [], importPatterns: [], phrases: [], ...fields, name };
}

function unquote(item: string): string {
  if (item.startsWith("'")) return item.slice(1, -1).replaceAll("''", "'");
  return item.startsWith('"') ? JSON.parse(item) : item;
}

/** A plugin gets no install step, so this reads only the YAML that these skills use: a number, and lists of `- item`. */
function readFrontMatter(text: string): Partial<Skill> {
  const fields: Record<string, number | string[]> = {};
  let list: string[] = [];
  const [, frontMatter = ''] = text.split(/^\W?---\s*$/m);
  for (const line of frontMatter.split('\n').map((raw) => raw.trim())) {
    const [, key, value] = /^(\w+):\s*(.*)$/.exec(line) ?? [];
    if (key === 'priority') fields[key] = Number(value);
    else if (key) fields[key] = list = [];
    else if (line.startsWith('- ')) list.push(unquote(line.slice(2)));
  }
  return fields;
}

export function loadSkills(root: string): Skill[] {
  const manifest = join(root, 'generated', 'skill-manifest.json');
  if (existsSync(manifest)) {
    const skills: Record<string, Partial<Skill>> = JSON.parse(readFileSync(manifest, 'utf8')).skills;
    return Object.entries(skills).map(([name, fields]) => skill(name, fields));
  }
  const file = (name: string): string => join(root, 'skills', name, 'SKILL.md');
  return readdirSync(join(root, 'skills'))
    .filter((name) => existsSync(file(name)))
    .map((name) => skill(name, readFrontMatter(readFileSync(file(name), 'utf8'))));
}
