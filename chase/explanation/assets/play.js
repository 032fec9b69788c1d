// A game in progress, as a list of states. Where the players pick their starts, those come before ply 1.
// A state is { chooser, position, isPlacing }. While placing, its position is that of best play from there.
const strides = new Set(data.strides.map(String));
const playing = (position) => ({ chooser: turnOf(position), position, isPlacing: false });
const placing = (chooser, position) => ({ chooser, position, isPlacing: true });
const opening = () => (data.playersPick ? placing(sharesToken ? BOB : ALICE, data.line[0]) : playing(data.line[0]));
const lineOf = (states) => states.filter((state) => !state.isPlacing).map((state) => state.position);

// In a draw, the ply after which the last position stood before. Otherwise -1.
function loopStart(states) {
  const { position, isPlacing } = states.at(-1);
  if (isPlacing || data.winner[position] !== NOBODY) return -1;
  const line = lineOf(states), earlier = line.indexOf(position);
  return earlier < line.length - 1 ? earlier : -1;
}

// What can happen next, best first. `on` is where the chooser's pieces then stand.
function optionsAfter(states) {
  const { chooser, position, isPlacing } = states.at(-1);
  if (isPlacing) {
    return (chooser === ALICE ? alicesStarts() : bobsStarts(indexOf(position, ALICE))).map((start) => ({
      position: start, plies: 0, on: placeOf(start, chooser).on, text: `start on ${placeOf(start, chooser).name}`,
      state: chooser === ALICE ? placing(BOB, start) : playing(start),
    }));
  }
  return (loopStart(states) < 0 ? movesFrom(position) : []).map((move) => ({
    position: move, plies: 1, on: placeOf(move, pieceToMove(position)).on, text: stepText(position, move), state: playing(move),
  }));
}

// Best play, until the game ends or the condition holds.
function playedOn(states, isDone = () => false) {
  const longer = [...states];
  for (let best; !isDone(longer.at(-1)) && ([best] = optionsAfter(longer), best);) longer.push(best.state);
  return longer;
}

const without = (list, item) => list.toSpliced(list.indexOf(item), 1);

// Pairs each piece of a team with a target that it can step to, or gives null.
function pairUp(sources, targets, failed = new Set()) {
  if (sources.length === 0) return [];
  if (failed.has(String(targets))) return null;
  for (const target of new Set(targets)) {
    const rest = strides.has(`${sources[0]},${target}`) && pairUp(sources.slice(1), without(targets, target), failed);
    if (rest) return [[sources[0], target], ...rest];
  }
  failed.add(String(targets));
  return null;
}

// The pieces that are still to move, and where an option has them go. Null if the picks rule it out.
// A pick is [source, target]. Where no steps of single pieces add up to the move, any order will do.
function remainder(option, sources, picks) {
  const isBySteps = sources.length > 1 && pairUp(sources, option.on) !== null;
  let targets = option.on;
  for (const [source, target] of picks) {
    if (!targets.includes(target) || (isBySteps && !strides.has(`${source},${target}`))) return null;
    [sources, targets] = [without(sources, source), without(targets, target)];
  }
  return isBySteps && !pairUp(sources, targets) ? null : targets;
}

// Each piece's step in the loop of a draw, as [player, from, to].
function loopSteps(line) {
  const steps = line.slice(1).flatMap((after, ply) => {
    const [from, to] = [line[ply], after].map((position) => placeOf(position, pieceToMove(line[ply])).on);
    const pairs = (from.length > 1 && pairUp(from, to)) || from.map((source, index) => [source, to[index] ?? source]);
    return pairs.map((pair) => [turnOf(line[ply]), ...pair]);
  });
  // Alice's come last, as her dashes are drawn over his lines.
  return [...new Map(steps.map((step) => [String(step), step])).values()].sort();
}
