// Looks moves and values up, and puts them into words. A position is numbered as in solving/arena.py.
const data = JSON.parse(document.getElementById("data").textContent);
const BOB = 0, ALICE = 1, NOBODY = -1;
const NAMES = data.names;
const over = new Set(data.over), vetoed = new Set(data.vetoed);
const shown = new Map(data.line.slice(1).map((position, ply) => [data.line[ply], position]));
const sharesToken = data.places[ALICE].every((place) => place.on.length === 0);

const byId = (id) => document.getElementById(id);
const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const turnOf = (position) => position % 2;
const positionAt = (bob, alice) => (bob * data.places[ALICE].length + alice) * 2 + data.first;
const isOpening = (position) => data.moveLists[data.moveListOf[position]] !== null && !vetoed.has(position);
const styleOf = (player) => ["bob", "alice"][player] ?? "draw";
const pieceToMove = (position) => (sharesToken ? BOB : turnOf(position));
const plies = (count) => `${count.toLocaleString("en")} ${count === 1 ? "ply" : "plies"}`;

function indexOf(position, player) {
  const pair = Math.floor(position / 2), width = data.places[ALICE].length;
  return player === BOB ? Math.floor(pair / width) : pair % width;
}
const placeOf = (position, player) => data.places[player][indexOf(position, player)];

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

function valueText(position, pliesBefore = 0) {
  const winner = data.winner[position];
  return winner === NOBODY ? "draw" : `${NAMES[winner]} wins in ${plies(data.plies[position] + pliesBefore)}`;
}

function endingText(position) {
  if (!over.has(position)) return `${NAMES[turnOf(position)]} gets stuck`;
  const winner = data.winner[position], [own, other] = [winner, 1 - winner].map((player) => placeOf(position, player).on);
  if (data.goal && own.some((vertex) => data.waysOut.includes(vertex) && !other.includes(vertex))) return `${NAMES[winner]} reaches ${data.goal}`;
  return winner === ALICE ? `${NAMES[ALICE]} catches ${NAMES[BOB]}` : `${NAMES[BOB]} escapes`;
}

function piecesText(position) {
  const [bob, alice] = [BOB, ALICE].map((player) => placeOf(position, player));
  const side = (at, player) => (at.on.length ? `${NAMES[player]} on ${at.name}${at.memory}` : `${NAMES[player]} has no piece left`);
  return capital(sharesToken ? `the token is on ${bob.name}${bob.memory}` : `${side(bob, BOB)}, ${side(alice, ALICE)}`);
}

// What a move did to the other side's pieces, if anything.
function displacementText(before, after) {
  const other = 1 - pieceToMove(before), [then, now] = [placeOf(before, other), placeOf(after, other)];
  if (now.on.length < then.on.length) return `removing a piece of ${NAMES[other]}'s`;
  return now.name === then.name ? "" : `moving ${NAMES[other]} to ${now.name}`;
}

function stepText(before, after) {
  const piece = pieceToMove(before), [from, to] = [placeOf(before, piece), placeOf(after, piece)];
  const step = (from.name === to.name ? `stays on ${from.name}` : `${from.name} → ${to.name}`) + to.memory;
  return [step, displacementText(before, after)].filter(Boolean).join(", ");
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
