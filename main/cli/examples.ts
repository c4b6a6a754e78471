import { readTerrain } from '#engine/formats/terrain.ts';
import { exampleDem } from '#engine/studies/anisotropy/example.ts';
import { anisotropy } from '#engine/studies/anisotropy/study.ts';
import { writeStudyFile } from '#engine/studies/study-file.ts';
import { StagedFiles } from '../store/staged-files.ts';

export async function writeExamples(out: string): Promise<void> {
  const file = exampleDem();
  const dem = await readTerrain(file);
  const paths = await StagedFiles.write(out, async (files) => {
    await files.file(file.name, file.bytes);
    await files.file(
      `${dem.name}.study.json`,
      writeStudyFile(anisotropy.id, { dem }, anisotropy.parameters.parse({})),
    );
    return files.paths;
  });
  console.log(paths.join('\n'));
}
