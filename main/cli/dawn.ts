import { existsSync, readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { constants } from 'node:os';
import { delimiter, dirname, join } from 'node:path';

const SWIFTSHADER = 'vk_swiftshader_icd.json';
const BROWSER_FOLDERS = [
  '/usr/lib/chromium',
  '/usr/lib/chromium-browser',
  '/usr/lib64/chromium-browser',
  '/opt/google/chrome',
  '/opt/microsoft/msedge',
  '/snap/chromium/current/usr/lib/chromium-browser',
];
/** Of dlopen: the library stays loaded when it is closed. */
const RTLD_NODELETE = 0x1000;

// Dawn crashes the process if this is collected.
let dawn: GPU | undefined;

/** The best adapter that Dawn finds. With `software`, a browser's SwiftShader is on offer too. */
export async function dawnAdapter(software: boolean): Promise<GPUAdapter | null> {
  if (process.platform === 'linux' && !dawn) {
    // With nothing to find, Dawn would take its time and print warnings.
    if (!software && !hasGraphicsCard()) return null;
    if (software) offerSwiftShader();
  }
  const { create, globals } = await import('webgpu');
  Object.assign(globalThis, globals);
  dawn ??= create(['disable-dawn-features=timestamp_quantization']);
  return dawn.requestAdapter({ powerPreference: 'high-performance' });
}

function hasGraphicsCard(): boolean {
  const renderNodes = existsSync('/dev/dri') ? readdirSync('/dev/dri') : [];
  return (
    renderNodes.some((name) => name.startsWith('render')) ||
    ['/dev/nvidiactl', '/dev/dxg'].some(existsSync)
  );
}

function offerSwiftShader(): void {
  const { env } = process;
  const folder = [
    env.FIELDBENCH_CHROMIUM && dirname(env.FIELDBENCH_CHROMIUM),
    ...BROWSER_FOLDERS,
    electronFolder(),
  ].find((candidate) => candidate && existsSync(join(candidate, SWIFTSHADER)));
  if (!folder) return;
  // The Vulkan loader ignores this where the user has named drivers of their own.
  env.VK_ADD_DRIVER_FILES = [env.VK_ADD_DRIVER_FILES, join(folder, SWIFTSHADER)]
    .filter(Boolean)
    .join(delimiter);
  try {
    // A machine with no graphics may lack the loader too. Dawn finds the browser's once it is in memory.
    process.dlopen(
      { exports: {} },
      join(folder, 'libvulkan.so.1'),
      constants.dlopen.RTLD_LAZY | RTLD_NODELETE,
    );
  } catch {
    // It always throws, since the library is not a Node add-on.
  }
}

function electronFolder(): string | undefined {
  const roots = createRequire(import.meta.url).resolve.paths('electron') ?? [];
  return roots.map((root) => join(root, 'electron', 'dist')).find((folder) => existsSync(folder));
}
