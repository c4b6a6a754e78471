const AXES = 36u;

// Variances are never negative, so their bits sort as they do, and integer minima come three at a time.
alias Variances = array<f32, AXES>;

struct Strike {
  axis: u32,
  along: f32,
  across: f32,
}

fn greatest(variances: ptr<function, Variances>) -> f32 {
  var most = 0u;
  for (var axis = 0u; axis < AXES; axis++) {
    most = max(most, bitcast<u32>(variances[axis]));
  }
  return bitcast<f32>(most);
}

// The first axis of least variance, and the variance at right angles to it. Registers cannot be
// indexed, so each choice is a select: finding a sector of six axes first halves their number.
fn findStrike(variances: ptr<function, Variances>) -> Strike {
  var leasts: array<u32, 6>;
  for (var s = 0u; s < 6u; s++) {
    leasts[s] = bitcast<u32>(variances[6 * s]);
    for (var i = 1u; i < 6u; i++) {
      leasts[s] = min(leasts[s], bitcast<u32>(variances[6 * s + i]));
    }
  }
  let least = min(min(min(leasts[0], leasts[1]), leasts[2]), min(min(leasts[3], leasts[4]), leasts[5]));
  // Going backward leaves the first of a tie.
  var sector = 5u;
  for (var n = 0u; n < 5u; n++) {
    sector = select(sector, 4 - n, leasts[4 - n] == least);
  }

  let eastward = sector >= 3u;
  let third = select(sector, sector - 3u, eastward);
  var strike = Strike(0, bitcast<f32>(least), 0);
  for (var n = 0u; n < 6u; n++) {
    let i = 5u - n;
    let first = select(select(variances[12 + i], variances[6 + i], third == 1), variances[i], third == 0);
    let second = select(select(variances[30 + i], variances[24 + i], third == 1), variances[18 + i], third == 0);
    let wins = n == 0u || select(first, second, eastward) == strike.along;
    strike.axis = select(strike.axis, i, wins);
    strike.across = select(strike.across, max(first, second), wins);
  }
  strike.axis += 6 * sector;
  return strike;
}
