// A game in progress, as a list of states. Where the players pick their starts, those come before ply 1.
// A state is { chooser, position, isPlacing }. While placing, its position is that of best play from there.
const pieceSteps = new Map(data.pieceSteps.map(([held, from, to, changed]) => [`${held},${from},${to}`, changed]));
const moveEnds = new Map(data.moveEnds);
const successors = data.vertices.map(() => []);
for (const [from, to] of data.edges) successors[from].push(to);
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

// If one piece's step makes the whole move, that and the others' staying. Otherwise any pairing that is allowed.
function fewestSteps(from, to) {
  const came = from.on.reduce((left, vertex) => (left.includes(vertex) ? without(left, vertex) : left), to.on);
  const left = to.on.reduce((rest, vertex) => (rest.includes(vertex) ? without(rest, vertex) : rest), from.on);
  if (came.length !== 1 || left.length !== 1) return pairUp(from, to);
  const steps = [...without(from.on, left[0]).map((vertex) => [vertex, vertex]), [left[0], came[0]]];
  const end = steps.reduce((team, step) => team && stepped(team, ...step), from);
  return end && moveEnds.get(end.held) === to.held ? steps : pairUp(from, to);
}

// The ways of a lone piece from a position, as a function from a vertex to pairs of vertices. A run goes along edges,
// by vertices on which it could have ended and past none of the other side's pieces. Any other move is one jump.
function waysFrom(position) {
  const player = pieceToMove(position), [from] = placeOf(position, player).on;
  const ends = new Set(movesFrom(position).map((move) => placeOf(move, player).on[0]));
  const cameFrom = new Map([[from, from]]), occupied = placeOf(position, 1 - player).on;
  for (const vertex of cameFrom.keys()) {
    if (vertex !== from && (occupied.includes(vertex) || !ends.has(vertex))) continue;
    for (const target of successors[vertex] ?? []) if (!cameFrom.has(target)) cameFrom.set(target, vertex);
  }
  return (to) => {
    const steps = [];
    for (let at = to; cameFrom.has(at) && at !== from; at = cameFrom.get(at)) steps.unshift([cameFrom.get(at), at]);
    return steps.length ? steps : [[from, to]];
  };
}

// The steps of a move, as [player, from, to].
function stepsOf(before, after) {
  const [from, to] = [before, after].map((position) => piecesOf(position, pieceToMove(before)));
  const pairs = from.on.length === 1 && to.on.length === 1 ? waysFrom(before)(to.on[0])
    : (from.on.length > 1 && fewestSteps(from, to)) || from.on.map((source, index) => [source, to.on[index] ?? source]);
  return pairs.map((pair) => [turnOf(before), ...pair]);
}

// Those of a lone piece's move that is more than an edge. The board shows any other plainly enough.
function runSteps(before, after) {
  const steps = placeOf(before, pieceToMove(before)).on.length === 1 ? stepsOf(before, after) : [];
  const [[, from, to] = []] = steps;
  return steps.length > 1 || (data.edges.length && from !== to && !successors[from].includes(to)) ? steps : [];
}

// Each piece's step in the loop of a draw.
function loopSteps(line) {
  const steps = line.slice(1).flatMap((after, ply) => stepsOf(line[ply], after));
  // Alice's come last, as her dashes are drawn over his lines.
  return [...new Map(steps.map((step) => [String(step), step])).values()].sort();
}
