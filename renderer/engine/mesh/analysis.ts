import { z } from 'zod';

// What is to be solved on a mesh. Nodes, elements and faces are given by their places in it.

const places = z.instanceof(Uint32Array<ArrayBufferLike>);
const numbers = z.instanceof(Float64Array<ArrayBufferLike>);
const vector = z.tuple([z.number(), z.number(), z.number()]);
export type Vector = z.infer<typeof vector>;

/** In an axisymmetric mesh x is the radius, y is the axis, and loads are for the full circle. */
export const idealisations = ['solid', 'plane-stress', 'plane-strain', 'axisymmetric'] as const;
export type Idealisation = (typeof idealisations)[number];

export const physicsSchema = z.enum(['elasticity', 'heat']);
export type Physics = z.infer<typeof physicsSchema>;

/** Rows by rising temperature: linear between them, and constant beyond. One row is a constant. */
const property = z.array(z.object({ temperature: z.number(), values: z.array(z.number()) })).min(1);
export type Property = z.infer<typeof property>;

const materialSchema = z.object({
  name: z.string(),
  /** Young's modulus and Poisson's ratio. */
  elastic: property.optional(),
  density: property.optional(),
  /** The secant coefficient α: the thermal strain at T is α(T) × (T − `expansionZero`). */
  expansion: property.optional(),
  expansionZero: z.number().optional(),
  /** Along x, y and z. */
  conductivity: property.optional(),
});
export type Material = z.infer<typeof materialSchema>;

/** An `axis` is 0, 1 or 2 in the node's frame, and 0 for a temperature or a heat flow. */
const atNodes = z.object({ nodes: places, axes: places, values: numbers });
export type AtNodes = z.infer<typeof atNodes>;
const temperatures = z.object({ nodes: places, values: numbers });
export type Temperatures = z.infer<typeof temperatures>;

/** How many values each face has: a pressure inward; a traction's x, y, z; a flux inward; a film's sink temperature and coefficient. */
export const FACE_VALUES = { pressure: 1, traction: 3, flux: 1, film: 2 };
const faceLoad = z.object({
  kind: z.enum(['pressure', 'traction', 'flux', 'film']),
  faces: places,
  values: numbers,
});
export type FaceLoad = z.infer<typeof faceLoad>;

const bodyLoad = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('gravity'), elements: places, acceleration: vector }),
  /** `axis` has length 1. */
  z.object({
    kind: z.literal('spin'),
    elements: places,
    speedSquared: z.number(),
    point: vector,
    axis: vector,
  }),
  /** Heat for each unit of volume. */
  z.object({ kind: z.literal('source'), elements: places, power: z.number() }),
]);
export type BodyLoad = z.infer<typeof bodyLoad>;

/** All that acts at the end of a step, with whatever earlier steps left. */
const stepSchema = z.object({
  name: z.string(),
  physics: physicsSchema,
  /** Displacements or temperatures. Of two for one unknown, the later counts. */
  fixed: atNodes,
  /** Forces or heat flows. These and all other loads add up. */
  nodalLoads: atNodes,
  faceLoads: z.array(faceLoad),
  bodyLoads: z.array(bodyLoad),
  /** Elasticity takes the initial temperatures, or those of this earlier step, and then its own over them. */
  heatStep: z.int().nonnegative().optional(),
  temperatures: temperatures.optional(),
});
export type LoadStep = z.infer<typeof stepSchema>;

export const analysisSchema = z.object({
  /** A plane mesh's file may not say. */
  idealisation: z.enum(idealisations).optional(),
  materials: z.array(materialSchema),
  /** Of two for one element, the later counts. Only plane stress and plane strain have a thickness. */
  sections: z.array(
    z.object({ elements: places, material: z.int().nonnegative(), thickness: z.number() }),
  ),
  /**
   * Axes of their own for some nodes. Rectangular: x is along `a`, and y is towards `b`. Cylindrical:
   * radial, around and along the axis from the point `a` to the point `b`. The later counts.
   */
  frames: z.array(
    z.object({ kind: z.enum(['rectangular', 'cylindrical']), a: vector, b: vector, nodes: places }),
  ),
  /** Σ value × unknown = 0, over the terms from `starts[i]` up to `starts[i + 1]`. */
  equations: z.array(atNodes.extend({ physics: physicsSchema, starts: places })),
  /** Where there is no thermal strain. Nodes that are left out are at 0. */
  initialTemperatures: temperatures.optional(),
  steps: z.array(stepSchema),
});
export type Analysis = z.infer<typeof analysisSchema>;

export function blankAnalysis(idealisation?: Idealisation): Analysis {
  return { idealisation, materials: [], sections: [], frames: [], equations: [], steps: [] };
}

export const NO_MATERIAL = 0xffffffff;

/** Each element's place among the sections, or `NO_MATERIAL`. */
export function sectionsOf({ sections }: Analysis, elements: number): Uint32Array {
  const owners = new Uint32Array(elements).fill(NO_MATERIAL);
  sections.forEach(({ elements }, section) => {
    for (let i = 0; i < elements.length; i++) owners[elements[i]] = section;
  });
  return owners;
}

/** Each element's place among the materials, or `NO_MATERIAL`. */
export function materialsOf(analysis: Analysis, elements: number): Uint32Array {
  const { sections } = analysis;
  return sectionsOf(analysis, elements).map((section) =>
    section === NO_MATERIAL ? section : sections[section].material,
  );
}
