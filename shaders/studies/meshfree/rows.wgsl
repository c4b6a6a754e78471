// The shape functions at some samples. It mirrors sampling.ts.
const FRONT = 8u;
const PLAIN = 16u;

struct Rows {
  count: u32,
  neighbours: u32,
  own: u32,
}

@group(0) @binding(24) var<uniform> sampled: Rows;
@group(0) @binding(25) var<storage, read_write> rows: array<u32>;
@group(0) @binding(26) var<storage, read_write> values: array<vec4f>;
@group(0) @binding(27) var<storage, read_write> rules: array<u32>;

fn firstValue(sample: u32) -> u32 {
  return sample * (sampled.neighbours + sampled.own);
}

fn firstEntry(sample: u32) -> u32 {
  return sampled.count + 1 + firstValue(sample);
}
