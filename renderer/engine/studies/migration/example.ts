import type { z } from 'zod';
import type { parametersSchema } from './parameters.ts';

/** For generated:autumn. Birds leave the boreal forest for the south, and a storm off the east coast blows some out to sea. */
export const AUTUMN_STUDY = {
  startRegion: [
    [-112, 54],
    [-88, 51],
    [-88, 55],
    [-112, 58],
  ],
  startDays: 5,
  heading: 170,
  goalLatitude: 31,
  control: 'unedited',
  edits: [
    {
      kind: 'low',
      name: 'Storm',
      depth: 28,
      radius: 1200,
      rain: 10,
      track: [
        { time: '2025-09-10 00:00', at: [-78, 24] },
        { time: '2025-09-14 00:00', at: [-76, 32] },
        { time: '2025-09-18 00:00', at: [-68, 40] },
      ],
    },
  ],
} satisfies z.input<typeof parametersSchema>;
