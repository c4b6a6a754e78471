// The cells of a run that a node reaches into.
import package::studies::fem::solver::run::run;
import package::studies::meshfree::cells::firstList;

struct Gathering {
  firstRow: u32,
  rowCount: u32,
}

@group(0) @binding(5) var<uniform> gathering: Gathering;
@group(0) @binding(6) var<storage> incidence: array<u32>;

// The first of a node's places whose cell is not before this one.
fn firstFrom(node: u32, cell: u32) -> u32 {
  var bounds = vec2u(incidence[node], incidence[node + 1]);
  while (bounds[0] < bounds[1]) {
    let middle = (bounds[0] + bounds[1]) / 2;
    bounds = select(vec2u(bounds[0], middle), vec2u(middle + 1, bounds[1]), incidence[middle] < cell);
  }
  return bounds[0];
}

fn placesAround(node: u32) -> vec2u {
  return vec2u(firstFrom(node, firstList), firstFrom(node, firstList + run.count));
}

fn cellAt(place: u32) -> u32 {
  return incidence[place] - firstList;
}
