import { nextTick } from 'vue';
import { mapValues } from '#engine/records.ts';
import { formatField } from '#engine/studies/fields.ts';
import { AUTUMN_STUDY } from '#engine/studies/migration/example.ts';
import { BOREHOLE_STUDY, SURVEY_STUDY } from '#engine/studies/mls/example.ts';
import { AUTUMN } from '#engine/weather/calm.ts';
import { desktop } from './api.ts';
import type { Example } from './jobs/worker.ts';
import { useExports } from './stores/exports.ts';
import { useImports } from './stores/imports.ts';
import { useProject } from './stores/project.ts';
import { useSetup } from './stores/setup.ts';
import { useStudy } from './stores/study.ts';

const POLL_MS = 2000;

/** Opens the project, and connects the window to the menus and to changes made elsewhere. */
export async function startUp(): Promise<void> {
  const [project, imports, study, exports] = [useProject(), useImports(), useStudy(), useExports()];

  desktop?.onCommand((command) => {
    if (command.type === 'import') void imports.importFiles(command.files);
    else
      void { run: study.run, cancel: study.cancel, 'export-picture': exports.savePicture }[
        command.type
      ]();
  });
  addEventListener('beforeunload', (event) => {
    if (study.progress) event.preventDefault();
  });
  addEventListener('focus', () => void project.refresh());
  setInterval(() => {
    if (study.progress || project.contents.runs.some(({ status }) => status === 'running'))
      void project.refresh();
  }, POLL_MS);

  await project.open();
  if (project.session?.example && project.contents.models.length === 0)
    await openExample('landscape');
}

export const EXAMPLES = [
  { label: 'Fold belt: terrain anisotropy', choose: () => openExample('landscape') },
  { label: 'Lifting hook: finite elements', choose: () => openExample('mesh') },
  { label: 'Soil slope: element-free Galerkin', choose: () => openExample('slope', 'meshfree') },
  {
    label: 'Ground survey: moving least squares',
    choose: () => openPoints('survey', SURVEY_STUDY),
  },
  {
    label: 'Boreholes: moving least squares in 3D',
    choose: () => openPoints('boreholes', BOREHOLE_STUDY),
  },
  { label: 'Autumn storm: bird migration', choose: openAutumn },
];

async function openAutumn(): Promise<void> {
  const [project, study] = [useProject(), useStudy()];
  await useImports().generateWeather('the example', AUTUMN);
  await nextTick();
  // What has been drawn on it before is kept.
  if (project.runsOn(project.model?.id).length === 0 && !study.texts.edits)
    study.texts = mapValues<unknown, string>(AUTUMN_STUDY, formatField);
  await study.run();
}

async function openPoints(kind: Example, parameters: Record<string, unknown>): Promise<void> {
  const [project, study] = [useProject(), useStudy()];
  await useImports().importExample(kind);
  await nextTick();
  if (project.runsOn(project.model?.id).length === 0)
    study.texts = { ...study.texts, ...mapValues(parameters, formatField) };
  await study.run();
}

async function openExample(kind: Example, study?: string): Promise<void> {
  await useImports().importExample(kind);
  const { model } = useProject();
  if (study && model) await useSetup().open(model, study);
  // The form takes up the new study first.
  await nextTick();
  await useStudy().run();
}
