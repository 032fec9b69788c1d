// Puts positions, moves and values into words.
const moveNameCache = new Map(); // by position

// Returns the text with its first letter in upper case.
function capitalize(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

// Returns a count of plies, as in "1 ply" or "4,804 plies".
function pliesText(count) {
  return count === 1 ? "1 ply" : `${count.toLocaleString("en")} plies`;
}

// Replaces the terminal's "->" in the name of a move with a real arrow.
function withArrows(text) {
  return text.replaceAll(" -> ", " → ");
}

// Returns the texts that these indices of annotations.texts stand for.
function textsOf(indices) {
  return indices.map((index) => annotations.texts[index]);
}

// Returns the result of best play from a position, counting `pliesBefore` plies that lead to it.
function valueText(position, pliesBefore = 0) {
  const winner = data.winner[position];
  if (winner !== NOBODY) return `${NAMES[winner]} wins in ${pliesText(data.plies[position] + pliesBefore)}`;
  return data.callsItADraw ? "draw" : `${NAMES[data.endless]} wins, as play never ends`;
}

// Returns the result of best play from a position, short enough to fit inside a vertex, as in "A in 3".
function shortValueText(position, pliesBefore) {
  const winner = data.winner[position];
  if (winner === NOBODY) return data.callsItADraw ? "draw" : `${data.letters[data.endless]} wins`;
  const count = data.plies[position] + pliesBefore;
  return count > 99 ? `${data.letters[winner]} wins` : `${data.letters[winner]} in ${count}`;
}

// Returns how the game ends in its last position, as in "Alice catches Bob".
function endingText(position) {
  const ending = endings.get(position);
  const winner = data.winner[position];
  if (!ending) return `${NAMES[turnOf(position)]} gets stuck`;
  if (ending.name) return ending.name;
  if (isByMoves) return `${NAMES[winner]} wins`;
  return winner === ALICE ? `${NAMES[ALICE]} catches ${NAMES[BOB]}` : `${NAMES[BOB]} escapes`;
}

// Returns where the pieces stand in a board game, as in "Bob on 2, Alice on 1".
function piecesText(position, withMemory = true) {
  // Returns the name of a player's place, with the memory if that is asked for.
  function placeText(player) {
    const place = placeOf(position, player);
    return withMemory ? place.name + place.memoryText : place.name;
  }
  // Returns one player's part of the sentence, as in "Bob on 2".
  function playerText(player) {
    if (placeOf(position, player).on.length === 0) return `${NAMES[player]} has no piece left`;
    return `${NAMES[player]} on ${placeText(player)}`;
  }
  if (sharesToken) return `The token is on ${placeText(BOB)}`;
  return capitalize(`${playerText(BOB)}, ${playerText(ALICE)}`);
}

// Returns what a move did to the opponent's pieces, or "" if it did nothing to them.
function displacementText(before, after) {
  const opponent = opponentOf(pieceToMove(before));
  const oldPlace = placeOf(before, opponent);
  const newPlace = placeOf(after, opponent);
  if (isByMoves || newPlace.name === oldPlace.name) return "";
  if (newPlace.on.length < oldPlace.on.length) return `removing a piece of ${NAMES[opponent]}'s`;
  return `moving ${NAMES[opponent]} to ${newPlace.name}`;
}

// Returns the facts that a move adds and removes, as in ["+a", "−b"].
function changedFacts(before, after) {
  const oldFacts = textsOf(annotations.facts[before]);
  const newFacts = textsOf(annotations.facts[after]);
  const added = without(newFacts, ...oldFacts).map((fact) => `+${fact}`);
  // A line may break after a hyphen, but not after this minus sign.
  const removed = without(oldFacts, ...newFacts).map((fact) => `−${fact}`);
  return [...added, ...removed];
}

// Returns a map from the position after each move to the move's name, in a game by moves.
// A move is named by its labels from does/1, or else by the facts that it changes.
// Moves with the same labels also get the changes that tell them apart.
function moveNames(position) {
  if (moveNameCache.has(position)) return moveNameCache.get(position);
  const movesByLabel = new Map();
  for (const [index, move] of storedMovesFrom(position).entries()) {
    const label = withArrows(textsOf(annotations.labels[position][index]).join(" and "));
    if (!movesByLabel.has(label)) movesByLabel.set(label, []);
    movesByLabel.get(label).push(move);
  }
  const names = new Map();
  for (const [label, moves] of movesByLabel) {
    const changes = moves.map((move) => changedFacts(position, move));
    const shared = changes[0].filter((change) => changes.every((list) => list.includes(change)));
    for (const [index, move] of moves.entries()) {
      const parts = label ? [label, ...without(changes[index], ...shared)] : changes[index];
      names.set(move, parts.join(" ") || "no change");
    }
  }
  moveNameCache.set(position, names);
  return names;
}

// Returns a move as "from → to". A team's places are sorted, so two of them side by side may pair its pieces
// wrongly. A team's move therefore gives the step of each piece that moved, and then the new place.
function placeChangeText(from, to) {
  if (from.name === to.name) return `stays on ${from.name}`;
  const steps = from.on.length > 1 ? simplestSteps(from, to) : null;
  if (steps === null) return `${from.name} → ${to.name}`;
  const moved = steps.filter(([source, target]) => source !== target);
  const texts = moved.map(([source, target]) => `${data.vertices[source]} → ${data.vertices[target]}`);
  return `${texts.join(", ")}, now on ${to.name}`;
}

// Returns the move between two positions in words.
function moveText(before, after) {
  if (isByMoves) return moveNames(before).get(after);
  const player = pieceToMove(before);
  const newPlace = placeOf(after, player);
  const text = placeChangeText(placeOf(before, player), newPlace) + newPlace.memoryText;
  const displacement = displacementText(before, after);
  return displacement ? `${text}, ${displacement}` : text;
}
