// Draws the board once, and then updates its pieces, marks and arrows after each change.
const MARGIN = RADIUS + 26;
const MIN_BOARD_SIZE = 360;
const MAX_BOLD_HINTS = 12; // More arrows than this are drawn faintly.
const MARK_COLOURS = 4; // The classes mark-0 to mark-3 in page.css.
const vertexElements = [];
const edgeElements = new Map(); // by "from,to"

const edgeKeys = new Set(data.edges.map(String));
const isUndirected = data.edges.length > 0 && data.edges.every(([from, to]) => edgeKeys.has(`${to},${from}`));
// The labels of marked/2 that have a colour, as indices of annotations.texts. Any others are shown only as text.
const allMarks = isByMoves ? annotations.marks.flat().map(([, mark]) => mark) : [];
const colouredMarks = distinct(allMarks).slice(0, MARK_COLOURS);

// Draws the parts of the board that never move. A click calls onClick(vertex, owner of the piece, event).
function drawBoard(onClick) {
  for (const [from, to] of data.edges) {
    if (isUndirected && from > to) continue;
    const element = arrowElement(from, to, !isUndirected);
    edgeElements.set(`${from},${to}`, element);
    byId("edges").append(element);
  }
  const walls = data.walls.map(([x, y]) => [x * SPACING, y * SPACING]);
  for (const [x, y] of walls) {
    byId("walls").append(svgElement("rect", { x: x - RADIUS, y: y - RADIUS, width: 2 * RADIUS, height: 2 * RADIUS }));
  }
  for (const vertex of data.vertices.keys()) vertexElements.push(vertexElement(vertex));
  byId("vertices").append(...vertexElements);
  if (colouredMarks.length > 0) {
    // The text of a mark would cover an arrowhead, so the hints go on top. A gap hides each shaft inside its vertex.
    byId("vertices").after(byId("hints"));
    byId("hints").style.strokeDasharray = `0 ${RADIUS} 100000`;
  }

  const edgeMiddles = data.edges
    .filter(([from, to]) => from !== to)
    .map(([from, to]) => pointOnCurve(points[from], controlPoint(from, to), points[to], 0.5));
  const drawn = [...points, ...walls, ...edgeMiddles];
  const [left, width] = rangeWithMargin(drawn.map(([x]) => x));
  const [top, height] = rangeWithMargin(drawn.map(([, y]) => y));
  byId("board").setAttribute("viewBox", `${left} ${top} ${width} ${height}`);

  byId("board").addEventListener("click", (event) => {
    const clicked = event.target.closest("[data-vertex]");
    if (clicked) onClick(Number(clicked.dataset.vertex), Number(clicked.dataset.player ?? NOBODY), event);
  });
}

// Returns [start, length] of a range that holds these coordinates with a margin on both sides.
function rangeWithMargin(coordinates) {
  const least = Math.min(...coordinates);
  const span = Math.max(...coordinates) - least;
  const length = Math.max(span + 2 * MARGIN, MIN_BOARD_SIZE);
  return [least - (length - span) / 2, length];
}

// Creates a vertex, with empty texts for its marks and for the value of a move to it.
function vertexElement(vertex) {
  const group = svgElement("g", { transform: `translate(${points[vertex]})`, "data-vertex": vertex });
  group.append(svgElement("title", {}, data.vertices[vertex]));
  if (data.waysOut.includes(vertex)) group.append(svgElement("circle", { class: "outer", r: RADIUS + 5 }));
  group.append(
    svgElement("circle", { class: "disc", r: RADIUS }),
    svgElement("text", { class: "name", y: 3, "font-size": FONT_SIZE }, data.labels[vertex]),
    svgElement("text", { class: "marks", y: RADIUS + 12, "font-size": 15 }),
    svgElement("text", { class: "worth", y: 22, "font-size": 13 }),
  );
  return group;
}

// Shows each vertex's marks, and rings the clickable ones with the value of their best option.
function showVertices(clickable) {
  const marks = annotations?.marks[currentState().position] ?? [];
  for (const [vertex, element] of vertexElements.entries()) {
    const option = clickable.get(vertex);
    const marksHere = marks.filter(([marked]) => marked === vertex).map(([, mark]) => mark);
    const colour = colouredMarks.findIndex((mark) => marksHere.includes(mark));
    const classes = ["vertex"];
    if (option) classes.push("target", playerClass(shownWinner(option.state.position)));
    if (option && progress.selectedPiece !== undefined) classes.push("lit");
    if (colour >= 0) classes.push("marked", `mark-${colour}`);
    element.setAttribute("class", classes.join(" "));
    element.querySelector(".marks").textContent = textsOf(marksHere).join(", ");
    element.querySelector(".worth").textContent = option ? shortValueText(option.state.position, option.plies) : "";
  }
}

// Dashes the edges that a player's memory has removed.
function showRemovedEdges() {
  const { position, isPlacing } = currentState();
  const removed = isPlacing ? [] : PLAYERS.flatMap((player) => placeOf(position, player).removedEdges);
  const keys = new Set(removed.map(String));
  for (const [key, element] of edgeElements) element.classList.toggle("gone", keys.has(key));
}

// Draws arrows for the steps that the player to move can take.
function showHints(steps) {
  const hints = byId("hints");
  hints.setAttribute("class", playerClass(currentState().chooser));
  if (progress.selectedPiece !== undefined) {
    hints.classList.add("lit");
  } else if (steps.length > MAX_BOLD_HINTS) {
    hints.classList.add("many");
  }
  hints.replaceChildren(...steps.map(([source, target]) => arrowElement(source, target)));
}

// Draws steps that have been played: as thick arrows for the loop of a draw, or else as a band.
// The band has no arrowheads and a colour of its own, so that it cannot be taken for a hint.
function showTrails(steps, isLoop) {
  byId("trails").setAttribute("class", isLoop ? "loop" : "run");
  byId("trails").replaceChildren(
    ...steps.map(([player, source, target]) => svgElement("g", { class: playerClass(player) }, arrowElement(source, target, isLoop))),
  );
}

// Draws the pieces. The one on `activeVertex` gets a ring, and the view will follow those of `followedPlayer`.
function showPieces(activeVertex, followedPlayer) {
  const { chooser, position } = currentState();
  const pieces = shownPieces();
  const elements = [];
  for (const player of PLAYERS) {
    for (const vertex of new Set(pieces[player])) {
      const element = pieceElement(player, vertex, pieces);
      element.classList.toggle("to-move", vertex === activeVertex && player === pieceToMove(position));
      element.classList.toggle("followed", player === followedPlayer);
      elements.push(element);
    }
  }
  // In a game by moves, the old pieces stay until the move is whole, so a pick is drawn as an outline.
  if (isByMoves) {
    for (const vertex of new Set(pickedVertices())) {
      const element = pieceElement(chooser, vertex, pieces);
      element.classList.add("picked");
      elements.push(element);
    }
  }
  byId("pieces").replaceChildren(...elements);
}

// Creates a player's piece, which shows a count if several share the vertex. `pieces` is from shownPieces.
function pieceElement(player, vertex, pieces) {
  const [x, y] = points[vertex];
  let offset = [0, -23];
  if (pieces[opponentOf(player)].includes(vertex)) offset = [player === BOB ? -13 : 13, -20];
  const count = pieces[player].filter((each) => each === vertex).length;
  const text = sharesToken ? "" : data.letters[player] + (count > 1 ? count : "");
  const body = player === BOB ? svgElement("circle", { r: 14 }) : svgElement("rect", { x: -13, y: -12, width: 26, height: 24, rx: 5 });
  const attributes = {
    class: `piece ${sharesToken ? "token" : playerClass(player)}`,
    transform: `translate(${x + offset[0]},${y + offset[1]})`,
    "data-vertex": vertex,
    "data-player": player,
  };
  return svgElement("g", attributes, body, svgElement("text", {}, text));
}
