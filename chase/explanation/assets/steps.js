// Splits a move into the steps of single pieces, which the data does not list. A step is [source, target].
//
// A team is { on, memory }: the vertex of each piece, and a number for what the team remembers. Each step can
// change the memory, and the memory can forbid steps. That is how only one of several lazy cops may move.
const memoryAfterStep = new Map(data.pieceSteps.map(([old, source, target, changed]) => [`${old},${source},${target}`, changed]));
const memoryAfterMove = new Map(data.moveEnds);

// Returns a copy of a list without one occurrence of each of these items.
function without(list, ...items) {
  const rest = [...list];
  for (const item of items) {
    if (rest.includes(item)) rest.splice(rest.indexOf(item), 1);
  }
  return rest;
}

// Returns the items with duplicates removed. Arrays with the same contents count as duplicates.
function distinct(items) {
  return [...new Map(items.map((item) => [String(item), item])).values()];
}

// Returns the part of a team that has yet to move after one step, or null if the step is not allowed.
function afterStep(team, source, target) {
  const memory = memoryAfterStep.get(`${team.memory},${source},${target}`);
  return memory === undefined ? null : { on: without(team.on, source), memory };
}

// Returns a step for each piece so that one team becomes the other, or null if no legal steps do that.
// `deadEnds` records the partial pairings that have failed, so that the search tries each only once.
function findSteps(from, to, deadEnds = new Set()) {
  if (from.on.length === 0) {
    return to.on.length === 0 && memoryAfterMove.get(from.memory) === to.memory ? [] : null;
  }
  const key = `${from.on};${from.memory};${to.on}`;
  if (deadEnds.has(key)) return null;
  for (const source of new Set(from.on)) {
    for (const target of new Set(to.on)) {
      const unmoved = afterStep(from, source, target);
      if (unmoved === null) continue;
      const laterSteps = findSteps(unmoved, { on: without(to.on, target), memory: to.memory }, deadEnds);
      if (laterSteps !== null) return [[source, target], ...laterSteps];
    }
  }
  deadEnds.add(key);
  return null;
}

// Returns a step for each piece of a team, or null. If it can, it moves one piece and lets the others stay.
function simplestSteps(from, to) {
  const left = without(from.on, ...to.on);
  const entered = without(to.on, ...from.on);
  if (left.length === 1 && entered.length === 1) {
    const stays = without(from.on, left[0]).map((vertex) => [vertex, vertex]);
    const steps = [...stays, [left[0], entered[0]]];
    let team = from;
    for (const [source, target] of steps) {
      if (team !== null) team = afterStep(team, source, target);
    }
    if (team !== null && memoryAfterMove.get(team.memory) === to.memory) return steps;
  }
  return findSteps(from, to);
}

// Returns whether a move from one team to another can begin with these steps.
// If the move is not made of single steps, as when pieces are placed, only the steps' targets matter.
function canBeginWith(from, to, steps) {
  const isMadeOfSteps = from.on.length > 1 && findSteps(from, to) !== null;
  let unmoved = from;
  let freeTargets = to.on;
  for (const [source, target] of steps) {
    if (!freeTargets.includes(target)) return false;
    freeTargets = without(freeTargets, target);
    if (isMadeOfSteps) unmoved = afterStep(unmoved, source, target);
    if (unmoved === null) return false;
  }
  return !isMadeOfSteps || findSteps(unmoved, { on: freeTargets, memory: to.memory }) !== null;
}

// Returns a function that gives the steps by which the mover's only piece reaches a vertex.
// The path is a shortest one along edges that passes only vertices where the move could have ended, and none of
// the opponent's pieces. If there is no such path, the move is a single jump.
function pathFinder(position) {
  const player = pieceToMove(position);
  const [start] = placeOf(position, player).on;
  const destinations = new Set(storedMovesFrom(position).map((move) => placeOf(move, player).on[0]));
  const occupied = placeOf(position, opponentOf(player)).on;
  const cameFrom = new Map([[start, start]]);
  for (const vertex of cameFrom.keys()) { // The map grows during the loop, which makes this a breadth-first search.
    if (vertex !== start && (occupied.includes(vertex) || !destinations.has(vertex))) continue;
    for (const next of successors[vertex]) {
      if (!cameFrom.has(next)) cameFrom.set(next, vertex);
    }
  }
  return (target) => {
    if (target === start || !cameFrom.has(target)) return [[start, target]];
    const steps = [];
    for (let vertex = target; vertex !== start; vertex = cameFrom.get(vertex)) steps.unshift([cameFrom.get(vertex), vertex]);
    return steps;
  };
}

// Returns the steps that the mover's pieces are known to take in a game by moves.
// Unless there is a single piece, only a label such as (2,"->",3) says which one went where.
function knownSteps(before, after) {
  const sources = placeOf(before, turnOf(before)).on;
  const targets = placeOf(after, turnOf(before)).on;
  if (sources.length === 1 && targets.length === 1) return [[sources[0], targets[0]]];
  const labels = annotations.labels[before][storedMovesFrom(before).indexOf(after)];
  const steps = labels.filter((label) => label in annotations.steps).map((label) => annotations.steps[label]);
  return steps.filter(([source, target]) => sources.includes(source) && targets.includes(target));
}

// Returns the steps of the move between two positions, leaving out any that are unknown.
function stepsOfMove(before, after) {
  if (isByMoves) return knownSteps(before, after);
  const from = placeOf(before, pieceToMove(before));
  const to = placeOf(after, pieceToMove(before));
  if (from.on.length === 1 && to.on.length === 1) return pathFinder(before)(to.on[0]);
  return simplestSteps(from, to) ?? [];
}

// Returns the steps of a single piece's move if it is a run or a jump, and no steps if it follows one edge.
function stepsOfLongMove(before, after) {
  if (isByMoves || placeOf(before, pieceToMove(before)).on.length !== 1) return [];
  const steps = stepsOfMove(before, after);
  if (steps.length === 0) return [];
  const [source, target] = steps[0];
  const isJump = data.edges.length > 0 && source !== target && !successors[source].includes(target);
  return steps.length > 1 || isJump ? steps : [];
}

// Returns the steps along a list of positions, each once, as [player, source, target].
// `stepsOf` is one of the two functions above. Alice's steps come last, so that her dashes lie on top.
function stepsAlong(positions, stepsOf) {
  const steps = [];
  for (let ply = 1; ply < positions.length; ply++) {
    const before = positions[ply - 1];
    for (const [source, target] of stepsOf(before, positions[ply])) steps.push([turnOf(before), source, target]);
  }
  return distinct(steps).sort();
}
