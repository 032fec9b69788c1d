// How clicks on the board choose a move in a game by moves.
//
// Such a game says where a player stands, but need not say how many pieces are there or which one went where.
// So a click names a vertex that the move enters, and the list keeps the moves that enter it. A move is played
// only when it is the last one in the list and the user has clicked every vertex that it enters.
// A second click on a vertex keeps the moves that enter no further vertex. It never plays one, because the user
// may have meant a second piece on that vertex, with others still to come.

// Returns the vertices on which the player to move stands.
function moversVertices() {
  const { chooser, position } = currentState();
  return placeOf(position, chooser).on;
}

// Returns a function that gives the vertices that the user must click in order to play an option.
// These are the vertices that it enters. A click on a piece may be an attempt to pick it up, so it means "stay"
// only for a player with a single piece.
function requiredClicks() {
  const occupied = moversVertices();
  const hasSinglePiece = occupied.length <= 1 && optionsAfter(progress.states).every((option) => option.place.on.length <= 1);
  if (hasSinglePiece) return (option) => option.place.on;
  return (option) => without(option.place.on, ...occupied);
}

// Returns whether the user has clicked a vertex twice, to say that the move enters no further vertex.
function hasRepeat(vertices) {
  return new Set(vertices).size < vertices.length;
}

// Returns the options that agree with clicks on these vertices.
function optionsForClicks(options, clicked) {
  const clicksFor = requiredClicks();
  const allowsOtherVertices = !hasRepeat(clicked);
  return options.filter((option) => {
    const required = clicksFor(option);
    if (!clicked.every((vertex) => required.includes(vertex))) return false;
    return allowsOtherVertices || required.every((vertex) => clicked.includes(vertex));
  });
}

// Returns a map from each vertex that can be clicked to the best of the options that the click would leave.
function clickableVerticesByMoves(options) {
  const clickable = new Map();
  const clicked = pickedVertices();
  const doOptionsLookAlike = options.length > 1 && options.every((option) => option.place === options[0].place);
  if (doOptionsLookAlike || hasRepeat(clicked)) return clickable;
  const clicksFor = requiredClicks();
  for (const option of options) {
    const stillRequired = without(clicksFor(option), ...clicked);
    for (const vertex of stillRequired.length > 0 ? stillRequired : clicked) {
      if (!clickable.has(vertex)) clickable.set(vertex, option);
    }
  }
  return clickable;
}

// Returns whether these clicks name all of an option, so that it may be played without a click on the list.
function isFullyClicked(option, clicked) {
  const clicksFor = requiredClicks();
  return !hasRepeat(clicked) && clicksFor(option).length === clicked.length;
}

// Returns the steps of these options that are known and that lead to a vertex that is yet to be clicked.
function hintStepsByMoves(options, clickable) {
  const { position } = currentState();
  const steps = distinct(options.flatMap((option) => knownSteps(position, option.state.position)));
  return steps.filter(([source, target]) => source !== target && clickable.has(target) && !pickedVertices().includes(target));
}
