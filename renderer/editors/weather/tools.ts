import {
  Brush,
  Eraser,
  Flag,
  MapPin,
  MousePointer2,
  RotateCw,
  Wind,
  createLucideIcon,
} from '@lucide/vue';
import type { Tool } from '../tool.ts';

const Front = createLucideIcon('front', [
  ['path', { d: 'M2 17h20', key: 'line' }],
  ['path', { d: 'M4 17l3-7 3 7zM14 17l3-7 3 7z', fill: 'currentColor', key: 'pips' }],
]);

const REGION = 'Drag a box, or any shape with Shift';

export const TOOLS = {
  select: {
    title: 'Select',
    key: 'V',
    icon: MousePointer2,
    hint: 'Click a symbol to select it, and drag it or its handles.',
  },
  low: {
    title: 'Low',
    key: 'L',
    icon: 'L',
    hint: 'Click to place a low, or drag from its centre to its rim.',
    startsGroup: true,
  },
  high: {
    title: 'High',
    key: 'H',
    icon: 'H',
    hint: 'Click to place a high, or drag from its centre to its rim.',
  },
  front: { title: 'Front', key: 'F', icon: Front, hint: 'Draw the line of a front with rain.' },
  flow: {
    title: 'Steady flow',
    key: 'W',
    icon: Wind,
    hint: `${REGION}, for a steady wind. Click for one that blows everywhere.`,
  },
  wind: {
    title: 'Scale or turn the wind',
    key: 'R',
    icon: RotateCw,
    hint: `${REGION}, to change the wind there. Click to change it everywhere.`,
  },
  brush: {
    title: 'Heading brush',
    key: 'B',
    icon: Brush,
    hint: 'Paint the way that birds should head.',
    startsGroup: true,
  },
  eraser: { title: 'Heading eraser', key: 'E', icon: Eraser, hint: 'Rub out painted headings.' },
  start: {
    title: 'Draw the start',
    key: 'S',
    icon: MapPin,
    hint: `Click where the birds start. ${REGION}, for a region.`,
    startsGroup: true,
  },
  goal: {
    title: 'Draw the goal',
    key: 'G',
    icon: Flag,
    hint: `Click the birds' goal. ${REGION}, for a region.`,
  },
} satisfies Record<string, Tool>;
export type ToolName = keyof typeof TOOLS;
