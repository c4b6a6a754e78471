// Each operation of wide.wgsl on pairs of operands, for the host to compare with f64.
import package::linalg::wide::{Wide, exactProduct, exactSum, wideAdd, wideDiv, wideMul, wideMulAdd};

@group(0) @binding(0) var<storage> operands: array<array<Wide, 2>>;
@group(0) @binding(1) var<storage, read_write> results: array<array<Wide, 6>>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let a = operands[id.x][0];
  let b = operands[id.x][1];
  results[id.x] = array(
    exactSum(a[0], b[0]),
    exactProduct(a[0], b[0]),
    wideAdd(a, b),
    wideMul(a, b),
    wideDiv(a, b),
    wideMulAdd(a, b, a),
  );
}
