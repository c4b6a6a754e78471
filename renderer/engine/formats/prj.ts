import { GEO_KEY, MODEL, TEXT_PREFIX, USER_DEFINED } from '../raster/crs.ts';
import type { GeoKeys } from '../raster/grid.ts';

/** What a .prj file says: a system, or in ArcInfo's older form just its unit. */
export function readPrj(text: string): { geoKeys?: GeoKeys; unit?: 'degrees' | 'metres' | 'feet' } {
  const wkt = horizontalPart(text.replace(/\s*\n\s*/g, ''));
  if (wkt === null) {
    if (/^\s*Projection\s+GEOGRAPHIC/im.test(text)) return { unit: 'degrees' };
    const unit = /^\s*Units\s+(FEET|METERS)/im.exec(text)?.[1].toUpperCase();
    return { unit: unit === undefined ? undefined : unit === 'FEET' ? 'feet' : 'metres' };
  }
  const code = Number(/(?:AUTHORITY|ID)\["EPSG",\s*"?(\d+)"?\]\]$/.exec(wkt)?.[1]);
  if (!(code < USER_DEFINED)) {
    return {
      geoKeys: {
        [GEO_KEY.modelType]: USER_DEFINED,
        [GEO_KEY.projectedCitation]: TEXT_PREFIX + wkt,
      },
    };
  }
  return {
    geoKeys: wkt.startsWith('GEO')
      ? { [GEO_KEY.modelType]: MODEL.geographic, [GEO_KEY.geographicType]: code }
      : { [GEO_KEY.modelType]: MODEL.projected, [GEO_KEY.projectedType]: code },
  };
}

/** Well-known text without any vertical system that is joined to it. */
function horizontalPart(text: string): string | null {
  const start = text.search(/\b(PROJ|GEO[GD])CR?S\[/);
  let depth = 0;
  for (let end = start; start >= 0 && end < text.length; end++) {
    if (text[end] === '[') depth++;
    if (text[end] === ']' && --depth === 0) return text.slice(start, end + 1);
  }
  return null;
}
