// A run of elements of one type, and the records of their integration points. It mirrors kernels.ts.
import package::gpu::grid::groupIndex;
import package::linalg::wide::{Wide, wideMul, wideMulAdd};

struct Run {
  idealisation: u32,
  width: u32,
  nodes: u32,
  points: u32,
  firstElement: u32,
  firstNode: u32,
  firstRecord: u32,
  count: u32,
  collapsed: u32,
}

alias Vector = array<Wide, 3>;

const THREADS = 64u;
const SOLID = 0u;
const PLANE_STRESS = 1u;
const AXISYMMETRIC = 3u;
const WEIGHT = 0u;
const FIRST_CONSTANT = 1u;
const FIRST_LOAD = 4u;
const FIRST_GRADIENT = 7u;

@group(0) @binding(10) var<uniform> run: Run;
@group(0) @binding(11) var<storage> connectivity: array<u32>;
@group(0) @binding(12) var<storage, read_write> records: array<Wide>;

// A thread's element, and which of its tasks it has.
struct Work {
  element: u32,
  first: u32,
  end: u32,
}

fn workOf(group: vec3u, thread: u32, tasks: u32, alone: bool) -> Work {
  let index = THREADS * groupIndex(group) + thread;
  let element = select(index / tasks, index, alone);
  let first = select(index % tasks, 0, alone);
  return Work(element, first, select(select(first + 1, tasks, alone), 0, element >= run.count));
}

fn nodeOf(element: u32, node: u32) -> u32 {
  return connectivity[run.firstNode + element * run.nodes + node];
}

fn pointOf(element: u32, point: u32) -> u32 {
  return (run.firstRecord + element) * run.points + point;
}

fn recordSize() -> u32 {
  return FIRST_GRADIENT + 3 * run.nodes;
}

fn vectorAt(at: u32) -> Vector {
  return Vector(records[at], records[at + 1], records[at + 2]);
}

fn scaled(factor: Wide, a: Vector) -> Vector {
  return Vector(wideMul(factor, a[0]), wideMul(factor, a[1]), wideMul(factor, a[2]));
}

// factor × a + b
fn scaledAdd(factor: Wide, a: Vector, b: Vector) -> Vector {
  return Vector(
    wideMulAdd(factor, a[0], b[0]),
    wideMulAdd(factor, a[1], b[1]),
    wideMulAdd(factor, a[2], b[2]),
  );
}

fn inner(a: Vector, b: Vector) -> Wide {
  return wideMulAdd(a[0], b[0], wideMulAdd(a[1], b[1], wideMul(a[2], b[2])));
}
