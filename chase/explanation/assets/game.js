// Looks moves and values up. Positions are numbers, and a move is the difference of two, as in solving/arena.py.
const data = JSON.parse(document.getElementById("data").textContent);
const BOB = 0, ALICE = 1, NOBODY = -1, ANYWHERE = -1;
const NAMES = data.names;
const details = data.details; // Only a game by moves has them.
const endings = new Map(data.endings.flatMap(([name, rule, positions]) => positions.map((at) => [at, { name, rule }])));
const vetoed = new Set(data.vetoed.map(String));
const shown = new Map(data.line.slice(1).map((position, ply) => [data.line[ply], position]));
const sharesToken = !details && data.places[ALICE].every((place) => place.on.length === 0);

const byId = (id) => document.getElementById(id);
const turnOf = (position) => Number(data.turns[position]);
const indexOf = (position, player) => data.sides[player][position];
const placeOf = (position, player) => data.places[player][indexOf(position, player)];
const styleOf = (player) => ["bob", "alice"][player] ?? "draw";
const pieceToMove = (position) => (sharesToken ? BOB : turnOf(position));
// Endless play is a win, unless the game's own word for it is a draw.
const victorOf = (position) => (data.winner[position] === NOBODY && !data.callsItADraw ? data.endless : data.winner[position]);

const openings = new Map();
for (const position of details ? [data.line[0]] : data.winner.keys()) {
  const starts = `${indexOf(position, BOB)},${indexOf(position, ALICE)}`;
  if (turnOf(position) === data.first && !vetoed.has(starts)) openings.set(starts, position);
}
const positionAt = (bob, alice) => openings.get(`${bob},${alice}`);
const isOpening = (position) => position !== undefined;

// Quick wins, slow wins, draws, slow losses, quick losses. Ties follow the explained line.
function bestFirst(positions, player, explained) {
  const sign = (at) => (data.winner[at] === NOBODY ? 0 : data.winner[at] === player ? 1 : -1);
  return positions.sort((a, b) =>
    sign(b) - sign(a) || sign(a) * (data.plies[a] - data.plies[b]) || (b === explained) - (a === explained));
}

function movesFrom(position) {
  const moves = data.moveLists[data.moveListOf[position]].map((difference) => position + difference);
  return bestFirst(moves, turnOf(position), shown.get(position));
}

const bobsStarts = (alice) =>
  bestFirst(data.starts[BOB].map((bob) => positionAt(bob, alice)).filter(isOpening), BOB, data.line[0]);
// Each of Alice's places, with Bob's best answer to it.
const alicesStarts = () =>
  bestFirst(data.starts[ALICE].flatMap((alice) => bobsStarts(alice).slice(0, 1)), ALICE, data.line[0]);

// The moves that the rules take away, each with its rule's file and line and, on a board, the vertices of its step.
function vetoesAt(position) {
  const mover = turnOf(position), [here, there] = [mover, 1 - mover].map((player) => indexOf(position, player));
  const keys = details ? [position] : [ANYWHERE, there].map((other) => `${mover},${here},${other}`);
  return (endings.has(position) ? [] : keys.flatMap((key) => data.vetoes[key] ?? []))
    .map(([rule, move, from, to]) => ({ rule: data.rules[rule], move: from === undefined ? move : move.replace(" -> ", " → "), from, to }));
}

// Strings go in as text nodes, never as markup.
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}
const tag = (name, attributes, ...children) => fill(document.createElement(name), attributes, children);
const shape = (name, attributes, ...children) =>
  fill(document.createElementNS(byId("board").namespaceURI, name), attributes, children);
