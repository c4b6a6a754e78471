// Where the stiffness between two nodes goes, in a page of the matrix.
import package::linalg::blocks::making::{madeAt, madePage, offsetOf, setMade};
import package::linalg::blocks::page::holds;
import package::linalg::wide::wideAdd;
import package::studies::fem::solver::law::Tensor;
import package::studies::fem::solver::run::run;

fn isOnPage(pair: vec2u) -> bool {
  return holds(madePage, pair[0]) || holds(madePage, pair[1]);
}

// Adds the block, and its transpose across the diagonal if it is mirrored.
fn addPair(pair: vec2u, values: Tensor, isMirrored: bool) {
  for (var side = 0u; side <= u32(isMirrored); side++) {
    if (!holds(madePage, pair[side])) {
      continue;
    }
    let offset = offsetOf(pair[side], pair[1 - side]);
    for (var i = 0u; i < 3; i++) {
      for (var j = 0u; j < 3; j++) {
        if (max(i, j) < run.width) {
          let at = offset + select(i * run.width + j, j * run.width + i, side == 1);
          setMade(at, wideAdd(madeAt(at), values[i][j]));
        }
      }
    }
  }
}
