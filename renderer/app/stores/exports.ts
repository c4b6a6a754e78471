import { defineStore } from 'pinia';
import { computed } from 'vue';
import { inputsOf } from '#engine/project/models.ts';
import type { Run } from '#engine/project/store.ts';
import { writeStudyFile } from '#engine/studies/study-file.ts';
import { api } from '../api.ts';
import { download } from '../download.ts';
import { useNotices } from './notices.ts';
import { useProject } from './project.ts';
import { useTerrain } from './terrain.ts';

export const useExports = defineStore('exports', () => {
  const project = useProject();
  const terrain = useTerrain();
  const notices = useNotices();

  async function saveOutput({ id }: Run, name: string): Promise<void> {
    const delivery = await api.exportOutput({ run: id, name });
    if (delivery && 'download' in delivery) download('', delivery.download);
    else if (delivery) notices.inform(`Saved ${delivery.saved}`);
  }

  async function savePicture(): Promise<void> {
    const { model, run } = project;
    if (!model || !terrain.takePicture) return;
    download(`${model.name}${run ? `-run-${run.id}` : ''}.png`, await terrain.takePicture());
  }

  const choices = computed((): { label: string; save: () => unknown }[] => {
    const { model, run, contents } = project;
    const setup = run ?? project.study;
    if (!model || !setup) return [];
    const studyFile = () => writeStudyFile(setup.kind, inputsOf(contents, setup), setup.parameters);
    return [
      ...(run?.outputs ?? []).map(({ name }) => ({
        label: `GeoTIFF of the ${name}`,
        save: () => run && saveOutput(run, name),
      })),
      { label: 'PNG of the view', save: savePicture },
      {
        label: 'Study file, for the command line',
        save: () => download(`${model.name}.study.json`, new Blob([studyFile()])),
      },
    ];
  });

  return { choices, savePicture };
});
