import type { Card } from './cards.ts';
import { keyOf, type Place } from './place.ts';

/** Something in a deck that would change the answer, and is not supported. */
export interface Unsupported extends Place {
  /** "*PLASTIC", or "NLGEOM on *STEP". */
  what: string;
  advice?: string;
}

const OP = 'OP=NEW|MOD';
const PROCEDURE = 'SOLVER, DIRECT, TIME RESET, TOTAL TIME AT START';
const STEADY = `${PROCEDURE}, STEADY STATE, DELTMX`;
const FACE_LOAD = `${OP}, FOLLOWER, CONSTANT RESULTANT`;

/** Each keyword that is read, with the parameters that it may have, and their values where only some will do. */
const READ = {
  INCLUDE: 'INPUT',
  PART: 'NAME',
  'END PART': '',
  ASSEMBLY: 'NAME',
  'END ASSEMBLY': '',
  INSTANCE: 'NAME, PART',
  'END INSTANCE': '',
  NODE: 'NSET, SYSTEM=R',
  ELEMENT: 'TYPE, ELSET',
  NSET: 'NSET, ELSET, GENERATE, INSTANCE, INTERNAL, UNSORTED',
  ELSET: 'ELSET, GENERATE, INSTANCE, INTERNAL, UNSORTED',
  SURFACE: 'NAME, TYPE=ELEMENT|NODE, INTERNAL, TRIM',
  MATERIAL: 'NAME',
  ELASTIC: 'TYPE=ISO|ISOTROPIC, MODULI=LONGTERM',
  DENSITY: '',
  EXPANSION: 'TYPE=ISO|ISOTROPIC, ZERO',
  CONDUCTIVITY: 'TYPE=ISO|ISOTROPIC|ORTHO',
  'SOLID SECTION': 'ELSET, MATERIAL, CONTROLS, OFFSET',
  'SECTION CONTROLS': 'NAME, SECOND ORDER ACCURACY, DISTORTION CONTROL, HOURGLASS=DEFAULT',
  TRANSFORM: 'NSET, TYPE=R|C',
  EQUATION: '',
  'INITIAL CONDITIONS': 'TYPE=TEMPERATURE',
  STEP: 'NAME, INC, INCF, NLGEOM=NO, AMPLITUDE=RAMP|STEP, PERTURBATION, UNSYMM, SOLVER, EXTRAPOLATION',
  'END STEP': '',
  STATIC: PROCEDURE,
  'HEAT TRANSFER': `${STEADY}, END, MXDEM`,
  'COUPLED TEMPERATURE-DISPLACEMENT': `${STEADY}, CREEP=NONE`,
  'UNCOUPLED TEMPERATURE-DISPLACEMENT': STEADY,
  BOUNDARY: `${OP}, TYPE=DISPLACEMENT`,
  CLOAD: `${OP}, FOLLOWER`,
  DLOAD: FACE_LOAD,
  DSLOAD: FACE_LOAD,
  TEMPERATURE: OP,
  CFLUX: OP,
  DFLUX: OP,
  DSFLUX: OP,
  FILM: OP,
  SFILM: OP,
};

/** Output requests, what steady linear problems make no use of, and definitions that are refused where they are used. */
const IGNORED = `HEADING, PREPRINT, OUTPUT, NODE PRINT, EL PRINT, FACE PRINT, SECTION PRINT,
  CONTACT PRINT, ENERGY PRINT, PRINT, NODE FILE, EL FILE, CONTACT FILE, ENERGY FILE, SECTION FILE,
  FILE FORMAT, NODE OUTPUT, ELEMENT OUTPUT, CONTACT OUTPUT, ENERGY OUTPUT, INTEGRATED OUTPUT,
  MONITOR, TIME POINTS, CONTROLS, SOLVER CONTROLS, PHYSICAL CONSTANTS, SPECIFIC HEAT, DAMPING,
  AMPLITUDE, ORIENTATION`;

const ADVICE: [RegExp, string][] = [
  [/SHELL|BEAM|MEMBRANE/, 'Only solid, plane and axisymmetric elements are solved'],
  [/CONTACT|TIE|FRICTION|INTERACTION|BEHAVIOR/, 'Parts must share their nodes where they meet'],
  [/PLASTIC|HYPER|CREEP|VISCO|USER MATERIAL/, 'Materials must be linear and elastic'],
  [/NLGEOM/, 'Remove it to solve for small displacements'],
  [/FREQUENCY|DYNAMIC|BUCKLE/, 'Only static and steady steps are solved'],
  [/AMPLITUDE/, 'Give the value at the end of the step'],
  [/RADIATE/, 'Heat flow must be linear'],
];

const ignored = new Set(IGNORED.split(',').map(keyOf));
const allowed = new Map(
  Object.entries({
    ...READ,
    RESTART: 'WRITE, FREQUENCY, OVERLAY, NUMBER INTERVAL, TIME MARKS',
  }).map(([keyword, parameters]) => {
    const pairs = parameters.split(',').map((parameter) => keyOf(parameter).split('='));
    return [keyOf(keyword), new Map(pairs.map((pair) => [pair[0], pair.at(1)?.split('|')]))];
  }),
);

export function isKeyword(keyword: string): boolean {
  return allowed.has(keyword) || ignored.has(keyword);
}

/** Whatever is not known to be read, or known to be harmless. */
export function unsupportedIn(card: Card): Unsupported | undefined {
  const { source, start, keyword, title, parameters } = card;
  const refused = (what: string): Unsupported => {
    return { source, start, what, advice: ADVICE.find(([about]) => about.test(what))?.[1] };
  };
  // Abaqus/CAE writes a bare *SYSTEM, which means the global axes.
  if (ignored.has(keyword) || (keyword === 'SYSTEM' && card.data.length === 0)) return undefined;
  const own = allowed.get(keyword);
  if (!own) return refused(title);
  for (const [key, { title: name, value }] of parameters) {
    if (own.has(key) && (own.get(key)?.includes(keyOf(value)) ?? true)) continue;
    return refused(`${name}${value && `=${value}`} on ${title}`);
  }
  if (!own.has('STEADYSTATE') || parameters.has('STEADYSTATE')) return undefined;
  return { ...refused(`transient ${title}`), advice: 'Add STEADY STATE for the final state' };
}
