// Shows the game in progress, and changes it as the reader asks.
const RECENT_MOVES = 50, FINGERPRINT = byId("data").dataset.fingerprint;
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
function advanceTo(next) {
  [states, picks, chosen, isUntouched] = [playedOn(next, isReaders), [], undefined, next.length === 1];
  render();
  // The browser keeps this for Back and Reload. Safari refuses it when moves come very quickly.
  try { history.replaceState({ FINGERPRINT, side, states: next }, ""); } catch {}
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

// A double click is one move, but in the middle of a team's move each of its clicks is a piece.
function click(vertex, player, isRepeat) {
  if (isRepeat && picks.length === 0) return;
  const isOwnPiece = player === pieceToMove(states.at(-1).position) && waiting().includes(vertex);
  const isAnotherPiece = isOwnPiece && vertex !== source();
  if ((isAnotherPiece || !stepTo(vertex)) && waiting().includes(vertex)) {
    chosen = vertex;
    render();
  }
}

function render() {
  const { chooser, position, isPlacing } = states.at(-1), line = lineOf(states), loop = loopStart(states);
  const options = fitting(optionsAfter(states), picks), offers = new Map();
  for (const option of options) {
    for (const vertex of option.on) {
      if (!offers.has(vertex) && allows(option, team(), [...picks, [source(), vertex]])) offers.set(vertex, option);
    }
  }
  const standing = [BOB, ALICE].map((player) => (isPlacing && player <= chooser ? [] : placeOf(position, player).on));
  standing[isPlacing ? chooser : pieceToMove(position)] = [...picks.map(([, target]) => target), ...waiting()];
  const run = line.length > 1 && loop < 0 ? runSteps(...line.slice(-2)) : [];
  showBoard({
    standing, offers, mover: chooser, source: options.length ? source() : undefined,
    isLit: chosen !== undefined, trails: loop < 0 ? run : loopSteps(line.slice(loop)),
    gone: isPlacing ? [] : [BOB, ALICE].flatMap((player) => placeOf(position, player).gone),
    // A watcher wants to see the move just played, and a player the move to make.
    followed: side === NOBODY && line.length > 1 && !picks.length ? pieceToMove(line.at(-2)) : pieceToMove(position),
  });
  byId("run-note").hidden = run.length === 0;
  showHeading(line[0]);
  showStatus(line, loop, options);
  showOptions(options);
  showHistory(line, loop);
  // aria-disabled, unlike disabled, lets a button keep the focus.
  byId("restart").setAttribute("aria-disabled", isUntouched && !picks.length);
  byId("undo").setAttribute("aria-disabled", undoPoint() < 0 && !picks.length);
  for (const id of ["next", "finish"]) byId(id).setAttribute("aria-disabled", options.length === 0);
}

let headed = null;
function showHeading(played) {
  if (headed === played) return;
  headed = played;
  const start = played ?? data.line[0], winner = data.winner[start];
  const when = data.plies[start] ? `after ${plies(data.plies[start])}` : "at once";
  byId("verdict").className = styleOf(winner === NOBODY ? data.endless : winner);
  byId("verdict").textContent = data.answers.at(winner);
  byId("headline").textContent = winner === NOBODY
    ? `With best play it never ends, which ${data.endless === NOBODY ? "is a draw" : `counts for ${NAMES[data.endless]}`}.`
    : `With best play ${endingText(playedOn([playing(start)]).at(-1).position)} ${when}.`;
  const picking = sharesToken ? `${NAMES[BOB]} places the token` : `${NAMES[ALICE]} picks a start, then ${NAMES[BOB]}`;
  byId("setting").textContent =
    `${played === undefined ? capital(picking) : piecesText(start)}, and ${NAMES[data.first]} moves first. A ply is one move by one player.`;
  markStart(start);
}

function showStatus(line, loop, options) {
  const { chooser, position, isPlacing } = states.at(-1), winner = data.winner[position], ply = line.length - 1;
  const cops = options[0]?.on.length, from = isPlacing ? "" : `, on ${data.vertices[source()]},`;
  const outlook = winner === NOBODY ? "With best play it is a draw." : `With best play ${valueText(position)}.`;
  const prompt = cops > 1 ? `Click where cop ${picks.length + 1} of ${cops}${from} ${isPlacing ? "starts" : "goes"}. `
    : isPlacing ? "Click a vertex. " : chosen === undefined ? "" : "Its moves are lit: click one. ";
  let [lead, rest] = [`Ply ${ply + 1}: ${NAMES[chooser]} to move.`, `${prompt}${piecesText(position)}. ${outlook}`];
  if (isPlacing) {
    [lead, rest] = [`${NAMES[chooser]} picks a start.`, prompt + outlook];
  } else if (loop >= 0) {
    lead = `A draw: plies ${loop + 1} to ${ply} repeat for ever.`;
    rest = `${piecesText(position)}. The position ${loop ? `after ply ${loop}` : "at the start"} has come back; thick arrows show the loop.`;
  } else if (options.length === 0) {
    [lead, rest] = [`${endingText(position)}: ${NAMES[winner]} wins after ${plies(ply)}.`, `${piecesText(position)}.`];
  }
  for (const at of [ply - 1, ply].filter((at) => at > 0 && (at === ply || side !== NOBODY)).reverse()) {
    const [before, after] = line.slice(at - 1);
    if (displacementText(before, after)) rest = `${capital(NAMES[turnOf(before)])} ${stepText(before, after)}. ${rest}`;
  }
  byId("status").className = styleOf(winner) + (options.length ? "" : " ended");
  byId("status").replaceChildren(tag("b", {}, `${capital(lead)} `), rest);
}

function showOptions(options) {
  const { chooser, isPlacing } = states.at(-1), hadFocus = byId("moves").contains(document.activeElement);
  byId("moves-heading").textContent = options.length ? `${capital(NAMES[chooser])}'s ${isPlacing ? "starts" : "moves"}, best first` : "";
  byId("moves").replaceChildren(...options.map(({ text, position, plies: before, state }) => {
    const button = tag("button", { type: "button" },
      tag("span", {}, text), " ", tag("span", { class: styleOf(data.winner[position]) }, valueText(position, before)));
    button.addEventListener("click", (event) => event.detail > 1 || advanceTo([...states, state]));
    return tag("li", {}, button);
  }));
  if (hadFocus) (byId("moves").querySelector("button") ?? byId("status")).focus({ preventScroll: true });
}

function showHistory(line, loop) {
  byId("history-heading").hidden = line.length < 2;
  byId("history").replaceChildren(...[...line.keys()].slice(1).slice(-RECENT_MOVES).reverse().map((ply) => {
    const player = turnOf(line[ply - 1]);
    return tag("li", { class: styleOf(player) + (loop >= 0 && ply > loop ? " in-loop" : "") },
      `${ply}. `, tag("b", {}, capital(NAMES[player])), ` ${stepText(line[ply - 1], line[ply])}`);
  }));
}

function showNames() {
  document.title = `chase: ${data.title}`;
  byId("title").textContent = data.title;
  for (const [kind, words] of [["name", NAMES], ["letter", data.letters]]) {
    for (const element of document.querySelectorAll(`[data-${kind}]`)) element.textContent = words[element.dataset[kind]];
  }
  byId("goal").textContent = data.goal ?? "way out";
  for (const element of document.querySelectorAll(sharesToken ? ".two-pieces" : ".one-token")) element.remove();
}

const best = () => [...states, fitting(optionsAfter(states), picks)[0].state];
const actions = {
  restart: () => advanceTo(states.slice(0, 1)),
  undo: () => (picks.pop() ? ((chosen = undefined), render()) : advanceTo(states.slice(0, undoPoint() + 1))),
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
  advanceTo(isUntouched ? states.slice(0, 1) : states);
});

showNames();
drawBoard(click);
drawStarts((start) => {
  advanceTo(data.playersPick ? [opening(), playing(start)] : [playing(start)]);
  byId("status").focus({ preventScroll: true });
  scrollTo(0, 0);
});
const kept = history.state?.FINGERPRINT === FINGERPRINT ? history.state : { side, states: [opening()] };
side = kept.side;
document.querySelector(`#sides [value="${side}"]`).checked = true;
// Before any move, there is no game for a reload to lose, so it goes back to placing the pieces.
const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload";
advanceTo(isReload && lineOf(kept.states).length < 2 ? kept.states.slice(0, 1) : kept.states);
