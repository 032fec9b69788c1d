// A game in progress, as a list of states. Where the players pick their starts, those come before ply 1.
// A state is { chooser, position, isPlacing }. While placing, its position is that of best play from there.
const pieceSteps = new Map(data.pieceSteps.map(([held, from, to, changed]) => [`${held},${from},${to}`, changed]));
const moveEnds = new Map(data.moveEnds);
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

const piecesOf = (position, player) => ({ on: placeOf(position, player).on, held: placeOf(position, player).held });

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
    position: move, plies: 1, ...piecesOf(move, pieceToMove(position)), text: stepText(position, move), state: playing(move),
  }));
}

// Best play, until the game ends or the condition holds.
function playedOn(states, isDone = () => false) {
  const longer = [...states];
  for (let best; !isDone(longer.at(-1)) && ([best] = optionsAfter(longer), best);) longer.push(best.state);
  return longer;
}

const without = (list, item) => list.toSpliced(list.indexOf(item), 1);

// Steps that take a team from one { on, held } to another, as pairs of vertices, or null.
// `held` is its memory, which may allow only some of the pairings, as for lazy cops.
function pairUp(from, to, failed = new Set()) {
  if (from.on.length === 0) return to.on.length === 0 && moveEnds.get(from.held) === to.held ? [] : null;
  const key = `${from.on};${from.held};${to.on}`;
  if (failed.has(key)) return null;
  for (const source of new Set(from.on)) {
    for (const target of new Set(to.on)) {
      const later = stepped(from, source, target), rest = later && pairUp(later, { ...to, on: without(to.on, target) }, failed);
      if (rest) return [[source, target], ...rest];
    }
  }
  failed.add(key);
  return null;
}

// The pieces that are still to move after this step, or null if it is not allowed.
function stepped({ on, held }, source, target) {
  const changed = pieceSteps.get(`${held},${source},${target}`);
  return changed === undefined ? null : { on: without(on, source), held: changed };
}

// Whether an option can still come about after these picks, each of which is [source, target].
// Where no steps of single pieces add up to the move, any order will do.
function allows(option, team, picks) {
  const isBySteps = team.on.length > 1 && pairUp(team, option) !== null;
  let [waiting, targets] = [team, option.on];
  for (const [source, target] of picks) {
    if (!targets.includes(target) || (isBySteps && !(waiting = stepped(waiting, source, target)))) return false;
    targets = without(targets, target);
  }
  return !isBySteps || pairUp(waiting, { ...option, on: targets }) !== null;
}

// For a lone piece's move that is no edge: a shortest way along edges, past none of the other side's pieces.
function runSteps(before, after) {
  const player = pieceToMove(before), [[from], [to, ...others]] = [before, after].map((at) => placeOf(at, player).on);
  const cameFrom = new Map([[from, from]]), occupied = placeOf(before, 1 - player).on;
  for (const vertex of cameFrom.keys()) {
    if (vertex !== from && occupied.includes(vertex)) continue;
    for (const [source, target] of data.edges) if (source === vertex && !cameFrom.has(target)) cameFrom.set(target, source);
  }
  const steps = [];
  for (let at = to; !others.length && cameFrom.has(at) && at !== from; at = cameFrom.get(at)) steps.unshift([turnOf(before), cameFrom.get(at), at]);
  return steps.length > 1 ? steps : [];
}

// Each piece's step in the loop of a draw, as [player, from, to].
function loopSteps(line) {
  const steps = line.slice(1).flatMap((after, ply) => {
    const [from, to] = [line[ply], after].map((position) => piecesOf(position, pieceToMove(line[ply])));
    const pairs = (from.on.length > 1 && pairUp(from, to)) || from.on.map((source, index) => [source, to.on[index] ?? source]);
    return pairs.map((pair) => [turnOf(line[ply]), ...pair]);
  });
  // Alice's come last, as her dashes are drawn over his lines.
  return [...new Map(steps.map((step) => [String(step), step])).values()].sort();
}
