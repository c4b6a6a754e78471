import { generateMatrix, readMatrix } from '#engine/formats/matrix-file.ts';
import { readMesh } from '#engine/formats/mesh-file.ts';
import { streamed } from '#engine/formats/streamed-file.ts';
import { readPoints } from '#engine/formats/points/points-file.ts';
import { readTerrain } from '#engine/formats/terrain.ts';
import { exampleDem } from '#engine/studies/anisotropy/example.ts';
import { exampleDeck } from '#engine/studies/fem/example.ts';
import { exampleSystem } from '#engine/studies/linear-system/example.ts';
import { exampleSlope } from '#engine/studies/meshfree/example.ts';
import { AUTUMN_STUDY } from '#engine/studies/migration/example.ts';
import {
  BOREHOLE_STUDY,
  exampleBoreholes,
  exampleSurvey,
  SURVEY_STUDY,
} from '#engine/studies/mls/example.ts';
import { studyNamed } from '#engine/studies/registry.ts';
import { writeStudyFile } from '#engine/studies/study-file.ts';
import { AUTUMN } from '#engine/weather/calm.ts';
import { generateWeather } from '#engine/weather/generated.ts';
import { StagedFiles } from '../store/staged-files.ts';

export async function writeExamples(out: string): Promise<void> {
  const [terrain, rod, deck] = [exampleDem(), exampleSystem(), exampleDeck()];
  const slope = exampleSlope();
  const [mesh, soil] = await Promise.all(
    [deck, slope].map((file) =>
      readMesh(file, {}, () => Promise.reject(new Error('It includes nothing.'))),
    ),
  );
  const dem = await readTerrain(terrain);
  const [survey, holes] = [exampleSurvey(), exampleBoreholes()];
  const pointsIn = async ({ name, bytes }: typeof survey) => ({
    points: await readPoints(streamed(name, bytes)),
  });
  const examples = [
    [dem.name, 'anisotropy', { dem }, {}],
    [`${dem.name}-diffusion`, 'diffuse', { dem }, { years: 200_000 }],
    ['heated-rod', 'solve', { matrix: await readMatrix(streamed(rod.name, rod.bytes), {}) }, {}],
    [
      'methods',
      'solve',
      { matrix: await generateMatrix('generated:poisson-2d:2500') },
      { method: 'compare' },
    ],
    [mesh.name, 'fem', { mesh }, {}],
    [soil.name, 'meshfree', { mesh: soil }, {}],
    ['autumn-storm', 'migrate', { weather: await generateWeather(AUTUMN) }, AUTUMN_STUDY],
    ['ground-survey', 'interpolate', await pointsIn(survey), SURVEY_STUDY],
    ['boreholes', 'interpolate', await pointsIn(holes), BOREHOLE_STUDY],
  ] as const;
  const paths = await StagedFiles.write(out, async (files) => {
    for (const { name, bytes } of [terrain, rod, deck, slope, survey, holes])
      await files.file(name, bytes);
    for (const [name, study, inputs, given] of examples) {
      const parameters = studyNamed(study).parameters.parse(given);
      await files.file(`${name}.study.json`, writeStudyFile(study, inputs, parameters));
    }
    return files.paths;
  });
  console.log(paths.join('\n'));
}
