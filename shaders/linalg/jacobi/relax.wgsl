// Jacobi in terms of its update u = ω D⁻¹ r:  x += u, and then u −= ω D⁻¹ A u.
// Unlike x itself, u keeps its relative precision as the iteration converges.
import package::linalg::wide::{Wide, wideAdd};

// ω / D
@group(0) @binding(10) var<storage> factors: array<f32>;
@group(0) @binding(11) var<storage, read_write> next: array<f32>;
@group(0) @binding(12) var<storage, read_write> solution: array<Wide>;

fn relax(row: u32, update: f32, product: f32) {
  next[row] = update - factors[row] * product;
  solution[row] = wideAdd(solution[row], Wide(update, 0));
}
