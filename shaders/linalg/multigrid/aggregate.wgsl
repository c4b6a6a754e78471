// Aggregation about roots that are three strong links apart (Bell, Dalton and Olson, 2012), in phases.
// An undecided node becomes a root once it comes first within two links, and drops out once a root is
// that near. Runs of nodes keep their order, so aggregates pack closely, and the runs are shuffled, so
// few rounds are needed. Each root then claims its neighbours, and the others join the nearest.
import package::gpu::grid::groupIndex;
import package::linalg::multigrid::nodes::{Node, distanceOf, nodes};
import package::linalg::wide::Wide;

struct Phase {
  rows: u32,
  phase: u32,
}

const SPREAD = 0u;
const DECIDE = 1u;
const CLAIM = 2u;
const JOIN = 3u;

const RUN_BITS = 9u;
const UNDECIDED = 0u;
const ROOT = 1u;
const OUT = 2u;
const NONE = 0xffffffffu;

@group(0) @binding(0) var<uniform> work: Phase;
@group(0) @binding(1) var<storage, read_write> links: array<u32>;
// Each node's state, and in the end its aggregate.
@group(0) @binding(2) var<storage, read_write> states: array<u32>;
// The first rank within one link, and later the aggregate that claimed it.
@group(0) @binding(3) var<storage, read_write> nearby: array<u32>;
// 1 for a root, and later its number.
@group(0) @binding(4) var<storage, read_write> numbers: array<u32>;
@group(0) @binding(5) var<storage, read_write> isBusy: u32;
@group(0) @binding(6) var<storage, read_write> centres: array<Node>;

fn rankOf(node: u32) -> u32 {
  let shuffled = ((node >> RUN_BITS) * 0x9e3779b1u) << RUN_BITS;
  let rank = 1 + ((shuffled | (node & ((1u << RUN_BITS) - 1))) & 0xfffffffu);
  return select(select(NONE, 0, states[node] == ROOT), rank, states[node] == UNDECIDED);
}

fn spread(row: u32, start: u32, end: u32) {
  if (row == 0) {
    isBusy = 0;
  }
  // It is stored plus 1, so that 0 is not yet known. Neither a root nor the lack of any rival changes.
  if (nearby[row] == 1 || nearby[row] == NONE) {
    return;
  }
  var first = rankOf(row);
  for (var k = start; k < end; k++) {
    first = min(first, rankOf(links[k]));
  }
  nearby[row] = min(first, NONE - 1) + 1;
}

fn decide(row: u32, start: u32, end: u32) {
  if (states[row] != UNDECIDED) {
    return;
  }
  var first = nearby[row];
  for (var k = start; k < end; k++) {
    first = min(first, nearby[links[k]]);
  }
  if (first == 1) {
    states[row] = OUT;
  } else if (first == rankOf(row) + 1) {
    states[row] = ROOT;
    numbers[row] = 1;
  } else {
    isBusy = 1;
  }
}

fn claim(row: u32, start: u32, end: u32) {
  var owner = NONE;
  for (var k = start; k < end; k++) {
    owner = select(owner, numbers[links[k]], states[links[k]] == ROOT);
  }
  if (states[row] == ROOT) {
    owner = numbers[row];
    centres[owner] = Node(nodes[row].position, Wide());
  }
  nearby[row] = owner;
}

fn join(row: u32, start: u32, end: u32) {
  var owner = nearby[row];
  var nearest = 3e38;
  for (var k = start; nearby[row] == NONE && k < end; k++) {
    let apart = distanceOf(row, links[k]);
    if (nearby[links[k]] != NONE && apart < nearest) {
      nearest = apart;
      owner = nearby[links[k]];
    }
  }
  states[row] = owner;
}

@compute @workgroup_size(128)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let row = 128 * groupIndex(id) + thread;
  if (row >= work.rows) {
    return;
  }
  let start = links[row];
  let end = links[row + 1];
  if (work.phase == SPREAD) {
    spread(row, start, end);
  } else if (work.phase == DECIDE) {
    decide(row, start, end);
  } else if (work.phase == CLAIM) {
    claim(row, start, end);
  } else if (work.phase == JOIN) {
    join(row, start, end);
  } else {
    for (var k = start; k < end; k++) {
      links[k] = states[links[k]];
    }
  }
}
