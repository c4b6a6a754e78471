import js from '@eslint/js';
import prettier from 'eslint-config-prettier';
import vue from 'eslint-plugin-vue';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

const forbid = (files, ...patterns) => ({
  files,
  rules: { 'no-restricted-imports': ['error', { patterns }] },
});

export default defineConfig(
  { ignores: ['out', '.*'] },
  js.configs.recommended,
  typescript.configs.strictTypeChecked,
  vue.configs['flat/recommended'],
  prettier,
  {
    languageOptions: {
      parserOptions: {
        parser: typescript.parser,
        projectService: true,
        extraFileExtensions: ['.vue'],
      },
    },
    rules: {
      'no-undef': 'off',
      '@typescript-eslint/no-confusing-void-expression': 'off',
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  // Tests carry no annotations. In the window's code, only vue-tsc knows the types of components.
  {
    files: ['tests/**', '*.config.js', 'vitest.config.ts', '**/*.vue', 'renderer/app/main.ts'],
    extends: [typescript.configs.disableTypeChecked],
  },

  // The direction of imports.
  forbid(['renderer/engine/**'], {
    regex:
      '^(node:|#main|electron|vue|pinia|@babylonjs|better-sqlite3|webgpu$)|/(app|views|editors|main)/',
    message: 'The engine imports nothing above it, and nothing of one runtime.',
  }),
  {
    files: ['renderer/engine/**'],
    rules: {
      'no-restricted-globals': ['error', 'window', 'document', 'navigator', 'process', 'Buffer'],
    },
  },
  forbid(['main/**'], {
    regex: '/renderer/|^(vue|pinia|@babylonjs)',
    message: 'The Node side takes only the engine from the renderer, as #engine.',
  }),
  forbid(
    ['renderer/{app,editors}/**'],
    { regex: '^(node:|electron)|/main/', message: 'The window has no Node.' },
    {
      regex: '^#main',
      allowTypeImports: true,
      message: 'The window reaches Node through the API alone.',
    },
  ),
  forbid(['renderer/views/**'], {
    regex: '^(node:|electron|#main|pinia)|/(main|app|editors)/',
    message: 'A view is given what it shows.',
  }),
);
