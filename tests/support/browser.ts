import { chromium } from 'playwright-core';

const OFFLINE = [
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];
// With fewer flags there is an adapter, and then a blank picture.
const SOFTWARE_WEBGPU = [
  '--enable-unsafe-webgpu',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--use-angle=swiftshader',
];
const WEBGL_ONLY = [
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--disable-features=WebGPU,WebGPUService',
];

export function launchBrowser({ webgpu = true } = {}) {
  return chromium.launch({
    executablePath: process.env.FIELDBENCH_CHROMIUM,
    args: [...OFFLINE, ...(webgpu ? SOFTWARE_WEBGPU : WEBGL_ONLY)],
  });
}

/** Opens the workbench. `faults` collects script errors, policy violations and outside requests. */
export async function openPage(browser, url, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, ...options });
  page.setDefaultTimeout(60_000);
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.stack ?? error.message));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.context().on('request', (request) => {
    const own = request.url().startsWith(url) || /^(data|blob):/.test(request.url());
    if (!own) faults.push(`outside request: ${request.url()}`);
  });
  await page.goto(url);
  return { page, faults };
}
