// Looks up positions, moves and values in the JSON that page.py wrote. No script knows any game's rules.
//
// The scripts are joined into one module, and each builds on those before it:
//   game.js, dom.js, words.js         the data, DOM helpers, and texts
//   steps.js                          splits a move into the steps of single pieces
//   play.js                           the game in progress
//   picking.js, picking_by_moves.js   how clicks on the board choose a move
//   geometry.js, board.js, frame.js   draw the board and keep it in view
//   starts.js, legend.js, panel.js    draw the rest of the page
//   controls.js                       handles input and redraws the page. Start reading there.
//
// Positions, players and vertices are numbers. These lists in the data have an entry for each position:
//   turns            the player to move
//   winner, plies    the winner under best play (NOBODY for a draw), and how many plies that takes
//   placeIndices[p]  an index of places[p], which says where player p's pieces are and what p remembers
//   moveListOf       an index of moveLists. A move is stored as the difference of two positions
//   annotations      facts, move labels and marks, as indices of annotations.texts. Only for a game by moves.
//                    annotations.steps has the [source, target] of each label that spells out a step
const data = JSON.parse(document.getElementById("data").textContent);
const BOB = 0;
const ALICE = 1;
const NOBODY = -1;
const ANYWHERE = -1; // in place of the opponent's place, for a veto that does not depend on it
const PLAYERS = [BOB, ALICE];
const NAMES = data.names;

const annotations = data.annotations;
const isByMoves = annotations !== null;
// A token that both players move is stored as Bob's piece.
const sharesToken = !isByMoves && !hasPieces(ALICE);
// A game by moves need not derive stands/2 or marked/2, and then only its facts show the position.
const boardShowsPosition = PLAYERS.some(hasPieces) || (isByMoves && annotations.marks.some((marks) => marks.length > 0));
const hasBoard = boardShowsPosition || data.edges.length > 0;

// The ending { name, rule } of each position in which a rule ends the game. Either part may be missing.
const endings = new Map();
for (const [name, rule, positions] of data.endings) {
  const ending = { name, rule: data.rules[rule] };
  for (const position of positions) endings.set(position, ending);
}

// The next position on the line of play that `chase explain` prints.
const explainedMoves = new Map(data.line.slice(1).map((position, ply) => [data.line[ply], position]));

// The position in which play begins, for each legal pair of places "bob,alice".
const openings = new Map();
const forbiddenStarts = new Set(data.forbiddenStarts.map(String));
const candidateOpenings = isByMoves ? [data.line[0]] : data.winner.keys(); // A game by moves has only one.
for (const position of candidateOpenings) {
  const key = `${placeIndexOf(position, BOB)},${placeIndexOf(position, ALICE)}`;
  if (turnOf(position) === data.first && !forbiddenStarts.has(key)) openings.set(key, position);
}

// The vertices that the edges from each vertex lead to.
const successors = data.vertices.map(() => []);
for (const [from, to] of data.edges) successors[from].push(to);

// Returns whether a player has a piece on the board in any position.
function hasPieces(player) {
  return data.places[player].some((place) => place.on.length > 0);
}

// Returns the other player.
function opponentOf(player) {
  return 1 - player;
}

// Returns the player whose turn it is.
function turnOf(position) {
  return Number(data.turns[position]);
}

// Returns the player whose piece moves next, which is always Bob if the players share a token.
function pieceToMove(position) {
  return sharesToken ? BOB : turnOf(position);
}

// Returns the index in data.places[player] of the player's place.
function placeIndexOf(position, player) {
  return data.placeIndices[player][position];
}

// Returns a player's place: { name, on, memory, memoryText, removedEdges }. `on` lists each piece's vertex.
function placeOf(position, player) {
  return data.places[player][placeIndexOf(position, player)];
}

// Returns the winner to show. Endless play is a win for somebody, unless the game calls it a draw.
function shownWinner(position) {
  const winner = data.winner[position];
  return winner === NOBODY && !data.callsItADraw ? data.endless : winner;
}

// Returns the opening for two place indices, or undefined if the rules forbid that pair.
function openingAt(bobsPlace, alicesPlace) {
  return openings.get(`${bobsPlace},${alicesPlace}`);
}

// Sorts positions for a player: quick wins, slow wins, draws, slow losses, quick losses.
// Among equals, `preferred` comes first.
function sortBestFirst(positions, player, preferred) {
  // Returns 1 if the player wins from the position, -1 if the player loses, and 0 for a draw.
  function outcome(position) {
    if (data.winner[position] === NOBODY) return 0;
    return data.winner[position] === player ? 1 : -1;
  }
  return positions.sort((a, b) => {
    if (outcome(a) !== outcome(b)) return outcome(b) - outcome(a);
    if (data.plies[a] !== data.plies[b]) return outcome(a) * (data.plies[a] - data.plies[b]);
    return Number(b === preferred) - Number(a === preferred);
  });
}

// Returns the position after each legal move, in the order in which the data stores the moves.
function storedMovesFrom(position) {
  return data.moveLists[data.moveListOf[position]].map((difference) => position + difference);
}

// Returns the openings that Bob can choose once Alice has taken her place, best first.
function bobsOpenings(alicesPlace) {
  const positions = data.starts[BOB].map((place) => openingAt(place, alicesPlace));
  return sortBestFirst(positions.filter((position) => position !== undefined), BOB, data.line[0]);
}

// Returns an opening for each place of Alice's, in which Bob gives his best answer. Her best comes first.
function alicesOpenings() {
  const positions = data.starts[ALICE].flatMap((place) => bobsOpenings(place).slice(0, 1));
  return sortBestFirst(positions, ALICE, data.line[0]);
}

// Returns the moves that the rules forbid, as { rule, move, from, to }. A game by moves has no `from` or `to`.
function vetoesAt(position) {
  if (endings.has(position)) return [];
  const mover = turnOf(position);
  const prefix = `${mover},${placeIndexOf(position, mover)}`;
  const keys = isByMoves ? [position] : [`${prefix},${ANYWHERE}`, `${prefix},${placeIndexOf(position, opponentOf(mover))}`];
  const rows = keys.flatMap((key) => data.vetoes[key] ?? []);
  return rows.map(([rule, move, from, to]) => ({ rule: data.rules[rule], move, from, to }));
}
