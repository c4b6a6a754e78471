// The dot products that a Krylov method needs, taken while an operator's kernel has each row of y = A z
// at hand: |W r|², p·r, p·y, and with SHADOW also r·y and y·y. The probe p is z, or with SHADOW a
// fixed vector of random signs.
import package::linalg::sums::Sums;
import package::linalg::wide::{Wide, wideAdd, wideMulAdd};

@group(0) @binding(25) var<storage> residual: array<Wide>;
// They turn the scaled residual into the one that the user's tolerance is on.
@group(0) @binding(26) var<storage> weights: array<f32>;

fn shadow(row: u32) -> f32 {
  let mixed = (row + 1) * 0x9e3779b1u;
  return select(1.0, -1.0, ((mixed ^ (mixed >> 15)) * 0x85ebca6bu) >= 0x80000000u);
}

fn tallied(sums: Sums, row: u32, z: Wide, y: Wide) -> Sums {
  let r = residual[row];
  let weighted = weights[row] * r[0];
  var next = sums;
  next[0] = wideAdd(sums[0], Wide(weighted * weighted, 0));
  @if(!SHADOW) {
    next[1] = wideMulAdd(z, r, sums[1]);
    next[2] = wideMulAdd(z, y, sums[2]);
  }
  @if(SHADOW) {
    next[1] = wideAdd(shadow(row) * r, sums[1]);
    next[2] = wideAdd(shadow(row) * y, sums[2]);
    next[3] = wideMulAdd(r, y, sums[3]);
    next[4] = wideMulAdd(y, y, sums[4]);
  }
  return next;
}
