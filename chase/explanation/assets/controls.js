// Shows the game in progress, and changes it as the reader asks.
const RECENT_MOVES = 50, FINGERPRINT = byId("data").dataset.fingerprint;
let states = [];
let side = NOBODY; // whom the reader plays
let picks = []; // the pieces of a team go one click each
let chosen; // the vertex of the piece that the reader clicked

const isReaders = (state) => side === NOBODY || state.chooser === side;
const undoPoint = () => states.findLastIndex((state, index) => index < states.length - 1 && isReaders(state));
const sources = () => (states.at(-1).isPlacing ? [] : placeOf(states.at(-1).position, pieceToMove(states.at(-1).position)).on);
const waiting = () => picks.reduce((left, [source]) => without(left, source), sources());
const source = () => chosen ?? waiting()[0];
const fitting = (options, some) => options.filter((option) => remainder(option, sources(), some));

// The opponent answers at once, so the reader is always to move, or the game is over.
function advanceTo(next) {
  [states, picks, chosen] = [playedOn(next, isReaders), [], undefined];
  render();
  // The browser keeps this for Back and Reload. Safari refuses it when moves come very quickly.
  try { history.replaceState({ FINGERPRINT, side, states }, ""); } catch {}
}

function clickVertex(vertex) {
  const longer = [...picks, [source(), vertex]], options = fitting(optionsAfter(states), longer);
  const whole = options.find((option) => option.on.length === longer.length);
  if (whole) return advanceTo([...states, whole.state]);
  if (options.length) [picks, chosen] = [longer, undefined];
  else if (waiting().includes(vertex)) chosen = vertex;
  render();
}

function clickPiece(vertex, player) {
  if (player !== pieceToMove(states.at(-1).position) || !waiting().includes(vertex)) return clickVertex(vertex);
  chosen = vertex;
  render();
}

function render() {
  const { chooser, position, isPlacing } = states.at(-1), line = lineOf(states), loop = loopStart(states);
  const options = fitting(optionsAfter(states), picks), offers = new Map();
  for (const option of options) {
    for (const vertex of option.on) {
      if (!offers.has(vertex) && remainder(option, sources(), [...picks, [source(), vertex]])) offers.set(vertex, option);
    }
  }
  const standing = [BOB, ALICE].map((player) => (isPlacing && player <= chooser ? [] : placeOf(position, player).on));
  standing[isPlacing ? chooser : pieceToMove(position)] = [...picks.map(([, target]) => target), ...waiting()];
  showBoard({
    standing, offers, mover: chooser, source: options.length ? source() : undefined,
    isLit: chosen !== undefined, trails: loop < 0 ? [] : loopSteps(line.slice(loop)),
  });
  showHeading(line[0]);
  showStatus(line, loop, options);
  showOptions(options);
  showHistory(line, loop);
  // aria-disabled, unlike disabled, lets a button keep the focus.
  for (const id of ["restart", "undo"]) byId(id).setAttribute("aria-disabled", undoPoint() < 0 && !picks.length);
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
  const team = options[0]?.on.length, from = isPlacing ? "" : `, on ${data.vertices[source()]},`;
  const outlook = winner === NOBODY ? "With best play it is a draw." : `With best play ${valueText(position)}.`;
  const prompt = team > 1 ? `Click where cop ${picks.length + 1} of ${team}${from} ${isPlacing ? "starts" : "goes"}. `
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
document.addEventListener("keydown", (event) => {
  const button = document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}"]`);
  if (!button || event.altKey || event.ctrlKey || event.metaKey || event.defaultPrevented) return;
  event.preventDefault();
  button.click();
});
byId("sides").addEventListener("change", (event) => {
  side = Number(event.target.value);
  advanceTo(states);
});

showNames();
drawBoard(clickVertex, clickPiece);
drawStarts((start) => {
  advanceTo([playing(start)]);
  byId("status").focus({ preventScroll: true });
  scrollTo(0, 0);
});
const kept = history.state?.FINGERPRINT === FINGERPRINT ? history.state : { side, states: [opening()] };
side = kept.side;
document.querySelector(`#sides [value="${side}"]`).checked = true;
advanceTo(kept.states);
