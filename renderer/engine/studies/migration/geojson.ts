import { nearMeridian } from '../../geography/sphere.ts';
import { HOUR } from '../../weather/time.ts';
import { turningHours, type Track } from './tracks.ts';

const rounded = (degrees: number) => Math.round(1e5 * degrees) / 1e5;

/** A feature a bird, as RFC 7946 has it: cut at the date line, with a time for each position. */
export function geoJsonPieces(
  tracks: Track[],
  start: number,
  propertiesOf: (bird: number) => object,
): Uint8Array[] {
  const dates = new Map<number, string>();
  const dateOf = (hour: number) => {
    const date =
      dates.get(hour) ??
      new Date(1000 * Math.round(start + hour * HOUR)).toISOString().replace('.000', '');
    dates.set(hour, date);
    return date;
  };
  const features = tracks.map((track, bird) => {
    const lines = linesOf(track);
    const feature = {
      type: 'Feature',
      properties: { ...propertiesOf(bird), times: lines.flat().map(([, , hour]) => dateOf(hour)) },
      geometry: {
        type: 'MultiLineString',
        coordinates: lines.map((line) => line.map(([x, y]) => [rounded(x), rounded(y)])),
      },
    };
    return `${bird > 0 ? ',' : ''}\n${JSON.stringify(feature)}`;
  });
  const encoder = new TextEncoder();
  return [encoder.encode(`{"type":"FeatureCollection","features":[${features.join('')}\n]}\n`)];
}

type Fix = [longitude: number, latitude: number, hour: number];

function linesOf(track: Track): Fix[][] {
  const fixes = turningHours(track).map((hour): Fix => [
    nearMeridian(track.longitudes[hour]),
    track.latitudes[hour],
    hour,
  ]);
  const lines = [[fixes[0]]];
  // A line needs two positions, even for a bird that never had a second hour.
  for (const fix of fixes.length > 1 ? fixes.slice(1) : fixes) {
    const line = lines[lines.length - 1];
    const before = line[line.length - 1];
    if (Math.abs(fix[0] - before[0]) <= 180) line.push(fix);
    else {
      const edge = 180 * Math.sign(before[0]);
      const along = (edge - before[0]) / nearMeridian(fix[0] - before[0]) || 0;
      const [latitude, hour] = [1, 2].map(
        (axis) => before[axis] + along * (fix[axis] - before[axis]),
      );
      line.push([edge, latitude, hour]);
      lines.push([[-edge, latitude, hour], fix]);
    }
  }
  return lines;
}
