/** Hands a file to the browser to save. The desktop app asks where. */
export function download(name: string, source: string | Blob): void {
  const href = typeof source === 'string' ? source : URL.createObjectURL(source);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  if (href !== source) setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
