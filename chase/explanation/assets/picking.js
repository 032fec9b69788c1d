// How clicks on the board choose a move. Each click adds a step to progress.picks, which narrows the options.
//
// In a board game, the pieces move one after another, and a click says where the active piece goes.
// A game by moves does not say which piece goes where. There a click names a vertex on which the player will
// have a piece, and the move is played when only one fits.

// Returns the team whose pieces the clicks move. It is empty where a click only names a target.
function movingTeam() {
  const { position, isPlacing } = currentState();
  return isPlacing || isByMoves ? { on: [] } : placeOf(position, pieceToMove(position));
}

// Returns the vertices that the user has clicked for the current move.
function pickedVertices() {
  return progress.picks.map(([, target]) => target);
}

// Returns the vertices of the pieces that have yet to move.
function unmovedPieces() {
  return without(movingTeam().on, ...progress.picks.map(([source]) => source));
}

// Returns the vertex of the piece that the next click moves, or undefined if there is none.
function activePiece() {
  return progress.selectedPiece ?? unmovedPieces()[0];
}

// Returns the options that agree with these picks, best first.
function remainingOptions(picks = progress.picks) {
  const options = optionsAfter(progress.states);
  if (picks.length === 0) return options;
  return options.filter((option) => canBeginWith(movingTeam(), option.place, picks));
}

// Returns the option that has pieces on the picked vertices and no others, if there is exactly one.
function optionOfPicksAlone(options) {
  const matches = options.filter((option) => option.place.on.length === progress.picks.length);
  return progress.picks.length > 0 && matches.length === 1 ? matches[0] : undefined;
}

// Returns a map from each vertex that can be clicked to the best of the remaining options that uses it.
function clickableVertices(options) {
  const clickable = new Map();
  const doOptionsLookAlike = options.every((option) => option.place === options[0].place);
  if (isByMoves && doOptionsLookAlike) return clickable;
  for (const option of options) {
    for (const vertex of option.place.on) {
      if (clickable.has(vertex)) continue;
      const picks = [...progress.picks, [activePiece(), vertex]];
      if (canBeginWith(movingTeam(), option.place, picks)) clickable.set(vertex, option);
    }
  }
  // In a game by moves, a second click on a picked vertex says that there are no further pieces.
  const shortOption = isByMoves ? optionOfPicksAlone(options) : undefined;
  if (shortOption) {
    for (const vertex of pickedVertices()) clickable.set(vertex, shortOption);
  }
  return clickable;
}

// Sends the active piece to a vertex, and plays the move once it is settled. Returns whether that was legal.
function pickVertex(vertex) {
  const option = clickableVertices(remainingOptions()).get(vertex);
  if (option === undefined) return false;
  if (isByMoves && pickedVertices().includes(vertex)) {
    playOption(option);
    return true;
  }
  const picks = [...progress.picks, [activePiece(), vertex]];
  const options = remainingOptions(picks);
  const complete = isByMoves ? undefined : options.find((each) => each.place.on.length === picks.length);
  if (options.length === 1 || complete) {
    playOption(complete ?? options[0]);
  } else {
    progress.picks = picks;
    progress.selectedPiece = undefined;
  }
  return true;
}

// Acts on a click on a vertex, or on the piece of `owner` there. Returns whether the click changed anything.
function pickOrSelect(vertex, owner) {
  const hasUnmovedPiece = unmovedPieces().includes(vertex);
  const isAnotherPiece = hasUnmovedPiece && owner === pieceToMove(currentState().position) && vertex !== activePiece();
  if (!isAnotherPiece && pickVertex(vertex)) return true;
  if (hasUnmovedPiece) progress.selectedPiece = vertex;
  return hasUnmovedPiece;
}

// Returns the steps to draw as arrows towards the clickable vertices.
function hintSteps(targets) {
  const { position } = currentState();
  if (isByMoves) {
    const steps = [];
    for (const source of placeOf(position, turnOf(position)).on) {
      for (const target of successors[source]) {
        if (target !== source && targets.includes(target) && !pickedVertices().includes(target)) steps.push([source, target]);
      }
    }
    return steps;
  }
  const source = activePiece();
  if (source === undefined) return [];
  const otherVertices = targets.filter((target) => target !== source);
  if (movingTeam().on.length > 1) return otherVertices.map((target) => [source, target]);
  return distinct(otherVertices.flatMap(pathFinder(position)));
}

// Returns the vertices on which to draw each player's pieces, with a team's half-made move applied.
function shownPieces() {
  const { chooser, position, isPlacing } = currentState();
  const pieces = PLAYERS.map((player) => placeOf(position, player).on);
  if (isPlacing) {
    pieces[BOB] = []; // Bob picks last.
    pieces[chooser] = pickedVertices();
  } else if (!isByMoves) {
    pieces[pieceToMove(position)] = [...pickedVertices(), ...unmovedPieces()];
  }
  return pieces;
}
