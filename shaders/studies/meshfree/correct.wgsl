// Gathers each node's function at a cell's points, and adds to its gradient the linear field that makes
// the quadrature obey the divergence theorem: for every linear p,
//   Σ w p ∇φ = Σ p φ a − Σ w φ ∇p,
// where a is the outward area at a point of a face. Two cells have the same φ there, so the patch test
// holds. Where φ on a face is not the cell's own, as on a support, this ties the two together.
import package::gpu::grid::groupIndex;
import package::linalg::wide::Wide;
import package::studies::fem::solver::run::{
  FIRST_GRADIENT, THREADS, Vector, WEIGHT, pointOf, recordSize, records, run, vectorAt
};
import package::studies::meshfree::cells::{Function, functionAt, functions, listOf, lists};
import package::studies::meshfree::rows::{PLAIN, firstEntry, firstValue, rows, rules, sampled, values};

// Keeps the moments of a sliver invertible in f32.
const PADDING = 1.000001;

@group(0) @binding(0) var<storage> terms: array<u32>;
@group(0) @binding(1) var<storage> geometry: array<array<f32, 6>>;

fn offsetOfTerm(term: u32) -> vec3f {
  return vec3f(geometry[term][0], geometry[term][1], geometry[term][2]);
}

fn weightAt(cell: u32, point: u32) -> f32 {
  return records[pointOf(cell, point) * recordSize() + WEIGHT][0];
}

fn outer(a: vec3f, b: vec3f) -> mat3x3f {
  return mat3x3f(a * b.x, a * b.y, a * b.z);
}

// Its gradient and value. The cell's own gradients are in its records.
fn sampleOf(cell: u32, point: u32, node: u32) -> vec4f {
  let sample = terms[terms[cell] + point];
  let isPlain = rules[sample] == PLAIN;
  let k = sampled.neighbours;
  var sum = vec4f();
  for (var j = select(0, k, isPlain); j < select(k, k + sampled.own, isPlain); j++) {
    if (rows[firstEntry(sample) + j] != node) {
      continue;
    }
    sum += values[firstValue(sample) + j];
    if (isPlain && point < run.points) {
      let own = vectorAt(pointOf(cell, point) * recordSize() + FIRST_GRADIENT + 3 * (j - k));
      sum += vec4f(own[0][0], own[1][0], own[2][0], 0);
    }
  }
  return sum;
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let cell = groupIndex(id);
  if (cell >= run.count) {
    return;
  }
  let first = terms[cell];
  var volume = 0.0;
  var centre = vec3f();
  for (var point = 0u; point < run.points; point++) {
    volume += weightAt(cell, point);
    centre += weightAt(cell, point) * offsetOfTerm(first + point);
  }
  centre /= volume;
  var m = mat3x3f();
  for (var point = 0u; point < run.points; point++) {
    let offset = offsetOfTerm(first + point) - centre;
    m += outer(weightAt(cell, point) / volume * offset, offset);
  }
  let size = m[0][0] + m[1][1] + m[2][2];
  m *= 1 / size;
  m[0][0] *= PADDING;
  m[1][1] *= PADDING;
  m[2][2] = select(m[2][2] * PADDING, 1, run.width == 2);
  let inverse = mat3x3f(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])) * (1 / determinant(m) / size);

  let list = listOf(cell);
  for (var place = list[0] + thread; place < list[1]; place += THREADS) {
    // What the theorem lacks for p = 1, and for p = x − centre.
    var lack = vec3f();
    var lacks = mat3x3f();
    for (var term = first; term < terms[cell + 1]; term++) {
      let point = term - first;
      let own = sampleOf(cell, point, lists[place]);
      var flow = own.w * vec3f(geometry[term][3], geometry[term][4], geometry[term][5]);
      if (point < run.points) {
        let weight = weightAt(cell, point);
        flow = -weight * own.xyz;
        lacks -= weight * own.w * mat3x3f(1, 0, 0, 0, 1, 0, 0, 0, 1);
        functions[functionAt(place, point)] = Function(Vector(Wide(own.x, 0), Wide(own.y, 0), Wide(own.z, 0)), Wide(own.w, 0));
      }
      lack += flow;
      lacks += outer(flow, offsetOfTerm(term) - centre);
    }
    for (var point = 0u; point < run.points; point++) {
      let change = (lack + lacks * (inverse * (offsetOfTerm(first + point) - centre))) / volume;
      for (var i = 0u; i < 3; i++) {
        functions[functionAt(place, point)].gradient[i][0] += change[i];
      }
    }
  }
}
