import {
  METRES_PER_DEGREE,
  nearMeridian,
  RADIAN,
  type Bounds,
  type Place,
} from '#engine/geography/sphere.ts';

/** `scale` is in pixels to a degree of latitude. */
export interface Camera {
  centre: Place;
  scale: number;
}
export type Framing = Camera | Bounds;
export type Pixel = [x: number, y: number];

const MAX_SCALE = 200_000;
const MAX_TRUE_LATITUDE = 70;
const FIT_MARGIN = 0.94;

/** The width of a degree of longitude against one of latitude, on a map centred here. */
function narrowing(latitude: number): number {
  return Math.cos(Math.min(Math.abs(latitude), MAX_TRUE_LATITUDE) * RADIAN);
}

/** An equirectangular map, true to shape along its middle parallel, and at most 360° wide. */
export class Lens implements Camera {
  readonly width: number;
  readonly height: number;
  readonly centre: Place;
  readonly scale: number;
  /** Pixels to a degree of longitude. */
  readonly across: number;

  constructor(width: number, height: number, { centre, scale }: Camera) {
    const latitude = Math.max(-90, Math.min(centre[1], 90));
    this.width = width;
    this.height = height;
    this.centre = [nearMeridian(centre[0]), latitude];
    this.scale = Math.max(width / 360 / narrowing(latitude), Math.min(scale, MAX_SCALE));
    this.across = this.scale * narrowing(latitude);
  }

  static fitting(width: number, height: number, { west, south, east, north }: Bounds): Lens {
    const centre: Place = [(west + east) / 2, (south + north) / 2];
    const scale = Math.min(width / (east - west) / narrowing(centre[1]), height / (north - south));
    return new Lens(width, height, { centre, scale: FIT_MARGIN * scale });
  }

  /** Through a camera, or round a box. */
  static of(width: number, height: number, framing: Framing): Lens {
    return 'scale' in framing
      ? new Lens(width, height, framing)
      : Lens.fitting(width, height, framing);
  }

  x(longitude: number): number {
    return this.width / 2 + (longitude - this.centre[0]) * this.across;
  }

  y(latitude: number): number {
    return this.height / 2 - (latitude - this.centre[1]) * this.scale;
  }

  /** The longitude may be any number of turns away. */
  readonly toScreen = ([longitude, latitude]: Place): Pixel => [
    this.x(nearMeridian(longitude, this.centre[0])),
    this.y(latitude),
  ];

  readonly toPlace = (x: number, y: number): Place => [
    this.centre[0] + (x - this.width / 2) / this.across,
    this.centre[1] - (y - this.height / 2) / this.scale,
  ];

  get bounds(): Bounds {
    const [[west, north], [east, south]] = [
      this.toPlace(0, 0),
      this.toPlace(this.width, this.height),
    ];
    return { west, south: Math.max(south, -90), east, north: Math.min(north, 90) };
  }

  /** From west to east, at the centre. */
  get metresPerPixel(): number {
    return (
      (METRES_PER_DEGREE * Math.cos(Math.min(Math.abs(this.centre[1]), 89) * RADIAN)) / this.across
    );
  }

  /** The camera that has this place at this pixel, and is `zoom` times closer. */
  holding([longitude, latitude]: Place, [x, y]: Pixel, zoom = 1): Camera {
    const { width, height } = this;
    const { scale } = new Lens(width, height, { centre: this.centre, scale: this.scale * zoom });
    const middle = latitude + (y - height / 2) / scale;
    const moved = new Lens(width, height, { centre: [0, middle], scale });
    return {
      centre: [longitude - (x - width / 2) / moved.across, moved.centre[1]],
      scale: moved.scale,
    };
  }
}
