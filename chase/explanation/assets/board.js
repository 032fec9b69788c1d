// Draws the board, the pieces, and the moves on offer.
const RADIUS = 22, MARGIN = 60, LONGEST_NAME = 14;
const SPACING = data.vertices.length > 30 ? 66 : data.vertices.length > 6 ? 130 : 190;
const points = data.points.map(([x, y]) => [x * SPACING, y * SPACING]);
const vertexShapes = [];

// An edge that would cross a third vertex bends around it, or it would read as two edges.
function controlPoint(from, to) {
  const [[x1, y1], [x2, y2]] = [points[from], points[to]];
  const length = Math.hypot(x2 - x1, y2 - y1), [dx, dy] = [(x2 - x1) / length, (y2 - y1) / length];
  const along = ([x, y]) => (x - x1) * dx + (y - y1) * dy, aside = ([x, y]) => (y - y1) * dx - (x - x1) * dy;
  const inTheWay = points.find((at) => along(at) > 1 && along(at) < length - 1 && Math.abs(aside(at)) < RADIUS + 4);
  const bend = inTheWay ? (aside(inTheWay) > 0 ? -3.5 : 3.5) * RADIUS : 0;
  return [(x1 + x2) / 2 - dy * bend, (y1 + y2) / 2 + dx * bend];
}

function arrow(from, to, hasHead = true) {
  const [x, y] = points[to];
  if (from === to) return shape("circle", { class: "shaft", cx: x, cy: y - RADIUS - 5, r: 12 });
  const [cx, cy] = controlPoint(from, to);
  const length = Math.hypot(x - cx, y - cy), [dx, dy] = [(x - cx) / length, (y - cy) / length];
  const at = (back, aside = 0) => `${x - dx * (RADIUS + back) - dy * aside},${y - dy * (RADIUS + back) + dx * aside}`;
  return shape("g", {},
    shape("path", { class: "shaft", d: `M${points[from]}Q${cx},${cy} ${at(hasHead ? 12 : 0)}` }),
    hasHead ? shape("path", { class: "head", d: `M${at(2)}L${at(16, 6)}L${at(16, -6)}Z` }) : "");
}

function drawBoard(onPick) {
  const [[left, width], [top, height]] = [0, 1].map((axis) => {
    const values = points.map((point) => point[axis]), least = Math.min(...values);
    const span = Math.max(...values) - least, room = Math.max(span + 2 * MARGIN, 400);
    return [least - (room - span) / 2, room];
  });
  byId("board").setAttribute("viewBox", `${left} ${top} ${width} ${height}`);
  byId("board").style.setProperty("--readable", `${width * 0.7}px`);
  byId("zoom").parentNode.hidden = Math.max(width, height) < 700;
  byId("zoom").addEventListener("change", () => {
    byId("frame").classList.toggle("zoomed", byId("zoom").checked);
    followPiece();
  });

  const known = new Set(data.edges.map(String));
  const isUndirected = data.edges.length > 0 && data.edges.every(([from, to]) => known.has(`${to},${from}`));
  byId("edges").append(...data.edges.map(([from, to]) => (isUndirected && from > to ? "" : arrow(from, to, !isUndirected))));
  data.vertices.forEach((name, vertex) => {
    const letters = [...name];
    const short = letters.length > LONGEST_NAME ? letters.slice(0, LONGEST_NAME - 1).join("") + "…" : name;
    const group = shape("g", { transform: `translate(${points[vertex]})` },
      shape("title", {}, name),
      data.waysOut.includes(vertex) ? shape("circle", { class: "outer", r: RADIUS + 5 }) : "",
      shape("circle", { class: "disc", r: RADIUS }),
      shape("text", { "font-size": letters.length > 3 ? 13 : 20 }, short),
      shape("text", { class: "worth", y: RADIUS + 14 }));
    group.addEventListener("click", () => onPick(vertex));
    vertexShapes.push(byId("vertices").appendChild(group));
  });

  byId("ways-out").hidden = data.waysOut.length === 0;
  byId("alices-piece").hidden = sharesToken;
  if (sharesToken) byId("bobs-piece").textContent = "the shared token";
  if (isUndirected) byId("board-note").textContent = "Every edge goes both ways.";
  if (data.hiddenEdges) {
    byId("board-note").textContent = `The ${data.hiddenEdges.toLocaleString("en")} edges are left out; arrows show the legal moves.`;
  }
}

// `offers` maps each vertex that can be clicked to the best move that uses it.
function showPosition(position, offers, picked) {
  vertexShapes.forEach((group, vertex) => {
    const move = offers.get(vertex), winner = data.winner[move];
    const state = move === undefined ? "" : ` target ${styleOf(winner)}`;
    group.setAttribute("class", `vertex${state}${picked.includes(vertex) ? " picked" : ""}`);
    group.lastChild.textContent =
      move === undefined ? "" : winner === NOBODY ? "draw" : `${NAMES[winner][0]} in ${data.plies[move] + 1}`;
  });

  const { on } = placeOf(position, pieceToMove(position));
  const targets = on.length === 1 ? [...offers.keys()].filter((vertex) => vertex !== on[0]) : [];
  byId("hints").setAttribute("class", styleOf(turnOf(position)) + (targets.length > 12 ? " many" : ""));
  byId("hints").replaceChildren(...targets.map((vertex) => arrow(on[0], vertex)));

  byId("pieces").replaceChildren(...[BOB, ALICE].flatMap((player) =>
    placeOf(position, player).on.map((vertex, index, team) => {
      const [x, y] = points[vertex], stacked = index - team.indexOf(vertex);
      const offset = player === BOB ? -RADIUS : RADIUS + 16 * stacked;
      const role = player === pieceToMove(position) ? " to-move" : "";
      return shape("g", { class: `piece ${styleOf(player)}${role}`, transform: `translate(${x + offset},${y - RADIUS})` },
        player === BOB ? shape("circle", { r: 15 }) : shape("rect", { x: -14, y: -14, width: 28, height: 28, rx: 4 }),
        shape("text", {}, NAMES[player][0]));
    })));
  followPiece();
}

function followPiece() {
  const frame = byId("frame"), piece = document.querySelector(".to-move")?.getBoundingClientRect();
  const view = frame.getBoundingClientRect();
  if (piece) frame.scrollBy(piece.x - view.x - view.width / 2, piece.y - view.y - view.height / 2);
}
