// Shows the game in progress, and changes it as the reader asks.
const FINGERPRINT = byId("data").dataset.fingerprint;
let states = [];
let side = NOBODY; // whom the reader plays
let picks = []; // the pieces of a team go one click each
let chosen; // the vertex of the piece that the reader clicked
let isUntouched = true; // whether every state but the first is the opponent's doing

const isReaders = (state) => side === NOBODY || state.chooser === side;
const undoPoint = () => states.findLastIndex((state, index) => index < states.length - 1 && isReaders(state));
const team = () => (states.at(-1).isPlacing ? { on: [] } : piecesOf(states.at(-1).position, pieceToMove(states.at(-1).position)));
const waiting = () => picks.reduce((left, [source]) => without(left, source), team().on);
const source = () => chosen ?? waiting()[0];
const fitting = (options, some) => options.filter((option) => allows(option, team(), some));

// The opponent answers at once, so the reader is always to move, or the game is over.
function advanceTo(next, begun = []) {
  states = playedOn(next, isReaders);
  [picks, chosen, isUntouched] = [states.length === next.length ? begun : [], undefined, next.length === 1];
  render();
}

// The browser keeps this for Back and Reload. Safari refuses it when moves come very quickly.
function keep() {
  try { history.replaceState({ FINGERPRINT, side, picks, states: isUntouched && !picks.length ? states.slice(0, 1) : states }, ""); } catch {}
}

// Returns whether the click was a step. Pieces that are left with no choice are not asked.
function stepTo(vertex) {
  const longer = [...picks, [source(), vertex]], options = fitting(optionsAfter(states), longer);
  const whole = options.length === 1 ? options[0] : options.find((option) => option.on.length === longer.length);
  if (whole) {
    advanceTo([...states, whole.state]);
  } else if (options.length) {
    [picks, chosen] = [longer, undefined];
    render();
  }
  return options.length > 0;
}

// A double click is one step. Only where a team is being placed is each of its clicks a piece.
function click(vertex, player, isRepeat) {
  if (isRepeat && !(states.at(-1).isPlacing && picks.length)) return;
  const state = states.at(-1), before = picks;
  const isOwnPiece = player === pieceToMove(state.position) && waiting().includes(vertex);
  const isAnotherPiece = isOwnPiece && vertex !== source();
  if ((isAnotherPiece || !stepTo(vertex)) && waiting().includes(vertex)) {
    chosen = vertex;
    render();
  } else if (states.at(-1) === state && picks === before && !state.isPlacing) {
    const veto = vetoesAt(state.position).find(({ from, to }) => from === source() && to === vertex);
    if (veto) render(`The rule at ${veto.rule} takes ${veto.move} away. `);
  }
}

// The arrows of the moves on offer. A lone piece's go the way that it would run.
function hintsTo(targets) {
  if (source() === undefined) return [];
  const way = team().on.length === 1 ? waysFrom(states.at(-1).position) : (to) => [[source(), to]];
  const steps = targets.filter((vertex) => vertex !== source()).flatMap(way);
  return [...new Map(steps.map((step) => [String(step), step])).values()];
}

function render(refusal = "") {
  const { chooser, position, isPlacing } = states.at(-1), line = lineOf(states), loop = loopStart(states);
  const options = fitting(optionsAfter(states), picks), offers = new Map();
  for (const option of options) {
    for (const vertex of option.on) {
      if (!offers.has(vertex) && allows(option, team(), [...picks, [source(), vertex]])) offers.set(vertex, option);
    }
  }
  const standing = [BOB, ALICE].map((player) => (isPlacing && player <= chooser ? [] : placeOf(position, player).on));
  standing[isPlacing ? chooser : pieceToMove(position)] = [...picks.map(([, target]) => target), ...waiting()];
  // The opponent answers at once, so a player would otherwise never see their own run.
  const recent = loop < 0 ? line.slice(side === NOBODY ? -2 : -3) : [];
  const run = recent.slice(1).flatMap((after, ply) => runSteps(recent[ply], after));
  showBoard({
    standing, offers, mover: chooser, source: options.length ? source() : undefined,
    hints: hintsTo([...offers.keys()]), marks: details?.marks[position] ?? [],
    isLit: chosen !== undefined, trails: loop < 0 ? run : loopSteps(line.slice(loop)),
    gone: isPlacing ? [] : [BOB, ALICE].flatMap((player) => placeOf(position, player).gone),
    // A watcher wants to see the move just played, and a player the move to make.
    followed: side === NOBODY && line.length > 1 && !picks.length ? pieceToMove(line.at(-2)) : pieceToMove(position),
  });
  byId("run-note").hidden = run.length === 0;
  showHeading(line[0]);
  showStatus(line, loop, options, refusal);
  showOptions(options);
  showVetoes(isPlacing || loop >= 0 ? [] : vetoesAt(position));
  showHistory(line, loop);
  byId("own-start").hidden = data.playersPick || line[0] === data.line[0];
  // aria-disabled, unlike disabled, lets a button keep the focus.
  byId("restart").setAttribute("aria-disabled", isUntouched && !picks.length);
  byId("undo").setAttribute("aria-disabled", undoPoint() < 0 && !picks.length);
  for (const id of ["next", "finish"]) byId(id).setAttribute("aria-disabled", options.length === 0);
  keep();
}

const best = () => [...states, fitting(optionsAfter(states), picks)[0].state];
const actions = {
  restart: () => advanceTo(states.slice(0, 1)),
  undo: () => (picks.pop() ? ((chosen = undefined), render()) : advanceTo(states.slice(0, undoPoint() + 1))),
  "own-start": () => advanceTo([opening()]),
  next: () => advanceTo(best()),
  finish: () => advanceTo(playedOn(best())),
};
for (const [id, act] of Object.entries(actions)) {
  byId(id).addEventListener("click", () => byId(id).getAttribute("aria-disabled") === "true" || act());
}
// The arrow keys play the game, but for someone who came to the choice of sides by keyboard they make that choice.
let isChoosingByKeys = true;
document.addEventListener("pointerdown", () => (isChoosingByKeys = false));
document.addEventListener("keydown", (event) => {
  isChoosingByKeys ||= event.key === "Tab";
  if (isChoosingByKeys && event.key.startsWith("Arrow") && byId("sides").contains(event.target)) return;
  const button = document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}"]`);
  if (!button || event.altKey || event.ctrlKey || event.metaKey || event.defaultPrevented) return;
  event.preventDefault();
  button.click();
});
byId("sides").addEventListener("change", (event) => {
  side = Number(event.target.value);
  advanceTo(isUntouched && !picks.length ? states.slice(0, 1) : states, picks);
});

showNames();
drawBoard(click);
drawStarts((start) => {
  advanceTo(data.playersPick ? [opening(), playing(start)] : [playing(start)]);
  byId("status").focus({ preventScroll: true });
  scrollTo(0, 0);
});
const kept = history.state?.FINGERPRINT === FINGERPRINT ? history.state : { side, picks, states: [opening()] };
side = kept.side;
document.querySelector(`#sides [value="${side}"]`).checked = true;
advanceTo(kept.states, kept.picks);
