// Draws the board, the pieces, and the moves on offer.
const MARGIN = RADIUS + 26;
const vertexShapes = [], edgeShapes = new Map();
let boardSize;

function drawBoard(onClick) {
  const known = new Set(data.edges.map(String));
  const isUndirected = data.edges.length > 0 && data.edges.every(([from, to]) => known.has(`${to},${from}`));
  for (const [from, to] of data.edges.filter(([from, to]) => !isUndirected || from <= to)) {
    edgeShapes.set(`${from},${to}`, byId("edges").appendChild(arrow(from, to, !isUndirected)));
  }
  const walls = data.walls.map((wall) => wall.map((coordinate) => coordinate * SPACING));
  byId("walls").append(...walls.map(([x, y]) => shape("rect", { x: x - RADIUS, y: y - RADIUS, width: 2 * RADIUS, height: 2 * RADIUS })));
  data.vertices.forEach((name, vertex) => {
    const group = shape("g", { transform: `translate(${points[vertex]})`, "data-vertex": vertex },
      shape("title", {}, name),
      data.waysOut.includes(vertex) ? shape("circle", { class: "outer", r: RADIUS + 5 }) : "",
      shape("circle", { class: "disc", r: RADIUS }),
      shape("text", { class: "name", y: 3, "font-size": FONT }, data.labels[vertex]),
      shape("text", { class: "marks", y: RADIUS + 12, "font-size": 15 }),
      shape("text", { class: "worth", y: 22, "font-size": 13 }));
    vertexShapes.push(byId("vertices").appendChild(group));
  });
  byId("board").addEventListener("click", (event) => {
    const { vertex, player } = event.target.closest("[data-vertex]")?.dataset ?? {};
    if (vertex !== undefined) onClick(Number(vertex), Number(player), event.detail > 1);
  });

  const bends = data.edges.filter(([from, to]) => from !== to)
    .map(([from, to]) => curveAt(points[from], controlPoint(from, to), points[to], 0.5));
  const [[left, width], [top, height]] = [0, 1].map((axis) => {
    const values = [...points, ...walls, ...bends].map((point) => point[axis]), least = Math.min(...values);
    const span = Math.max(...values) - least, room = Math.max(span + 2 * MARGIN, 360);
    return [least - (room - span) / 2, room];
  });
  boardSize = [width, height];
  byId("board").setAttribute("viewBox", `${left} ${top} ${width} ${height}`);
  byId("whole").addEventListener("change", () => ((hasChosenZoom = true), fitBoard()));
  byId("frame").addEventListener("scroll", pointAtPieces);
  new ResizeObserver(fitBoard).observe(byId("stage"));
  fitBoard();

  byId("ways-out").hidden = data.waysOut.length === 0;
  byId("walls-note").hidden = walls.length === 0;
  byId("gone-note").hidden = data.places.flat().every((place) => place.gone.length === 0);
  if (isUndirected) byId("board-note").textContent = "Every edge goes both ways.";
  if (data.hiddenEdges) {
    byId("board-note").textContent = `The ${data.hiddenEdges.toLocaleString("en")} edges are left out; arrows show the legal moves.`;
  }
}

// `offers` maps each vertex that can be clicked to the best option that uses it.
function showBoard({ standing, mover, source, offers, isLit, hints, trails, gone, marks, followed }) {
  const goneEdges = new Set(gone.map(String));
  for (const [edge, element] of edgeShapes) element.classList.toggle("gone", goneEdges.has(edge));
  vertexShapes.forEach((group, vertex) => {
    const offer = offers.get(vertex), own = spelt(marks.filter(([at]) => at === vertex).map(([, mark]) => mark));
    group.setAttribute("class", offer ? `vertex target ${styleOf(victorOf(offer.position))}${isLit ? " lit" : ""}` : "vertex");
    group.classList.toggle("marked", own.length > 0);
    group.querySelector(".marks").textContent = own.join(", ");
    group.lastChild.textContent = offer ? shortValueText(offer.position, offer.plies) : "";
  });

  byId("hints").setAttribute("class", styleOf(mover) + (isLit ? " lit" : hints.length > 12 ? " many" : ""));
  byId("hints").replaceChildren(...hints.map((step) => arrow(...step)));
  byId("trails").replaceChildren(...trails.map(([player, from, to]) => shape("g", { class: styleOf(player) }, arrow(from, to))));
  byId("pieces").replaceChildren(...[BOB, ALICE].flatMap((player) => [...new Set(standing[player])].map((vertex) => {
    const isActive = vertex === source && (sharesToken || player === mover);
    const element = piece(player, vertex, standing, isActive);
    element.classList.toggle("followed", player === followed);
    return element;
  })));
  followPieces();
}

function piece(player, vertex, standing, isActive) {
  const [x, y] = points[vertex], count = standing[player].filter((at) => at === vertex).length;
  const [right, up] = standing[1 - player].includes(vertex) ? [player === BOB ? -13 : 13, 20] : [0, 23];
  return shape("g", {
    class: `piece ${sharesToken ? "token" : styleOf(player)}${isActive ? " to-move" : ""}`,
    transform: `translate(${x + right},${y - up})`, "data-vertex": vertex, "data-player": player,
  },
  player === BOB ? shape("circle", { r: 14 }) : shape("rect", { x: -13, y: -12, width: 26, height: 24, rx: 5 }),
  shape("text", {}, sharesToken ? "" : data.letters[player] + (count > 1 ? count : "")));
}
