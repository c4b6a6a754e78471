import { readFileSync } from 'node:fs';
import vue from '@vitejs/plugin-vue';
import { defineConfig } from 'electron-vite';
import type { Plugin } from 'vite';

/** LERC's decoder looks for its WebAssembly beside its own chunk, under this name. */
function lercIn(folder: string): Plugin {
  const source = readFileSync('node_modules/lerc/lerc-wasm.wasm');
  return {
    name: 'lerc',
    generateBundle() {
      this.emitFile({ type: 'asset', fileName: `${folder}lerc-wasm.wasm`, source });
    },
  };
}

// Everything but package.json's `dependencies`, which are the native add-ons, is bundled.
export default defineConfig({
  main: {
    plugins: [lercIn('')],
    build: {
      minify: true,
      rolldownOptions: {
        input: {
          desktop: 'main/desktop/main.ts',
          cli: 'main/cli/main.ts',
          'cpu-thread': 'main/cli/cpu-thread.ts',
          'preview-thread': 'main/cli/preview-thread.ts',
        },
        // One flat folder, so that every chunk finds its neighbours the same way. As modules, chunks
        // would get a shim from electron-vite that clashes with libraries that bring their own.
        output: {
          format: 'cjs',
          entryFileNames: '[name].cjs',
          chunkFileNames: '[name]-[hash].cjs',
        },
      },
    },
  },
  preload: {
    build: {
      // A sandboxed preload script cannot be a module.
      rolldownOptions: { input: { preload: 'main/desktop/preload.ts' }, output: { format: 'cjs' } },
    },
  },
  renderer: {
    root: 'renderer',
    plugins: [vue(), lercIn('assets/')],
    worker: { format: 'es' },
    build: {
      minify: true,
      assetsInlineLimit: 0,
      rolldownOptions: { input: 'renderer/index.html' },
    },
  },
});
