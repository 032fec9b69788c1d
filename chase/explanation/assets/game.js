// Looks moves and values up. A position is numbered as in engine/game.py.
const data = JSON.parse(document.getElementById("data").textContent);
const BOB = 0, ALICE = 1, NOBODY = -1;
const NAMES = ["Bob", "Alice"];
const over = new Set(data.over);
const shown = new Map(data.line.slice(1).map((position, ply) => [data.line[ply], position]));
const sharesToken = data.places[ALICE].every((place) => place.on.length === 0);

const byId = (id) => document.getElementById(id);
const turnOf = (position) => position % 2;
const positionAt = (bob, alice) => (bob * data.places[ALICE].length + alice) * 2 + data.first;
const exists = (position) => data.moveLists[data.moveListOf[position]] !== null;
const styleOf = (player) => ["bob", "alice"][player] ?? "draw";
const pieceToMove = (position) => (sharesToken ? BOB : turnOf(position));
const plies = (count) => `${count.toLocaleString("en")} ${count === 1 ? "ply" : "plies"}`;

function placeOf(position, player) {
  const pair = Math.floor(position / 2), width = data.places[ALICE].length;
  return data.places[player][player === BOB ? Math.floor(pair / width) : pair % width];
}

// Best first: quick wins, slow wins, draws, slow losses, quick losses. Ties follow the explained line.
function movesFrom(position) {
  const sign = (move) => (data.winner[move] === NOBODY ? 0 : data.winner[move] === turnOf(position) ? 1 : -1);
  const isShown = (move) => shown.get(position) === move;
  return data.moveLists[data.moveListOf[position]]
    .map((difference) => position + difference)
    .sort((a, b) => sign(b) - sign(a) || sign(a) * (data.plies[a] - data.plies[b]) || isShown(b) - isShown(a));
}

// Best play from the last position of a line, to the end or to the first repetition.
function playedOut(line) {
  const longer = [...line], seen = new Set();
  while (!seen.has(longer.at(-1))) {
    seen.add(longer.at(-1));
    longer.push(...movesFrom(longer.at(-1)).slice(0, 1));
  }
  return longer;
}

function valueText(position, pliesBefore = 0) {
  const winner = data.winner[position];
  return winner === NOBODY ? "draw" : `${NAMES[winner]} wins in ${plies(data.plies[position] + pliesBefore)}`;
}

function endingText(position) {
  if (!over.has(position)) return `${NAMES[turnOf(position)]} gets stuck`;
  return data.winner[position] === ALICE ? "Alice catches Bob" : "Bob escapes";
}

function piecesText(position) {
  const [bob, alice] = [BOB, ALICE].map((player) => placeOf(position, player).name);
  return sharesToken ? `Token on ${bob}` : `Bob on ${bob}, Alice on ${alice}`;
}

function stepText(before, after) {
  const piece = pieceToMove(before), [from, to] = [placeOf(before, piece), placeOf(after, piece)];
  const other = placeOf(after, 1 - piece);
  const dragged = other === placeOf(before, 1 - piece) ? "" : `, moving ${NAMES[1 - piece]} to ${other.name}`;
  return (from === to ? `stays on ${from.name}` : `${from.name} → ${to.name}`) + dragged;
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
