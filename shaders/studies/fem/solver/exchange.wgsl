// Between the equilibrium and conjugate gradients. Before a solve, the unbalanced forces become its
// residual, with a weight for each free unknown. After it, its solution corrects the unknowns.
import package::gpu::grid::groupIndex;
import package::linalg::multigrid::nodes::{isHeld, nodes};
import package::linalg::wide::{Wide, wideAdd};

struct Exchange {
  order: u32,
  width: u32,
  isSolved: u32,
  // A power of two.
  gain: f32,
  weight: f32,
  emphasis: f32,
}

@group(0) @binding(0) var<uniform> exchange: Exchange;
@group(0) @binding(1) var<storage> forces: array<Wide>;
@group(0) @binding(2) var<storage> traits: array<vec2f>;
@group(0) @binding(3) var<storage> correction: array<Wide>;
@group(0) @binding(4) var<storage, read_write> unknowns: array<Wide>;
@group(0) @binding(5) var<storage, read_write> residual: array<Wide>;
@group(0) @binding(6) var<storage, read_write> weights: array<f32>;

@compute @workgroup_size(128)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let i = 128 * groupIndex(id) + thread;
  if (i >= exchange.order) {
    return;
  }
  if (exchange.isSolved != 0) {
    unknowns[i] = wideAdd(unknowns[i], exchange.gain * correction[i]);
    return;
  }
  let node = i / exchange.width;
  let stiffness = traits[node][0];
  let emphasis = length(vec2f(1, select(0, exchange.emphasis / stiffness, stiffness > 0)));
  residual[i] = exchange.gain * forces[i];
  weights[i] = select(exchange.weight * emphasis, 0, isHeld(nodes[node], i % exchange.width));
}
