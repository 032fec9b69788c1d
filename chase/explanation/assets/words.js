// Positions, moves and values in words.
const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const plies = (count) => `${count.toLocaleString("en")} ${count === 1 ? "ply" : "plies"}`;
const spelt = (numbers) => numbers.map((number) => details.texts[number]);
const ENDLESS = data.callsItADraw ? "draw" : `${NAMES[data.endless]} wins, as play never ends`;

function valueText(position, pliesBefore = 0) {
  const winner = data.winner[position];
  return winner === NOBODY ? ENDLESS : `${NAMES[winner]} wins in ${plies(data.plies[position] + pliesBefore)}`;
}

// What fits inside a vertex.
function shortValueText(position, pliesBefore) {
  const winner = data.winner[position], count = data.plies[position] + pliesBefore;
  if (winner === NOBODY) return data.callsItADraw ? "draw" : `${data.letters[data.endless]} wins`;
  return `${data.letters[winner]} ${count > 99 ? "wins" : `in ${count}`}`;
}

function endingText(position) {
  if (!endings.has(position)) return `${NAMES[turnOf(position)]} gets stuck`;
  const winner = data.winner[position];
  const plain = winner === ALICE ? `${NAMES[ALICE]} catches ${NAMES[BOB]}` : `${NAMES[BOB]} escapes`;
  return endings.get(position).name ?? (details ? `${NAMES[winner]} wins` : plain);
}

function endingRuleText(position) {
  const rule = data.rules[endings.get(position)?.rule];
  return rule ? ` The rule at ${rule} ends the game.` : "";
}

function piecesText(position, withMemory = true) {
  if (details) return `The facts: {${spelt(details.facts[position]).join(", ")}}`;
  const [bob, alice] = [BOB, ALICE].map((player) => placeOf(position, player));
  const where = (at) => at.name + (withMemory ? at.memory : "");
  const side = (at, player) => (at.on.length ? `${NAMES[player]} on ${where(at)}` : `${NAMES[player]} has no piece left`);
  return capital(sharesToken ? `the token is on ${where(bob)}` : `${side(bob, BOB)}, ${side(alice, ALICE)}`);
}

// What a move did to the other side's pieces, if anything.
function displacementText(before, after) {
  const other = 1 - pieceToMove(before), [then, now] = [placeOf(before, other), placeOf(after, other)];
  if (details || now.name === then.name) return "";
  return now.on.length < then.on.length ? `removing a piece of ${NAMES[other]}'s` : `moving ${NAMES[other]} to ${now.name}`;
}

// In a game by moves: what does/1 calls the move, or else the facts that came and went.
function moveName(before, after) {
  const labels = details.labels[before][data.moveLists[data.moveListOf[before]].indexOf(after - before)] ?? [];
  const only = (one, other, sign) => spelt(details.facts[one].filter((fact) => !details.facts[other].includes(fact))).map((fact) => sign + fact);
  return spelt(labels).join(" ") || [...only(after, before, "+"), ...only(before, after, "-")].join(" ") || "no change";
}

// Two sorted lists may pair the pieces of a team up wrongly, and then each piece's own step is given.
function teamStepText(before, after, player) {
  const [from, to] = [before, after].map((position) => piecesOf(position, player));
  const steps = from.on.length > 1 ? fewestSteps(from, to) : null;
  const listed = from.on.map((source, index) => [source, to.on[index]]);
  if (!steps || String(steps.toSorted()) === String(listed.toSorted())) return null;
  const moved = steps.filter(([source, target]) => source !== target);
  const text = moved.map((step) => step.map((vertex) => data.vertices[vertex]).join(" → ")).join(", ");
  return `${text}, now on ${placeOf(after, player).name}`;
}

function stepText(before, after) {
  if (details) return moveName(before, after);
  const piece = pieceToMove(before), [from, to] = [placeOf(before, piece), placeOf(after, piece)];
  const step = from.name === to.name ? `stays on ${from.name}` : teamStepText(before, after, piece) ?? `${from.name} → ${to.name}`;
  return [step + to.memory, displacementText(before, after)].filter(Boolean).join(", ");
}
