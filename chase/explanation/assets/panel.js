// The words around the board: the heading, the status, the moves on offer and those played.
const RECENT_MOVES = 50;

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
    `${played === undefined ? capital(picking) : piecesText(start, false)}, and ${NAMES[data.first]} moves first. A ply is one move by one player.`;
  markStart(start);
}

function showStatus(line, loop, options, refusal) {
  const { chooser, position, isPlacing } = states.at(-1), ply = line.length - 1;
  // Halfway through a team's move, the pieces that have gone may have spoilt it.
  const [ahead, pliesBefore] = picks.length ? [options[0].position, options[0].plies] : [position, 0];
  const winner = victorOf(ahead), cops = options[0]?.on.length, from = source() === undefined ? "" : `, on ${data.vertices[source()]},`;
  const outlook = winner === NOBODY ? "With best play it is a draw." : `With best play ${valueText(ahead, pliesBefore)}.`;
  const prompt = cops > 1 ? `Click where cop ${picks.length + 1} of ${cops}${from} ${isPlacing ? "starts" : "goes"}. `
    : isPlacing ? "Click a vertex. " : chosen === undefined ? "" : "Its moves are lit: click one. ";
  let [lead, rest] = [`Ply ${ply + 1}: ${NAMES[chooser]} to move.`, `${prompt}${piecesText(position)}. ${outlook}`];
  if (isPlacing) {
    [lead, rest] = [`${NAMES[chooser]} picks a start.`, prompt + outlook];
  } else if (loop >= 0) {
    lead = `${data.callsItADraw ? "A draw" : `${NAMES[winner]} wins`}: plies ${loop + 1} to ${ply} repeat for ever.`;
    rest = `${piecesText(position)}. The position ${loop ? `after ply ${loop}` : "at the start"} has come back; thick arrows show the loop.`;
  } else if (options.length === 0) {
    const wins = `${NAMES[winner]} wins`, how = endingText(position) === wins ? "" : `${endingText(position)}: `;
    [lead, rest] = [`${how}${wins} after ${plies(ply)}.`, `${piecesText(position)}.${endingRuleText(position)}`];
  }
  for (const at of [ply - 1, ply].filter((at) => at > 0 && (at === ply || side !== NOBODY)).reverse()) {
    const [before, after] = line.slice(at - 1);
    if (displacementText(before, after)) rest = `${capital(NAMES[turnOf(before)])} ${stepText(before, after)}. ${rest}`;
  }
  byId("status").className = styleOf(winner) + (options.length ? "" : " ended");
  byId("status").replaceChildren(tag("b", {}, `${capital(lead)} `), refusal + rest);
}

function showOptions(options) {
  const { chooser, isPlacing } = states.at(-1), hadFocus = byId("moves").contains(document.activeElement);
  byId("moves-heading").textContent = options.length ? `${capital(NAMES[chooser])}'s ${isPlacing ? "starts" : "moves"}, best first` : "";
  byId("moves").replaceChildren(...options.map(({ text, position, plies: before, state }) => {
    const button = tag("button", { type: "button" },
      tag("span", {}, text), " ", tag("span", { class: styleOf(victorOf(position)) }, valueText(position, before)));
    button.addEventListener("click", () => advanceTo([...states, state]));
    return tag("li", {}, button);
  }));
  if (hadFocus) (byId("moves").querySelector("button") ?? byId("status")).focus({ preventScroll: true });
}

function showVetoes(vetoes) {
  byId("vetoes-heading").hidden = vetoes.length === 0;
  byId("vetoes").replaceChildren(...vetoes.map(({ move, rule }) => tag("li", {}, `${move}, by ${rule}`)));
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
  byId("draw-key").hidden = !data.callsItADraw;
  for (const element of document.querySelectorAll(sharesToken ? ".two-pieces" : ".one-token")) element.remove();
}
