// The game in progress, which is a list of states.
//
// A state is { chooser, position, isPlacing }. If the players pick their starts, those states come before ply 1.
// While a player is placing, `position` is the opening that best play would lead to.

const NATURAL_ORDER = new Intl.Collator("en", { numeric: true }); // 2 comes before 10

// What the user has done so far. The browser keeps a copy for Back and Reload.
const progress = {
  states: [],
  side: NOBODY, // the player whom the user plays, or NOBODY when watching
  picks: [], // the steps of a move that is half made, since a team moves with one click for each piece
  selectedPiece: undefined, // the vertex of the piece that the user clicked to move next
  isUntouched: true, // whether the user has yet to choose any move
  handover: null, // { side, picks, stateCount } from before the computer took over a half-made move
};

// Returns the state in which a move is to be made from this position.
function playingState(position) {
  return { chooser: turnOf(position), position, isPlacing: false };
}

// Returns the state in which a player is to pick a start.
function placingState(chooser, position) {
  return { chooser, position, isPlacing: true };
}

// Returns the state in which the page opens.
function firstState() {
  if (!data.playersPick) return playingState(data.line[0]);
  return placingState(sharesToken ? BOB : ALICE, data.line[0]);
}

// Returns the latest state of the game in progress.
function currentState() {
  return progress.states.at(-1);
}

// Returns whether the user chooses in this state when playing `side`. Someone who watches chooses for both.
function isUsersTurn(state, side = progress.side) {
  return side === NOBODY || state.chooser === side;
}

// Returns the positions that have been played, from the opening on.
function positionsOf(states) {
  return states.filter((state) => !state.isPlacing).map((state) => state.position);
}

// Returns the ply after which the last position first occurred, if it is drawn and has come back. Otherwise -1.
function loopStart(states) {
  const { position, isPlacing } = states.at(-1);
  if (isPlacing || data.winner[position] !== NOBODY) return -1;
  const positions = positionsOf(states);
  const firstVisit = positions.indexOf(position);
  return firstVisit < positions.length - 1 ? firstVisit : -1;
}

// Returns the position after each legal move, best first. In a game by moves, equal ones are sorted by name.
function movesFrom(position) {
  const moves = storedMovesFrom(position);
  if (isByMoves) {
    const names = moveNames(position);
    moves.sort((a, b) => NATURAL_ORDER.compare(names.get(a), names.get(b)));
  }
  return sortBestFirst(moves, turnOf(position), explainedMoves.get(position));
}

// Returns the options in the last of these states, best first. An option is { state, place, text, plies }:
// the next state, the chooser's place in it, the choice in words, and the number of plies that it takes.
function optionsAfter(states) {
  const { chooser, position, isPlacing } = states.at(-1);
  if (isPlacing) {
    const choices = chooser === ALICE ? alicesOpenings() : bobsOpenings(placeIndexOf(position, ALICE));
    return choices.map((opening) => ({
      state: chooser === ALICE ? placingState(BOB, opening) : playingState(opening),
      place: placeOf(opening, chooser),
      text: `start on ${placeOf(opening, chooser).name}`,
      plies: 0,
    }));
  }
  if (loopStart(states) >= 0) return [];
  return movesFrom(position).map((move) => ({
    state: playingState(move),
    place: placeOf(move, pieceToMove(position)),
    text: moveText(position, move),
    plies: 1,
  }));
}

// Returns the states extended by best play, until the game ends or `shouldStop` holds of the last one.
function withBestPlay(states, shouldStop = () => false) {
  const extended = [...states];
  while (!shouldStop(extended.at(-1))) {
    const [best] = optionsAfter(extended);
    if (best === undefined) break;
    extended.push(best.state);
  }
  return extended;
}

// Makes these the states of the game, and lets the computer answer until it is the user's turn.
function advanceTo(states) {
  progress.states = withBestPlay(states, (state) => isUsersTurn(state));
  progress.picks = [];
  progress.selectedPiece = undefined;
  progress.isUntouched = states.length === 1;
}

// Plays one of the current options.
function playOption(option) {
  advanceTo([...progress.states, option.state]);
}

// Begins a new game with these states.
function startGame(states) {
  progress.handover = null;
  advanceTo(states);
}
