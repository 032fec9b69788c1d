// Looks moves and values up, and puts them into words. A position is numbered as in solving/arena.py.
const data = JSON.parse(document.getElementById("data").textContent);
const BOB = 0, ALICE = 1, NOBODY = -1;
const NAMES = data.names;
const over = new Set(data.over);
const shown = new Map(data.line.slice(1).map((position, ply) => [data.line[ply], position]));
const sharesToken = data.places[ALICE].every((place) => place.on.length === 0);

const byId = (id) => document.getElementById(id);
const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const turnOf = (position) => position % 2;
const positionAt = (bob, alice) => (bob * data.places[ALICE].length + alice) * 2 + data.first;
const exists = (position) => data.moveLists[data.moveListOf[position]] !== null;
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
  bestFirst(data.starts[BOB].map((bob) => positionAt(bob, alice)).filter(exists), BOB, data.line[0]);
// Each of Alice's places, with Bob's best answer to it.
const alicesStarts = () =>
  bestFirst(data.starts[ALICE].flatMap((alice) => bobsStarts(alice).slice(0, 1)), ALICE, data.line[0]);

function valueText(position, pliesBefore = 0) {
  const winner = data.winner[position];
  return winner === NOBODY ? "draw" : `${NAMES[winner]} wins in ${plies(data.plies[position] + pliesBefore)}`;
}

function endingText(position) {
  if (!over.has(position)) return `${NAMES[turnOf(position)]} gets stuck`;
  return data.winner[position] === ALICE ? `${NAMES[ALICE]} catches ${NAMES[BOB]}` : `${NAMES[BOB]} escapes`;
}

function piecesText(position) {
  const [bob, alice] = [BOB, ALICE].map((player) => placeOf(position, player)).map((at) => at.name + at.memory);
  return capital(sharesToken ? `the token is on ${bob}` : `${NAMES[BOB]} on ${bob}, ${NAMES[ALICE]} on ${alice}`);
}

function stepText(before, after) {
  const piece = pieceToMove(before), [from, to] = [placeOf(before, piece), placeOf(after, piece)];
  const [other, otherNow] = [placeOf(before, 1 - piece), placeOf(after, 1 - piece)];
  const step = (from.name === to.name ? `stays on ${from.name}` : `${from.name} → ${to.name}`) + to.memory;
  if (otherNow.on.length < other.on.length) return `${step}, removing a piece of ${NAMES[1 - piece]}'s`;
  return otherNow.name === other.name ? step : `${step}, moving ${NAMES[1 - piece]} to ${otherNow.name}`;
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
