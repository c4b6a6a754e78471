import { NUMBER_TYPES, sizeOf, stridesOf, type NamedArray, type Stored } from './dataset.ts';
import { packingOf, unpack } from './packing.ts';

// A chunk is inflated whole, however little of it is wanted. So where chunks span many times or
// levels, the slices that share them are read together as a block, which is kept for a while.

/** For one variable's blocks of one stretch of time. Six variables are read side by side. */
const VARIABLE_BYTES = 2 ** 26;
const HELD_BYTES = 7 * VARIABLE_BYTES;
const HELD_BLOCKS = 256;

interface Block {
  array: NamedArray;
  start: number[];
  count: number[];
  values: Stored;
}

/** The least lately used first. */
const held: Block[] = [];

/** For a process that goes on after it has read its files. */
export function releaseBlocks(): void {
  held.length = 0;
}

/** By their places among an array's dimensions. */
export interface SliceAxes {
  x: number;
  y: number;
  times: number[];
}

/** Gives the slice at an index along each dimension, which is 0 along x and y. */
export function slicer(array: NamedArray, axes: SliceAxes): (index: number[]) => Float32Array {
  const { x, y } = axes;
  const [columns, rows] = [array.shape[x], array.shape[y]];
  const packing = packingOf(array);
  const asked = array.shape.map(() => new Set<number>());
  return (index) => {
    index.forEach((own, dimension) => axes.times.includes(dimension) || asked[dimension].add(own));
    const { start, count, values } =
      recall(array, index) ?? fetchBlock(array, blockAt(array, axes, asked, index), rows * columns);
    const strides = stridesOf(count);
    const first = strides.reduce((at, stride, own) => at + (index[own] - start[own]) * stride, 0);
    const slice = new Float32Array(rows * columns);
    if (strides[y] === columns * strides[x]) unpack(packing, values, first, strides[x], slice);
    else {
      for (let row = 0; row < rows; row++) {
        const into = slice.subarray(row * columns, (row + 1) * columns);
        unpack(packing, values, first + row * strides[y], strides[x], into);
      }
    }
    return slice;
  };
}

function recall(array: NamedArray, index: number[]): Block | undefined {
  const place = held.findLastIndex(
    ({ array: own, start, count }) =>
      own === array &&
      index.every((at, axis) => at >= start[axis] && at < start[axis] + count[axis]),
  );
  if (place < 0) return undefined;
  held.push(...held.splice(place, 1));
  return held.at(-1);
}

function fetchBlock(
  array: NamedArray,
  { start, count }: Pick<Block, 'start' | 'count'>,
  sliceSize: number,
): Block {
  const block = { array, start, count, values: array.read(start, count) };
  if (block.values.length === sliceSize) return block;
  let bytes = held.reduce((sum, { values }) => sum + values.byteLength, block.values.byteLength);
  while (held.length > 0 && (bytes > HELD_BYTES || held.length >= HELD_BLOCKS)) {
    bytes -= held.splice(0, 1)[0].values.byteLength;
  }
  held.push(block);
  return block;
}

/** As many of a chunk's times as fit, at one level or, once another has been asked for, at all its levels. */
function blockAt(
  { shape, chunks, type }: NamedArray,
  { x, y, times }: SliceAxes,
  asked: Set<number>[],
  index: number[],
): Pick<Block, 'start' | 'count'> {
  // Without chunks, what runs faster than the grid is mingled with it in the same way.
  const spans = shape.map((length, axis) => {
    if (axis === x || axis === y) return length;
    if (!times.includes(axis) && asked[axis].size < 2) return 1;
    return Math.min(length, chunks?.[axis] ?? (axis > Math.min(x, y) ? length : 1));
  });
  const sideBySide = sizeOf(
    asked.map((own, axis) => new Set([...own].map((at) => Math.floor(at / spans[axis]))).size || 1),
  );
  let room =
    VARIABLE_BYTES / (sideBySide * shape[x] * shape[y] * NUMBER_TYPES[type].BYTES_PER_ELEMENT);
  const [start, count] = [shape.map(() => 0), [...shape]];
  const levels = [...shape.keys()].filter((axis) => ![x, y, ...times].includes(axis));
  for (const axis of [...levels, ...times.toReversed()]) {
    const span = spans[axis];
    const length = Math.ceil(span / Math.ceil(span / Math.max(1, Math.floor(room))));
    const chunk = index[axis] - (index[axis] % span);
    start[axis] = index[axis] - ((index[axis] - chunk) % length);
    count[axis] = Math.min(start[axis] + length, chunk + span, shape[axis]) - start[axis];
    room /= length;
  }
  return { start, count };
}
