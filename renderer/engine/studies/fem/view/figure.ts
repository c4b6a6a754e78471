import { image } from '../../../figures/image.ts';
import { Rasteriser } from '../../../figures/rasteriser.ts';
import { at, page } from '../../../figures/svg.ts';
import { firstBearing, fitted, projected } from '../../../figures/viewpoint.ts';
import { materialsOf } from '../../../mesh/analysis.ts';
import { boundingFaces, skinOf } from '../../../mesh/skin.ts';
import type { MeshModel } from '../../../models/mesh-model.ts';
import { annotated, LEGEND_ROOM } from './annotations.ts';
import { contoured, drawingOf, edgeOpacity, hullOf, poseOf } from './drawing.ts';
import { coloursOfKey } from './key.ts';
import { fieldOf, quantitiesOf } from './quantities.ts';
import type { Solution } from '../solution.ts';

const SIZE = { width: 960, height: 600 };
const TITLE_HEIGHT = 40;

/** The deformed part, coloured by von Mises stress or by temperature. `across` saves finding its neighbours again. */
export function femFigure(
  title: string,
  { mesh, analysis }: MeshModel,
  solution: Solution,
  across?: Uint32Array,
): string {
  const materials = materialsOf(analysis, mesh.elementIds.length);
  const skin = skinOf(mesh, boundingFaces(mesh, { across }), materials);
  const pose = poseOf(mesh, solution, 'auto');
  const [quantity] = quantitiesOf(solution.physics, 3);
  const paint = contoured({ mesh, materials, field: fieldOf(solution, quantity) }, skin, pose);
  const drawing = drawingOf(mesh, skin, pose, paint);
  const { positions, isPlane } = drawing;
  const viewpoint = fitted(hullOf(positions), firstBearing(isPlane), SIZE, LEGEND_ROOM);

  const picture = new Rasteriser(viewpoint, positions);
  picture.fill(drawing.triangles, drawing.shades, coloursOfKey(drawing.key, true), !isPlane);
  picture.stroke(drawing.edges, edgeOpacity(drawing, viewpoint.pixel), 1);
  picture.stroke(drawing.features, 0.8, 2);
  const tags = drawing.extremes.map((tag) => ({
    ...tag,
    isHidden: !picture.isInSight(projected(viewpoint, tag.point)),
  }));
  return page(
    title,
    SIZE.width,
    SIZE.height + TITLE_HEIGHT,
    at(
      0,
      TITLE_HEIGHT,
      image(picture.pixels(), { rows: SIZE.height, columns: SIZE.width }, SIZE),
      annotated(viewpoint, drawing, {
        banded: true,
        notes: [],
        symbols: [],
        tags,
        rings: [],
        panel: '#fff',
      }),
    ),
  );
}
