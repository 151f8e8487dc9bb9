/** The module that scripts import as `@timetrial/test` or `@argui/test`. */

import type { TestDefinition } from '../../types/test';

export function defineTest(definition: TestDefinition): TestDefinition {
  return definition;
}

export { defineTest as defineArguiTest };
