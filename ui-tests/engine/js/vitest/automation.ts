/** The host's own test API inside a Vitest file. It is loaded when a file imports it, or runs in browser mode. */

import type * as steps from '../automation/steps';
import type * as ui from '../automation/ui';
import { loadModule } from '../idl/lazy';
import { uncaught } from '../loop/callbacks';
import { native } from '../native';
import { allowMotion } from './like-jsdom';
import type { Namespace } from './modules/namespace';
import { job, worker } from './worker';

let queue: typeof steps | undefined;
let api: Namespace | undefined;

export const automation = {
  /** Where screenshots go. */
  folder: '',

  attach(): void {
    if (queue) return;
    automation.folder = worker.attachAutomation(native, job.assignment.path);
    // Loading it would take over the errors that nothing catches, which are Vitest's here.
    const { fail } = uncaught;
    queue = loadModule<typeof steps>('automation/steps.ts');
    uncaught.fail = fail;
  },

  /** `@timetrial/test`. */
  testApi(): Namespace {
    automation.attach();
    allowMotion(true);
    return (api ??= { ...loadModule('automation/test.ts'), ui: new (loadModule<typeof ui>('automation/ui.ts').Ui)() });
  },

  /** Actions run between promise jobs, as a person's input does. Returns whether there was one. */
  runNextStep: (): boolean => queue?.runNextStep() ?? false,
};
