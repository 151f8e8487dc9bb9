import { fileURLToPath } from 'node:url';
import solid from 'vite-plugin-solid';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    globalSetup: './global-setup.ts',
    projects: [
      {
        define: { __RELEASE__: JSON.stringify('1.2.3') },
        resolve: { alias: { '@': fileURLToPath(new URL('./src', import.meta.url)) } },
        test: {
          name: 'dom',
          include: ['dom/*.test.{ts,tsx}'],
          environment: 'jsdom',
          globals: true,
          setupFiles: './setup.ts',
          env: { VITE_SHOP: 'corner' },
          unstubEnvs: true,
          unstubGlobals: true,
          slowTestThreshold: 1000,
          // Vitest counts real time, of which a loaded machine takes much.
          testTimeout: 60_000,
        },
      },
      {
        plugins: [solid()],
        // In CI `node_modules` is a link to a folder outside the project.
        server: { fs: { strict: false } },
        test: { name: 'solid', include: ['solid/*.test.tsx'], environment: 'jsdom', testTimeout: 60_000 },
      },
    ],
  },
});
