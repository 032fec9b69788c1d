// How clicks on the board choose a move. Each click adds a step to progress.picks, which narrows the options.
//
// In a board game, the pieces move one after another, and a click says where the active piece goes. The move is
// played when only one fits the clicks. picking_by_moves.js has the parts that differ in a game by moves.

// Returns the team whose pieces the clicks move. It is empty where a click only names a target.
function movingTeam() {
  const { position, isPlacing } = currentState();
  return isPlacing || isByMoves ? { on: [] } : placeOf(position, pieceToMove(position));
}

// Returns the vertices that the user has clicked for the current move.
function pickedVertices(picks = progress.picks) {
  return picks.map(([, target]) => target);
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
  if (isByMoves) return optionsForClicks(options, pickedVertices(picks));
  return options.filter((option) => canBeginWith(movingTeam(), option.place, picks));
}

// Returns a map from each vertex that can be clicked to the best of the remaining options that uses it.
function clickableVertices(options) {
  if (isByMoves) return clickableVerticesByMoves(options);
  const clickable = new Map();
  for (const option of options) {
    for (const vertex of option.place.on) {
      if (clickable.has(vertex)) continue;
      const picks = [...progress.picks, [activePiece(), vertex]];
      if (canBeginWith(movingTeam(), option.place, picks)) clickable.set(vertex, option);
    }
  }
  return clickable;
}

// Sends the active piece to a vertex, and plays the move once it is settled. Returns whether that was legal.
function pickVertex(vertex) {
  if (!clickableVertices(remainingOptions()).has(vertex)) return false;
  const picks = [...progress.picks, [activePiece(), vertex]];
  const options = remainingOptions(picks);
  const isSettled = options.length === 1 && (!isByMoves || isFullyClicked(options[0], pickedVertices(picks)));
  if (isSettled) {
    playOption(options[0]);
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
function hintSteps(options, clickable) {
  if (isByMoves) return hintStepsByMoves(options, clickable);
  const source = activePiece();
  if (source === undefined) return [];
  const team = movingTeam();
  const targets = without([...clickable.keys()], source);
  if (team.on.length === 1) return distinct(targets.flatMap(pathFinder(currentState().position)));
  // Where a team's move is not made of single steps, it is unknown which piece would go to the target.
  return targets.filter((target) => findSteps(team, clickable.get(target).place) !== null).map((target) => [source, target]);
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
