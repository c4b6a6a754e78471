import type { GeoKeys } from '../raster/grid.ts';

/** The three TIFF tags that hold the keys. */
export interface GeoKeyTags {
  directory: number[];
  doubles: number[];
  text: string;
}

export const GEO_TAG = { directory: 34735, doubles: 34736, text: 34737 };

/** A key that points outside its tag is skipped, as GDAL does, and the others still count. */
export function decodeGeoKeys({ directory, doubles, text }: GeoKeyTags): GeoKeys {
  const keys: GeoKeys = {};
  for (let at = 4; at <= 4 * directory[3] && at + 4 <= directory.length; at += 4) {
    const [key, tag, count, offset] = directory.slice(at, at + 4);
    if (key === 0) continue;
    if (tag === 0) keys[key] = offset;
    if (tag === GEO_TAG.doubles && count > 0 && offset + count <= doubles.length) {
      const values = doubles.slice(offset, offset + count);
      if (values.every(Number.isFinite)) keys[key] = values;
    }
    if (tag === GEO_TAG.text && offset < text.length) {
      keys[key] = text.slice(offset, offset + count).replace(/\|?\0*$/, '');
    }
  }
  return keys;
}

export function encodeGeoKeys(keys: GeoKeys): GeoKeyTags {
  // Keys that are whole numbers come out in rising order, which the format requires.
  const entries = Object.entries(keys);
  const tags: GeoKeyTags = { directory: [1, 1, 0, entries.length], doubles: [], text: '' };
  for (const [key, value] of entries) {
    if (typeof value === 'number') {
      tags.directory.push(Number(key), 0, 1, value);
    } else if (typeof value === 'string') {
      tags.directory.push(Number(key), GEO_TAG.text, value.length + 1, tags.text.length);
      tags.text += `${value.replace(/[^ -~]/g, '?')}|`;
    } else {
      tags.directory.push(Number(key), GEO_TAG.doubles, value.length, tags.doubles.length);
      tags.doubles.push(...value);
    }
  }
  return tags;
}
