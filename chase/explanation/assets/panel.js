// Updates the texts around the board: the heading, the status, the facts, and the lists of moves.
const HISTORY_LENGTH = 50;
let openingInHeading = null;

// Shows the verdict for the opening that is being played, which is undefined while the players pick starts.
function showHeading(playedOpening) {
  if (playedOpening === openingInHeading) return; // Finding the ending takes a whole game.
  openingInHeading = playedOpening;
  const opening = playedOpening ?? data.line[0];
  const winner = data.winner[opening];
  const drawAnswer = data.answers.at(-1); // It comes after those for Bob's win and Alice's.
  byId("verdict").className = playerClass(winner === NOBODY ? data.endless : winner);
  byId("verdict").textContent = winner === NOBODY ? drawAnswer : data.answers[winner];
  byId("headline").textContent = headlineText(opening);
  byId("setting").textContent = `${settingText(playedOpening)} A ply is one move by one player.`;
  highlightStart(opening);
}

// Returns the sentence that says how best play from an opening ends.
function headlineText(opening) {
  if (data.winner[opening] === NOBODY) {
    const meaning = data.endless === NOBODY ? "is a draw" : `counts for ${NAMES[data.endless]}`;
    return `With best play it never ends, which ${meaning}.`;
  }
  const last = withBestPlay([playingState(opening)]).at(-1).position;
  const when = data.plies[opening] > 0 ? `after ${pliesText(data.plies[opening])}` : "at once";
  return `With best play ${endingText(last)} ${when}.`;
}

// Returns the sentence that says where play begins and who moves first.
function settingText(playedOpening) {
  const whoBegins = `${NAMES[data.first]} moves first.`;
  if (isByMoves) return capitalize(whoBegins);
  if (playedOpening !== undefined) return `${piecesText(playedOpening, false)}, and ${whoBegins}`;
  const picking = sharesToken ? `${NAMES[BOB]} places the token` : `${NAMES[ALICE]} picks a start, then ${NAMES[BOB]}`;
  return `${capitalize(picking)}, and ${whoBegins}`;
}

// Shows whose turn it is and what to do next, or else how the game has ended.
function showStatus(options, clickable, hasLoopArrows) {
  let content;
  if (options.length > 0) {
    content = statusInPlay(options, clickable);
  } else if (loopStart(progress.states) >= 0) {
    content = statusAfterLoop(hasLoopArrows);
  } else {
    content = statusAtEnd();
  }
  const { winner, heading, sentences, rule } = content;
  const status = byId("status");
  const text = [...displacementSentences(), ...sentences].filter((sentence) => sentence !== "").join(" ");
  status.className = playerClass(winner);
  status.classList.toggle("ended", options.length === 0);
  status.replaceChildren(htmlElement("b", {}, `${capitalize(heading)} `), text);
  if (rule) status.append(" ", htmlElement("code", {}, rule.text));
  status.scrollTop = 0;
}

// Returns the status { winner, heading, sentences } while a player has a choice to make.
function statusInPlay(options, clickable) {
  const { chooser, position, isPlacing } = currentState();
  // Halfway through a move, the pieces that have already gone may have thrown the win away.
  const isHalfMade = progress.picks.length > 0;
  const outlook = isHalfMade ? options[0].state.position : position;
  const winner = shownWinner(outlook);
  const result = winner === NOBODY ? "it is a draw" : valueText(outlook, isHalfMade ? options[0].plies : 0);
  const heading = isPlacing ? `${NAMES[chooser]} picks a start.` : `Ply ${pliesPlayed() + 1}: ${NAMES[chooser]} to move.`;
  return { winner, heading, sentences: [promptText(options, clickable), piecesSentence(), `With best play ${result}.`] };
}

// Returns the status { winner, heading, sentences } once a position has come back.
function statusAfterLoop(hasLoopArrows) {
  const winner = shownWinner(currentState().position);
  const loop = loopStart(progress.states);
  const result = data.callsItADraw ? "A draw" : `${NAMES[winner]} wins`;
  const heading = `${result}: plies ${loop + 1} to ${pliesPlayed()} repeat for ever.`;
  const earlier = loop > 0 ? `after ply ${loop}` : "at the start";
  const shownBy = hasLoopArrows ? "thick arrows show the loop" : "a bar marks the loop in the list of moves";
  return { winner, heading, sentences: [piecesSentence(), `The position ${earlier} has come back; ${shownBy}.`] };
}

// Returns the status { winner, heading, sentences, rule } once a player has won.
function statusAtEnd() {
  const { position } = currentState();
  const winner = shownWinner(position);
  const wins = `${NAMES[winner]} wins`;
  const cause = endingText(position) === wins ? "" : `${endingText(position)}: `;
  const heading = `${cause}${wins} after ${pliesText(pliesPlayed())}.`;
  const rule = endings.get(position)?.rule;
  return { winner, heading, rule, sentences: [piecesSentence(), rule ? `The rule at ${rule.where} ends the game:` : ""] };
}

// Returns the number of plies that have been played so far.
function pliesPlayed() {
  return positionsOf(progress.states).length - 1;
}

// Returns the sentence that says where the pieces stand, or "" while they are placed and in a game by moves.
function piecesSentence() {
  const { position, isPlacing } = currentState();
  return isByMoves || isPlacing ? "" : `${piecesText(position)}.`;
}

// Replaces the status below its heading with a notice, until the page is next redrawn.
function showNotice(...children) {
  const status = byId("status");
  status.replaceChildren(status.querySelector("b"), ...children);
}

// Returns the instruction for the user's next click, or "" if none is needed.
function promptText(options, clickable) {
  if (clickable.size === 0) return "Choose a move from the list.";
  if (isByMoves) return promptInGameByMoves(clickable);
  const teamSize = options[0].place.on.length;
  const cop = `cop ${progress.picks.length + 1} of ${teamSize}`;
  if (currentState().isPlacing) return teamSize > 1 ? `Click where ${cop} starts.` : "Click a vertex.";
  if (teamSize > 1 && activePiece() !== undefined) return `Click where ${cop}, on ${data.vertices[activePiece()]}, goes.`;
  return progress.selectedPiece === undefined ? "" : "Its moves are lit: click one.";
}

// Returns the instruction for the next click in a game by moves, when some vertex can be clicked.
function promptInGameByMoves(clickable) {
  const clicked = pickedVertices();
  if (clicked.length === 0) return "Click where a piece goes, or choose from the list.";
  const nextPiece = `Click where piece ${clicked.length + 1} goes`;
  if (!clickable.has(clicked.at(-1))) return `${nextPiece}, or choose from the list.`;
  return `${nextPiece}, or ${data.labels[clicked.at(-1)]} again to list the moves that go nowhere else.`;
}

// Returns the positions of the plies that the user has just seen: the last, and also their own if they play.
function recentPositions() {
  return positionsOf(progress.states).slice(progress.side === NOBODY ? -2 : -3);
}

// Returns a sentence for each recent move that removed or moved a piece of the opponent's.
function displacementSentences() {
  const positions = recentPositions();
  const sentences = [];
  for (let ply = 1; ply < positions.length; ply++) {
    const before = positions[ply - 1];
    if (displacementText(before, positions[ply])) {
      sentences.push(`${capitalize(NAMES[turnOf(before)])} ${moveText(before, positions[ply])}.`);
    }
  }
  return sentences;
}

// Lists the facts of the current position in a game by moves.
function showFacts() {
  const facts = textsOf(annotations.facts[currentState().position]);
  const items = facts.length > 0 ? facts : ["No fact holds."];
  byId("facts").replaceChildren(...items.map((text) => htmlElement("li", {}, text)));
}

// Lists the options as buttons. A click calls onClick(index of the option, event).
function showOptions(options, onClick) {
  const { chooser, isPlacing } = currentState();
  const list = byId("moves");
  const hadFocus = list.contains(document.activeElement);
  const heading = `${capitalize(NAMES[chooser])}'s ${isPlacing ? "starts" : "moves"}, best first`;
  byId("moves-heading").textContent = options.length > 0 ? heading : "";
  list.replaceChildren();
  for (const [index, { state, text, plies }] of options.entries()) {
    const value = htmlElement("span", { class: playerClass(shownWinner(state.position)) }, valueText(state.position, plies));
    const button = htmlElement("button", { type: "button" }, htmlElement("span", {}, text), " ", value);
    button.addEventListener("click", (event) => onClick(index, event));
    list.append(htmlElement("li", {}, button));
  }
  list.scrollTop = 0;
  if (hadFocus) (list.querySelector("button") ?? byId("status")).focus({ preventScroll: true });
}

// Lists the moves that the rules forbid. Each has its rule's text as a tooltip.
function showVetoes(vetoes) {
  byId("vetoes-heading").hidden = vetoes.length === 0;
  byId("vetoes").replaceChildren(
    ...vetoes.map(({ move, rule }) => htmlElement("li", { title: rule.text }, `${withArrows(move)}, by ${rule.where}`)),
  );
}

// Lists the latest moves, newest first, with a bar beside those that form a loop.
function showHistory() {
  const positions = positionsOf(progress.states);
  const loop = loopStart(progress.states);
  byId("history-heading").hidden = positions.length < 2;
  byId("history").replaceChildren();
  for (let ply = Math.max(1, positions.length - HISTORY_LENGTH); ply < positions.length; ply++) {
    const player = turnOf(positions[ply - 1]);
    const name = htmlElement("b", {}, capitalize(NAMES[player]));
    const item = htmlElement("li", { class: playerClass(player) }, `${ply}. `, name, ` ${moveText(positions[ply - 1], positions[ply])}`);
    item.classList.toggle("in-loop", loop >= 0 && ply > loop);
    byId("history").prepend(item);
  }
}
