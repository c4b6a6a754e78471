// Extended precision: a number is the sum of two f32s, the second below the rounding of the first.
// That gives 48 bits, with the range of an f32. `wide.ts` checks it on an adapter.
alias Wide = vec2f;

@group(0) @binding(30) var<uniform> opaqueZero: u32;

// The value as rounded. Compilers treat floats as real numbers, and would simplify every rounding
// error below to zero if they could see through this.
fn rounded(x: f32) -> f32 {
  return bitcast<f32>(bitcast<u32>(x) ^ opaqueZero);
}

// Knuth's two-sum.
fn exactSum(a: f32, b: f32) -> Wide {
  let sum = rounded(a + b);
  let ofB = rounded(sum - a);
  let ofA = rounded(sum - ofB);
  return Wide(sum, rounded(a - ofA) + rounded(b - ofB));
}

// The upper and lower 12 bits, so that products of halves are exact.
fn halves(x: f32) -> vec2f {
  let leading = bitcast<f32>(bitcast<u32>(x) & 0xfffff000u);
  return vec2f(leading, rounded(x - leading));
}

// Dekker's product. `fma` would be shorter, but WGSL lets it round twice, and SwiftShader does.
fn exactProduct(a: f32, b: f32) -> Wide {
  let product = rounded(a * b);
  let x = halves(a);
  let y = halves(b);
  var error = rounded(x[0] * y[0] - product);
  error = rounded(error + x[0] * y[1]);
  error = rounded(error + x[1] * y[0]);
  return Wide(product, rounded(error + x[1] * y[1]));
}

fn normalised(large: f32, small: f32) -> Wide {
  let rest = rounded(small);
  let sum = rounded(large + rest);
  return Wide(sum, rest - rounded(sum - large));
}

// Its error is 2⁻⁴⁶ of the operands, and not of the sum, which is all that linear algebra needs.
fn wideAdd(a: Wide, b: Wide) -> Wide {
  let sum = exactSum(a[0], b[0]);
  return normalised(sum[0], sum[1] + (a[1] + b[1]));
}

fn wideMul(a: Wide, b: Wide) -> Wide {
  let product = exactProduct(a[0], b[0]);
  return normalised(product[0], product[1] + (a[0] * b[1] + a[1] * b[0]));
}

// a × b + c
fn wideMulAdd(a: Wide, b: Wide, c: Wide) -> Wide {
  let product = exactProduct(a[0], b[0]);
  return wideAdd(Wide(product[0], product[1] + (a[0] * b[1] + a[1] * b[0])), c);
}

fn wideDiv(a: Wide, b: Wide) -> Wide {
  let guess = rounded(a[0] / b[0]);
  return normalised(guess, wideMulAdd(Wide(-guess, 0), b, a)[0] / b[0]);
}
