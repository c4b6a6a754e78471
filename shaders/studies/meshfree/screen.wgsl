// Keeps the nearest sites that a sample can see, and moves their offsets to the front. It sees those of
// its own cell or face, and then any that shares a cell with a nearer one that it sees. So a fit does
// not reach into another region, across a gap, or round the front of a slit.
import constants::NEARER;
import package::scatter::batch::{THREADS, batch, queryOf};
import package::studies::meshfree::rows::{FRONT, firstEntry, rows, rules, sampled};

struct Screening {
  nearest: u32,
  axes: u32,
}

struct Site {
  node: u32,
  bits: u32,
}

@group(0) @binding(0) var<uniform> screening: Screening;
@group(0) @binding(1) var<storage> order: array<u32>;
@group(0) @binding(2) var<storage> members: array<u32>;
@group(0) @binding(3) var<storage> ownSites: array<u32>;
@group(0) @binding(4) var<storage> links: array<u32>;
@group(0) @binding(5) var<storage> traits: array<Site>;
@group(0) @binding(6) var<storage, read_write> offsets: array<f32>;

fn leadsTo(seen: u32, site: u32) -> bool {
  if ((traits[seen].bits & FRONT) != 0) {
    return seen == site;
  }
  var low = links[seen];
  for (var left = links[seen + 1] - low; left > 1; left -= left / 2) {
    low += select(0, left / 2, links[low + left / 2] <= site);
  }
  return links[low] == site;
}

fn squareOf(j: u32, q: u32) -> f32 {
  var sum = 0.0;
  for (var axis = 0u; axis < screening.axes; axis++) {
    let offset = offsets[(j * screening.axes + axis) * batch.stride + q];
    sum += offset * offset;
  }
  return sum;
}

fn moveOffset(source: u32, destination: u32, q: u32) {
  for (var axis = 0u; axis < screening.axes; axis++) {
    offsets[(destination * screening.axes + axis) * batch.stride + q] = offsets[(source * screening.axes + axis) * batch.stride + q];
  }
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let q = queryOf(id, thread);
  if (q >= batch.count) {
    return;
  }
  let sample = order[batch.first + q];
  let rule = rules[sample];
  let row = firstEntry(sample);
  let k = sampled.neighbours;
  let own = sample * sampled.own;
  rows[sample] = row;
  rows[sample + 1] = firstEntry(sample + 1);

  var taken = 0u;
  var edge = 0u;
  for (var nearer = 0u; edge < screening.nearest - 1; edge++) {
    let site = members[edge * batch.stride + q];
    if ((traits[site].bits & rule) != rule) {
      continue;
    }
    let bound = NEARER * squareOf(edge, q);
    while (nearer < taken && squareOf(nearer, q) < bound) {
      nearer++;
    }
    var isSeen = false;
    for (var a = 0u; a < sampled.own && !isSeen; a++) {
      isSeen = leadsTo(ownSites[own + a], site);
    }
    for (var j = 0u; j < nearer && !isSeen; j++) {
      isSeen = leadsTo(rows[row + j], site);
    }
    if (!isSeen) {
      continue;
    }
    if (taken == k) {
      break;
    }
    rows[row + taken] = site;
    moveOffset(edge, taken, q);
    taken++;
  }

  // Where too few are seen, the rest lie on the edge and have no weight.
  for (var j = taken; j <= k; j++) {
    moveOffset(edge, j, q);
  }
  for (var j = 0u; j < k; j++) {
    rows[row + j] = traits[select(ownSites[own], rows[row + j], j < taken)].node;
  }
  for (var a = 0u; a < sampled.own; a++) {
    rows[row + k + a] = traits[ownSites[own + a]].node;
  }
}
