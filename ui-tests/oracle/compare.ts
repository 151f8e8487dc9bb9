/** How far the host's run of a script agrees with Chromium's. */

import type { Step } from "./observer.ts";

const TOLERANCE_PX = 1;

export interface Agreement {
  steps: number;
  boxes: number;
  events: number;
  /** One line for each box, and for each step's text or events, that differs. */
  differences: Record<"boxes" | "text" | "events", string[]>;
}

function showBox(box: number[] | undefined): string {
  return box?.map((value) => Number(value.toFixed(1))).join(" ") ?? "not visible";
}

function firstDifference(name: string, chromium: string[], host: string[]): string[] {
  const at = Array.from({ length: Math.max(chromium.length, host.length) }).findIndex((_, index) => chromium[index] !== host[index]);
  const from = (list: string[]): string => list.slice(at, at + 3).join(", ") || "nothing";
  return at === -1 ? [] : [`${name}: from item ${at}, Chromium has ${from(chromium)}; the host has ${from(host)}`];
}

export function compare(chromium: Step[], host: Step[]): Agreement {
  if (chromium.length !== host.length || host.length === 0) throw new Error(`Chromium made ${chromium.length} steps, and the host ${host.length}`);
  const differences: Agreement["differences"] = { boxes: [], text: [], events: [] };
  // An element counts again only when it has moved, so that a still page cannot pad the figure.
  const counted = new Set<string>();
  chromium.forEach(({ name, boxes, text, events }, index) => {
    differences.text.push(...firstDifference(name, text, host[index].text));
    differences.events.push(...firstDifference(name, events, host[index].events));
    for (const path of Object.keys({ ...boxes, ...host[index].boxes })) {
      const [theirs, ours] = [boxes[path], host[index].boxes[path]];
      const line = `${path}: Chromium has ${showBox(theirs)}; the host has ${showBox(ours)}`;
      const agrees = theirs && ours && theirs.every((value, side) => Math.abs(value - ours[side]) <= TOLERANCE_PX);
      if (!counted.has(line) && !agrees) differences.boxes.push(`${name}: ${line}`);
      counted.add(line);
    }
  });
  return { steps: host.length, boxes: counted.size, events: chromium.flatMap(({ events }) => events).length, differences };
}
