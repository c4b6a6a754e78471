import { defineStore } from 'pinia';
import { computed } from 'vue';
import { inputsOf } from '#engine/project/models.ts';
import type { Run } from '#engine/project/store.ts';
import { fileOf, FORMAT_NAMES, type Output } from '#engine/studies/outputs.ts';
import { writeStudyFile } from '#engine/studies/study-file.ts';
import type { Delivery } from '#main/api/api.ts';
import { pictureOf } from '../../views/picture.ts';
import { api } from '../api.ts';
import { download } from '../download.ts';
import { meshJobs } from '../jobs/jobs.ts';
import { useMap } from './map.ts';
import { useMesh } from './mesh.ts';
import { useNotices } from './notices.ts';
import { usePoints } from './points.ts';
import { useProject } from './project.ts';
import { useTerrain } from './terrain.ts';
import { useWeatherEditor } from './weather-editor.ts';

const PHRASES: Partial<Record<string, string>> = {
  x: 'x',
  hourly: 'the hourly counts',
  choices: 'the fits that were tried',
};

export const useExports = defineStore('exports', () => {
  const project = useProject();
  const terrain = useTerrain();
  const mesh = useMesh();
  const map = useMap();
  const points = usePoints();
  const editor = useWeatherEditor();
  const notices = useNotices();

  function receive(delivery: Delivery): void {
    if (delivery && 'download' in delivery) download('', delivery.download);
    else if (delivery) notices.inform(`Saved ${delivery.saved}`);
  }

  async function saveOutput({ id }: Run, output: Output): Promise<void> {
    receive(await api.exportOutput({ run: id, file: fileOf(output) }));
  }

  async function saveWeather(): Promise<void> {
    const { weather } = project;
    if (!weather) return;
    notices.inform(`Writing ${weather.name} as NetCDF…`);
    receive(await api.exportWeather({ model: weather.id, edits: editor.edits }));
  }

  /** The terrain, the part, the map or the points as it is on the screen, or else the run's own figure. */
  const takePicture = computed(() => {
    const { landscape, run } = project;
    if (landscape) return terrain.takePicture;
    if (project.mesh) return mesh.takePicture;
    if (project.weather) return map.takePicture;
    if (project.points) return points.takePicture;
    return run?.status === 'done'
      ? async () => pictureOf(await api.readPreview({ id: run.id }))
      : undefined;
  });

  async function savePicture(): Promise<void> {
    const { model, run } = project;
    if (!model || !takePicture.value) return;
    download(`${model.name}${run ? `-run-${run.id}` : ''}.png`, await takePicture.value());
  }

  async function saveDeck(): Promise<void> {
    const { subject } = mesh;
    if (subject) download(`${subject.model.name}.inp`, await meshJobs().deck(subject));
  }

  const choices = computed((): { label: string; choose: () => unknown }[] => {
    const { model, run, contents } = project;
    const setup = run ?? project.study;
    if (!model || !setup) return [];
    const studyFile = () => writeStudyFile(setup.kind, inputsOf(contents, setup), setup.parameters);
    return [
      ...(run?.outputs ?? []).map((output) => ({
        label: `${FORMAT_NAMES[output.format]} of ${PHRASES[output.name] ?? `the ${output.name}`}`,
        choose: () => run && saveOutput(run, output),
      })),
      ...(takePicture.value ? [{ label: 'PNG of the view', choose: savePicture }] : []),
      ...(project.mesh ? [{ label: 'CalculiX deck (.inp)', choose: saveDeck }] : []),
      ...(project.weather
        ? [{ label: 'NetCDF of the weather, with its edits', choose: saveWeather }]
        : []),
      {
        label: 'Study file, for the command line',
        choose: () => download(`${model.name}.study.json`, new Blob([studyFile()])),
      },
    ];
  });

  return { choices, savePicture };
});
