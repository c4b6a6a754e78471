type Twin = (...args: unknown[]) => unknown;

const files = import.meta.glob<Record<string, Twin>>('../**/*.twin.ts');

export async function loadTwin(file: string, name: string): Promise<Twin> {
  return (await files[`../${file}.twin.ts`]())[name];
}

export async function runTwin(file: string, job: unknown): Promise<unknown> {
  return (await loadTwin(file, 'twin'))(job);
}
