import { fileNameOf, stemOf } from '../terrain-file.ts';

/** Why a field cannot be decoded. */
export interface Obstacle {
  obstacle: 'packing' | 'spectral' | 'reduced' | 'grid' | 'catalogue' | 'size';
  name: string;
}

/** How the name of a file in an archive ends. */
const PACKED = / in .*\.zip$|\.gz$/i;

/** The reason and the fix, as a reader's complaint. */
export function refusalOf(variable: string, file: string, edition: number, cause: Obstacle) {
  const { obstacle, name } = cause;
  const [input, output, halfway] = namesFor(file);
  const convert = (reason: string, tools: string, command: string) =>
    `${variable} ${reason}, which is not read. Convert the ${PACKED.test(file) ? 'unpacked ' : ''}file with ${tools}: \`${command}\``;
  switch (obstacle) {
    case 'packing':
      return convert(
        `has ${name} packing`,
        'ecCodes',
        `grib_set -r -s packingType=grid_simple ${input} ${output}`,
      );
    case 'spectral':
      return convert('is in spectral form', 'CDO', `cdo sp2gp ${input} ${output}`);
    case 'reduced':
      return convert(
        'is on a reduced Gaussian grid',
        'CDO',
        `cdo setgridtype,regular ${input} ${output}`,
      );
    case 'grid': {
      // wgrib2 turns the winds to north as it moves them, which CDO's remapping does not.
      const regrid = (from: string) =>
        `wgrib2 ${from} -new_grid_winds earth -new_grid latlon 0:1440:0.25 -90:721:0.25 ${output}`;
      const reason = `has a grid of the kind "${name}"`;
      return edition === 2
        ? convert(reason, 'wgrib2', regrid(input))
        : convert(
            reason,
            'ecCodes and wgrib2',
            `grib_set -s edition=2 ${input} ${halfway} && ${regrid(halfway)}`,
          );
    }
    case 'catalogue':
      return `${variable} has a ${name} that is only a number in its centre's catalogue. Ask its source for a file that describes the ${name}`;
    case 'size':
      return `${variable} has ${name}. Cut out your region with CDO: \`cdo sellonlatbox,WEST,EAST,SOUTH,NORTH ${input} ${output}\``;
  }
}

export function ensembleRefusal(variable: string, file: string, members: string[]): string {
  return (
    `${variable} is ambiguous, since it has ${members.length} members of an ensemble. ` +
    `Take one with ecCodes: \`grib_copy -w ${members[0]} ${namesFor(file).slice(0, 2).join(' ')}\``
  );
}

/** The file, its converted copy and a copy on the way there, as words for a shell. */
function namesFor(given: string): string[] {
  const file = given.replace(PACKED, '');
  return [fileNameOf(file), `${stemOf(file)}-converted.grib`, `${stemOf(file)}-edition2.grib`].map(
    (name) => {
      const path = name.startsWith('-') ? `./${name}` : name;
      return /^[\w./+-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
    },
  );
}
