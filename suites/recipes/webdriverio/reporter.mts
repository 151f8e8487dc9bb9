// A WebdriverIO reporter that writes Jest's JSON, a file for each worker. The stock reporters are separate packages,
// and take their folder only from the configuration. WebdriverIO 9 runs its workers under tsx, which compiles this.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The fields that are read of the runner's events. */
interface Message {
  cid: string;
  title?: string;
  file?: string;
  specs?: string[];
  capabilities?: { browserName?: string };
  error?: { message?: string };
  errors?: { message?: string }[];
}

interface Test {
  ancestorTitles: string[];
  title: string;
  status: 'passed' | 'failed' | 'pending';
  duration?: number;
  failureMessages: string[];
  invocations: number;
}

interface TestFile {
  name?: string;
  project?: string;
  startTime: number;
  assertionResults: Test[];
}

export default class Reporter {
  readonly isSynchronised = true;
  private readonly files = new Map<string | undefined, TestFile>();
  private readonly groups: string[] = [];
  private spec?: string;
  private project?: string;
  private started?: number;
  private attempts = 1;

  emit(event: string, message: Message): void {
    switch (event) {
      case 'runner:start':
        this.spec = message.specs?.[0];
        this.project = message.capabilities?.browserName;
        break;
      case 'suite:start':
        this.groups.push(message.title ?? '');
        break;
      case 'suite:end':
        this.groups.pop();
        break;
      case 'test:start':
        this.started = Date.now();
        break;
      case 'test:retry':
        this.attempts += 1;
        break;
      case 'test:pass':
        this.add(message, 'passed');
        break;
      case 'test:fail':
        this.add(message, 'failed');
        break;
      case 'test:pending':
      case 'test:skip':
        this.add(message, 'pending');
        break;
      case 'hook:end':
        if (message.error) this.add(message, 'failed');
        break;
      case 'runner:end':
        this.write(message.cid);
    }
  }

  private add(message: Message, status: Test['status']): void {
    const path = message.file ?? this.spec;
    const name = path?.startsWith('file:') ? fileURLToPath(path) : path;
    const now = Date.now();
    const file = this.files.get(name) ?? {
      name,
      project: this.project,
      startTime: this.started ?? now,
      assertionResults: [],
    };
    this.files.set(name, file);
    const error = message.error ?? message.errors?.[0];
    file.assertionResults.push({
      ancestorTitles: [...this.groups],
      title: message.title ?? '',
      status,
      duration: status === 'pending' || this.started === undefined ? undefined : now - this.started,
      failureMessages: status === 'failed' && error?.message ? [error.message] : [],
      invocations: this.attempts,
    });
    this.started = undefined;
    this.attempts = 1;
  }

  /** A spec that is tried again has the same id, so its last attempt stays. */
  private write(worker: string): void {
    const dir = process.env.TIMETRIAL_WDIO_REPORTS ?? '.';
    mkdirSync(dir, { recursive: true });
    writeFileSync(join(dir, `${worker}.json`), JSON.stringify({ testResults: [...this.files.values()] }));
  }
}
