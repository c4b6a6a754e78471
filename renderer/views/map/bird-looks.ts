import { STATE } from '#engine/studies/migration/states.ts';
import type { Palette } from './palette.ts';

/** In the order in which the birds' shaders number them. */
export const SHAPES = ['disc', 'dart', 'cross'] as const;

export interface Look {
  name: string;
  colour: keyof Palette['birds'];
  shape: (typeof SHAPES)[number];
  states: number[];
}

/** Shapes tell apart what colour alone might not. */
export const LOOKS: Look[] = [
  { name: 'Flying', colour: 'flying', shape: 'dart', states: [STATE.night] },
  {
    name: 'Seeking land',
    colour: 'seeking',
    shape: 'dart',
    states: [STATE.extension, STATE.seeking],
  },
  { name: 'Grounded', colour: 'grounded', shape: 'disc', states: [STATE.grounded, STATE.stopover] },
  { name: 'Arrived', colour: 'arrived', shape: 'disc', states: [STATE.arrived] },
  { name: 'Dead', colour: 'dead', shape: 'cross', states: [STATE.dead] },
  { name: 'Left the data', colour: 'left', shape: 'disc', states: [STATE.left] },
];

export const LOOK_OF_STATE = Object.values(STATE).flatMap((state) =>
  LOOKS.filter(({ states }) => states.includes(state)),
);
