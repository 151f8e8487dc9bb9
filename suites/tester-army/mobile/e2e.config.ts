// Points tester.army at the simulator or emulator that the harness holds.
import { mobile } from '@e2e-dev/mobile';
import type { E2EConfig } from 'e2e';

const platform = process.env.BENCH_PLATFORM === 'android' ? 'android' : 'ios';

export default {
  tests: '*.e2e.ts',
  targets: [
    {
      name: platform,
      engine: mobile({ platform, device: process.env.BENCH_UDID }),
      app: { bundleId: process.env.BENCH_BUNDLE_ID },
    },
  ],
} satisfies E2EConfig;
