// The game in progress, and the controls that change it.
const RECENT_MOVES = 50;
let line = [];
let side = NOBODY; // whom the reader plays
let picked = []; // where the pieces of a team are to go, one click each

function begin(start) {
  const winner = data.winner[start], favoured = winner === NOBODY ? data.endless : winner;
  const end = playedOut([start]).at(-1);
  byId("verdict").className = styleOf(favoured);
  byId("verdict").textContent = favoured === BOB ? "Yes" : "No";
  byId("headline").textContent = winner === NOBODY
    ? `Play never ends, which counts for ${NAMES[data.endless]}.`
    : `${endingText(end)} ${data.plies[start] ? `after ${plies(data.plies[start])}` : "at once"}.`;
  byId("setting").textContent =
    `${piecesText(start)}, and ${NAMES[data.first]} moves first. A ply is one move by one player.`;
  markStart(start);
  advanceTo([start]);
}

// The opponent answers at once, so the reader is always to move, or the game is over.
function advanceTo(positions) {
  const isOpponents = side !== NOBODY && turnOf(positions.at(-1)) !== side;
  line = isOpponents ? [...positions, ...movesFrom(positions.at(-1)).slice(0, 1)] : positions;
  picked = [];
  render();
}

const play = (move) => advanceTo([...line, move]);
const undoPoint = () => line.findLastIndex((at, ply) => ply < line.length - 1 && [NOBODY, turnOf(at)].includes(side));

// What is left of a move's vertices after those picked, or null if it lacks one of them.
function stillToPick(move) {
  const left = [...placeOf(move, pieceToMove(line.at(-1))).on];
  return picked.every((vertex) => left.includes(vertex) && left.splice(left.indexOf(vertex), 1)) ? left : null;
}

function pick(vertex) {
  const fitting = movesFrom(line.at(-1)).filter((move) => stillToPick(move)?.includes(vertex));
  picked = fitting.length ? [...picked, vertex] : [];
  const whole = fitting.find((move) => stillToPick(move).length === 0);
  if (whole === undefined) render();
  else play(whole);
}

function render() {
  const position = line.at(-1), moves = movesFrom(position), mover = NAMES[turnOf(position)];
  const offers = new Map([...moves].reverse().flatMap((move) => (stillToPick(move) ?? []).map((at) => [at, move])));
  showPosition(position, offers, picked);
  showStatus(position, moves);

  const hadFocus = byId("moves").contains(document.activeElement);
  byId("moves-heading").textContent = moves.length ? `${mover}'s moves, best first` : "";
  byId("moves").replaceChildren(...moves.filter(stillToPick).map((move) => {
    const button = tag("button", { type: "button" },
      tag("span", {}, stepText(position, move)), " ", tag("span", { class: styleOf(data.winner[move]) }, valueText(move, 1)));
    button.addEventListener("click", () => play(move));
    return tag("li", {}, button);
  }));
  if (hadFocus) (byId("moves").querySelector("button") ?? byId("undo")).focus();

  const plyNumbers = [...line.keys()].slice(1).slice(-RECENT_MOVES).reverse();
  byId("history-heading").hidden = line.length === 1;
  byId("history").replaceChildren(...plyNumbers.map((ply) => {
    const player = turnOf(line[ply - 1]);
    return tag("li", { class: styleOf(player) }, `${ply}. `, tag("b", {}, NAMES[player]), ` ${stepText(line[ply - 1], line[ply])}`);
  }));

  // aria-disabled, unlike disabled, lets a button keep the focus.
  for (const id of ["restart", "undo"]) byId(id).setAttribute("aria-disabled", undoPoint() < 0 && !picked.length);
  for (const id of ["next", "finish"]) byId(id).setAttribute("aria-disabled", moves.length === 0);
}

function showStatus(position, moves) {
  const ply = line.length - 1, earlier = line.indexOf(position), winner = data.winner[position];
  const outlook = winner === NOBODY ? "With best play it is a draw." : `With best play ${valueText(position)}.`;
  const repeats = earlier < ply ? ` The position ${earlier ? `after ply ${earlier}` : "at the start"} has come back.` : "";
  const prompt = picked.length ? " Now click where the next piece goes." : "";
  byId("status").className = styleOf(winner);
  byId("status").replaceChildren(
    tag("b", {}, moves.length
      ? `Ply ${ply + 1}: ${NAMES[turnOf(position)]} to move. `
      : `${endingText(position)}: ${NAMES[winner]} wins after ${plies(ply)}. `),
    `${piecesText(position)}. ${moves.length ? outlook : ""}${repeats}${prompt}`);
}

const actions = {
  restart: () => advanceTo(line.slice(0, 1)),
  undo: () => advanceTo(picked.length ? line : line.slice(0, undoPoint() + 1)),
  next: () => play(movesFrom(line.at(-1))[0]),
  finish: () => advanceTo(playedOut(line)),
};
for (const [id, act] of Object.entries(actions)) {
  byId(id).addEventListener("click", () => byId(id).getAttribute("aria-disabled") === "true" || act());
}
document.addEventListener("keydown", (event) => {
  const button = document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}"]`);
  if (!button || event.altKey || event.ctrlKey || event.metaKey || event.target.closest("#sides, #starts")) return;
  event.preventDefault();
  button.click();
});
byId("sides").addEventListener("change", (event) => {
  side = Number(event.target.value);
  advanceTo(line);
});

document.title = `chase: ${data.title}`;
byId("title").textContent = data.title;
side = Number(document.querySelector("#sides :checked").value);
drawBoard(pick);
drawStarts(begin);
begin(data.line[0]);
