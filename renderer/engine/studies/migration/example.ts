import type { z } from 'zod';
import type { parametersSchema } from './parameters.ts';

/** For generated:autumn. Birds leave the boreal forest for the Gulf coast, and a storm crosses their way. */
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
        { time: '2025-09-04 00:00', at: [-108, 42] },
        { time: '2025-09-08 00:00', at: [-95, 42] },
        { time: '2025-09-12 00:00', at: [-78, 46] },
      ],
    },
  ],
} satisfies z.input<typeof parametersSchema>;
