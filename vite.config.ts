import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { brotliCompressSync, constants, gzipSync } from 'node:zlib';
import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  root: here('web'),
  // One build serves under any BASE_URL: the server adds <base href> to each page.
  base: './',
  cacheDir: here('.cache/vite'),
  // Where a schema is kept after all, zod must not try `eval`, which the content security policy reports.
  define: { 'globalThis.__zod_globalConfig': '{ jitless: true }' },
  plugins: [react(), precompress()],
  // Built together, the apps would share code in dozens of tiny files, each of them a request from a visitor's phone.
  environments: {
    client: { build: { emptyOutDir: true, rolldownOptions: { input: here('web/visitor.html') } } },
    staff: {
      consumer: 'client',
      build: { emptyOutDir: false, rolldownOptions: { input: here('web/staff.html') } },
    },
  },
  builder: {},
  build: {
    outDir: here('dist/web'),
    reportCompressedSize: false,
    chunkSizeWarningLimit: 800,
    modulePreload: { polyfill: false },
    rolldownOptions: {
      experimental: { lazyBarrel: true },
      checks: { largeBarrelModules: false },
      // Pages import constants and rules from the contract, and its schemas should not come along with them.
      treeshake: { manualPureFunctions: ['z'] },
    },
  },
});

/** Compresses once at build time, so that a rush spends no processor on files. */
function precompress(): Plugin {
  return {
    name: 'precompress',
    async writeBundle({ dir = '' }, bundle) {
      for (const name of Object.keys(bundle).filter((name) => /\.(js|css)$/.test(name))) {
        const path = join(dir, name);
        const bytes = await readFile(path);
        await writeFile(`${path}.gz`, gzipSync(bytes, { level: 9 }));
        await writeFile(`${path}.br`, brotliCompressSync(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } }));
      }
    },
  };
}
