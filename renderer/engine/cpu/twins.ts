const twins = import.meta.glob<(job: unknown) => unknown>('../**/*.twin.ts', { import: 'twin' });

/** What a thread of the CPU device exposes. */
export async function runTwin(name: string, job: unknown): Promise<unknown> {
  const twin = await twins[`../${name}.twin.ts`]();
  return twin(job);
}
