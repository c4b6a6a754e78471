// The record of each integration point: its share of the volume, its material, its load, and the
// gradient of each shape function. In an axisymmetric solid the third derivative is N / r.
import package::linalg::multigrid::nodes::Node;
import package::linalg::wide::{Wide, wideAdd, wideDiv, wideMul, wideMulAdd};
import package::studies::fem::solver::run::{
  AXISYMMETRIC, FIRST_CONSTANT, FIRST_GRADIENT, FIRST_LOAD, SOLID, THREADS, Vector, WEIGHT,
  inner, nodeOf, pointOf, recordSize, records, run, scaled, scaledAdd, workOf
};

struct Kind {
  constants: array<Wide, 4>,
  thickness: Wide,
  load: array<Field, 3>,
}

struct Field {
  atOrigin: Wide,
  slope: Vector,
}

struct Functions {
  value: Wide,
  slope: Vector,
}

struct Sampling {
  loadFactor: f32,
  varies: u32,
}

@group(0) @binding(0) var<uniform> sampling: Sampling;
@group(0) @binding(1) var<storage> positions: array<Node>;
@group(0) @binding(2) var<storage> functions: array<Functions>;
@group(0) @binding(3) var<storage> weights: array<Wide>;
@group(0) @binding(4) var<storage> kindOf: array<u32>;
@group(0) @binding(5) var<storage> kinds: array<Kind>;
@group(0) @binding(6) var<storage> atPoints: array<array<Wide, 4>>;

fn crossed(a: Vector, b: Vector) -> Vector {
  return Vector(
    wideMulAdd(a[1], b[2], -wideMul(a[2], b[1])),
    wideMulAdd(a[2], b[0], -wideMul(a[0], b[2])),
    wideMulAdd(a[0], b[1], -wideMul(a[1], b[0])),
  );
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let work = workOf(id, thread, run.points, false);
  if (work.end == 0) {
    return;
  }
  let point = work.first;
  let origin = positions[nodeOf(work.element, 0)].position;
  var position = origin;
  var a = Vector();
  var b = Vector();
  var c = Vector(Wide(), Wide(), Wide(f32(run.idealisation != SOLID), 0));
  for (var node = 1u; node < run.nodes; node++) {
    let own = positions[nodeOf(work.element, node)].position;
    let offset = Vector(
      wideAdd(own[0], -origin[0]),
      wideAdd(own[1], -origin[1]),
      wideAdd(own[2], -origin[2]),
    );
    let f = functions[point * run.nodes + node];
    position = scaledAdd(f.value, offset, position);
    a = scaledAdd(f.slope[0], offset, a);
    b = scaledAdd(f.slope[1], offset, b);
    c = scaledAdd(f.slope[2], offset, c);
  }
  let normal = crossed(a, b);
  let jacobian = inner(normal, c);
  let inverse = wideDiv(Wide(1, 0), jacobian);
  let p = scaled(inverse, crossed(b, c));
  let q = scaled(inverse, crossed(c, a));
  let r = scaled(inverse, normal);

  let isRound = run.idealisation == AXISYMMETRIC;
  let record = pointOf(work.element, point) * recordSize();
  for (var node = 0u; node < run.nodes; node++) {
    let f = functions[point * run.nodes + node];
    var gradient = scaledAdd(f.slope[0], p, scaledAdd(f.slope[1], q, scaled(f.slope[2], r)));
    if (isRound && run.width > 1) {
      gradient[2] = wideDiv(f.value, position[0]);
    }
    for (var i = 0u; i < 3; i++) {
      records[record + FIRST_GRADIENT + 3 * node + i] = gradient[i];
    }
  }

  let kind = kindOf[run.firstElement + work.element];
  let depth = wideMul(kinds[kind].thickness, select(Wide(1, 0), position[0], isRound));
  records[record + WEIGHT] = wideMul(wideMul(weights[point], sign(jacobian[0]) * jacobian), depth);
  var constants = kinds[kind].constants;
  if (sampling.varies != 0) {
    constants = atPoints[pointOf(work.element, point)];
  }
  // The factor is a power of two.
  constants[2] *= select(1, sampling.loadFactor, run.width > 1);
  constants[3] *= sampling.loadFactor;
  for (var i = 0u; i < 3; i++) {
    let field = kinds[kind].load[i];
    records[record + FIRST_CONSTANT + i] = constants[i];
    records[record + FIRST_LOAD + i] = wideMul(constants[3], wideAdd(field.atOrigin, inner(field.slope, position)));
  }
}
