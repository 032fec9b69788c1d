// Handles the user's input. Each handler changes `progress` and then calls render(). main(), at the bottom, runs first.
const FINGERPRINT = byId("data").dataset.fingerprint; // It changes when the file is written again for another game.
// The arrow keys play the game, unless the user reached the choice of sides with the keyboard.
let isUsingKeyboard = true;
let isArrowKeyDown = false; // in the choice of sides

// Redraws everything that depends on `progress`.
function render() {
  const { position, isPlacing } = currentState();
  const positions = positionsOf(progress.states);
  const loop = loopStart(progress.states);
  const isLoop = loop >= 0;
  const options = remainingOptions();
  const clickable = clickableVertices(options);
  const trails = isLoop ? stepsAlong(positions.slice(loop), stepsOfMove) : stepsAlong(recentPositions(), stepsOfLongMove);
  const ringedPiece = options.length > 0 ? activePiece() : undefined;
  // Someone who watches wants to see the move just played, and someone who plays wants to see the move to make.
  const followsLastMove = progress.side === NOBODY && positions.length > 1 && progress.picks.length === 0;
  const followedPlayer = pieceToMove(followsLastMove ? positions.at(-2) : position);

  showVertices(clickable);
  showRemovedEdges();
  showHints(hintSteps(options, clickable));
  showTrails(trails, isLoop);
  showPieces(ringedPiece, followedPlayer);
  scrollToPieces();
  byId("run-key").hidden = isLoop || trails.length === 0;
  byId("click-board").hidden = clickable.size === 0;
  byId("click-list").hidden = clickable.size > 0 || options.length === 0;

  showHeading(positions[0]);
  showStatus(options, clickable, trails.length > 0);
  if (isByMoves) showFacts();
  showOptions(options, onListClick);
  showVetoes(isPlacing || isLoop ? [] : vetoesAt(position));
  showHistory();
  showControls(options.length > 0);
  saveProgress();
}

// Updates the buttons and the choice of sides. Unlike `disabled`, aria-disabled lets a button keep the focus.
function showControls(hasOptions) {
  const isHalfMade = progress.picks.length > 0;
  byId("restart").setAttribute("aria-disabled", isAtStart());
  byId("undo").setAttribute("aria-disabled", !isHalfMade && !progress.handover && lastChoiceIndex() < 0);
  byId("next").setAttribute("aria-disabled", !hasOptions);
  byId("finish").setAttribute("aria-disabled", !hasOptions);
  byId("own-start").hidden = data.playersPick || progress.states[0].position === data.line[0];
  byId("sides").querySelector(`[value="${progress.side}"]`).checked = true;
}

// Stores `progress` in the browser's history, so that it survives Back and Reload.
function saveProgress() {
  try {
    history.replaceState({ fingerprint: FINGERPRINT, progress }, "");
  } catch {
    // Safari refuses when moves come very quickly. The next move saves everything again.
  }
}

// Returns whether the user has neither made nor begun a move.
function isAtStart() {
  return progress.isUntouched && progress.picks.length === 0;
}

// Returns the index of the latest earlier state in which the user chose, or -1.
function lastChoiceIndex() {
  return progress.states.slice(0, -1).findLastIndex((state) => isUsersTurn(state));
}

// Takes back the user's last click or move, or else a change of side that gave a half-made move away.
function undo() {
  const { handover } = progress;
  if (progress.picks.length > 0) {
    progress.picks.pop();
    progress.selectedPiece = undefined;
  } else if (handover && lastChoiceIndex() < handover.stateCount) {
    progress.side = handover.side;
    startGame(progress.states.slice(0, handover.stateCount));
    progress.picks = handover.picks;
  } else {
    advanceTo(progress.states.slice(0, lastChoiceIndex() + 1));
  }
}

// Finishes the current move as well as the clicks so far allow, and then plays best moves for both sides.
function playToTheEnd() {
  const [best] = remainingOptions();
  advanceTo(withBestPlay([...progress.states, best.state]));
}

// Returns the states from which play goes on after a change of side.
// If only the computer has moved so far, the game starts again, so that the user can make those moves.
function statesForNewSide() {
  return isAtStart() ? progress.states.slice(0, 1) : progress.states;
}

// Lets the user play this side. If that leaves a half-made move to the computer, it finishes that move.
function changeSide(side) {
  const { picks, states } = progress;
  if (picks.length === 0) {
    progress.side = side;
    advanceTo(statesForNewSide());
  } else if (isUsersTurn(currentState(), side)) {
    progress.side = side;
  } else {
    progress.handover = { side: progress.side, picks, stateCount: states.length };
    progress.side = side;
    playOption(remainingOptions()[0]);
  }
  render();
}

// Handles a change in the choice of sides. The arrow keys select every side that they pass, so a choice by
// keyboard that would make the computer move waits for onSideKey to confirm it.
function onSideChange(event) {
  const side = Number(event.target.value);
  const states = statesForNewSide();
  const computerWouldMove = !isUsersTurn(states.at(-1), side) && optionsAfter(states).length > 0;
  if (isArrowKeyDown && computerWouldMove && side !== progress.side) {
    showNotice(`Press Enter to play ${NAMES[side]}. ${capitalize(NAMES[opponentOf(side)])} then moves.`);
  } else {
    changeSide(side);
  }
}

// Notes an arrow key in the choice of sides, and confirms the selected side on Enter, Space or Tab.
function onSideKey(event) {
  isArrowKeyDown = event.key.startsWith("Arrow");
  if (["Enter", " ", "Tab"].includes(event.key)) confirmSide(event);
}

// Changes to the side of the event's radio button, if that choice is still waiting.
function confirmSide({ target }) {
  if (target.checked && Number(target.value) !== progress.side) changeSide(Number(target.value));
}

// Handles a click on a vertex, or on the piece of `owner` there.
function onBoardClick(vertex, owner, event) {
  const { position, isPlacing } = currentState();
  // A double click counts once, except that it may place two pieces of a team on one vertex.
  const isPlacingTeam = isPlacing && progress.picks.length > 0;
  if (event.detail > 1 && !isPlacingTeam) return;
  if (pickOrSelect(vertex, owner)) {
    render();
  } else if (isByMoves && moversVertices().includes(vertex) && remainingOptions().length > 0) {
    showNotice("A piece need not be picked up: click where it goes. For any other move, choose from the list.");
  } else if (!isPlacing && !isByMoves) {
    const veto = vetoesAt(position).find(({ from, to }) => from === activePiece() && to === vertex);
    if (veto) showNotice(`The rule at ${veto.rule.where} takes ${withArrows(veto.move)} away: `, htmlElement("code", {}, veto.rule.text));
  }
}

// Handles a click on a row of the list of moves. The second click of a double click would land on a move of the
// next list, so it is ignored. A third shows that the user is stepping through the game, and makes up for it.
function onListClick(index, event) {
  if (event.detail === 2) return;
  const count = event.detail === 3 ? 2 : 1;
  for (let played = 0; played < count; played++) {
    const option = remainingOptions()[index];
    if (option) playOption(option);
  }
  render();
}

// Starts a new game from a cell of the grid, and brings the board into view.
function onStartChosen(opening) {
  startGame(data.playersPick ? [firstState(), playingState(opening)] : [playingState(opening)]);
  render();
  byId("status").focus({ preventScroll: true });
  scrollTo(0, 0);
}

// Presses the button that has this key as its shortcut.
function onShortcutKey(event) {
  if (event.key === "Tab") isUsingKeyboard = true;
  const isChoosingSide = isUsingKeyboard && event.key.startsWith("Arrow") && byId("sides").contains(event.target);
  if (isChoosingSide || event.altKey || event.ctrlKey || event.metaKey || event.defaultPrevented) return;
  const button = document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}"]`);
  if (button) {
    event.preventDefault();
    button.click();
  }
}

// Makes a button run an action and redraw the page, unless the button is disabled.
function connectButton(id, action) {
  byId(id).addEventListener("click", () => {
    if (byId(id).getAttribute("aria-disabled") === "true") return;
    action();
    render();
  });
}

// Connects the buttons, the keys and the choice of sides.
function connectControls() {
  connectButton("restart", () => startGame(progress.states.slice(0, 1)));
  connectButton("own-start", () => startGame([firstState()]));
  connectButton("undo", undo);
  connectButton("next", () => playOption(remainingOptions()[0]));
  connectButton("finish", playToTheEnd);
  byId("sides").addEventListener("change", onSideChange);
  byId("sides").addEventListener("keydown", onSideKey);
  byId("sides").addEventListener("click", (event) => {
    if (!isArrowKeyDown) confirmSide(event);
  });
  document.addEventListener("keydown", onShortcutKey);
  document.addEventListener("keyup", () => {
    isArrowKeyDown = false;
  });
  document.addEventListener("pointerdown", () => {
    isUsingKeyboard = false;
  });
}

// Decides where the facts of a game by moves go: in place of the board if that shows nothing of the position.
function arrangePage() {
  document.body.classList.toggle("by-moves", isByMoves);
  byId("frame").hidden = !hasBoard;
  byId("position").hidden = !isByMoves;
  if (isByMoves && !boardShowsPosition) byId("stage").append(byId("position"));
}

// Builds the page, and resumes the saved game if there is one.
function main() {
  arrangePage();
  showNames();
  showLegend();
  drawBoard(onBoardClick);
  if (hasBoard) setUpFrame();
  drawStarts(onStartChosen);
  connectControls();
  if (history.state?.fingerprint === FINGERPRINT) {
    Object.assign(progress, history.state.progress);
  } else {
    startGame([firstState()]);
  }
  render();
}

main();
