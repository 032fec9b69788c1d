// The grid of all starts, with a column for each of Bob's and a row for each of Alice's.
// Only one cell at a time is in the tab order, and the arrow keys move between cells.
const [bobsStarts, alicesStarts] = data.starts;
const MAX_HEADING_LENGTH = 24;
const GRID_MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }; // [rows, columns]

// Returns the opening that a cell stands for.
function openingOfCell(cell) {
  return openingAt(bobsStarts[cell.cellIndex - 1], alicesStarts[cell.parentNode.rowIndex - 1]);
}

// Returns whether an element is a cell for a legal start.
function isStartCell(element) {
  return element.matches("td[role]");
}

// Returns the heading of a row or column. With a shared token, Alice's only row has none.
function startName(player, place) {
  return sharesToken && player === ALICE ? "" : data.places[player][place].name;
}

// Returns a CSS width that fits the headings of a player's starts.
function headingWidth(player) {
  const longest = Math.max(...data.starts[player].map((place) => startName(player, place).length));
  return `${Math.min(MAX_HEADING_LENGTH, longest) + 1.5}ch`;
}

// Draws the grid, or hides it if there is only one start. Choosing a cell calls onChoose(opening).
function drawStarts(onChoose) {
  const table = byId("starts");
  byId("all-starts").hidden = bobsStarts.length * alicesStarts.length === 1;
  table.style.cssText = `--across: ${headingWidth(BOB)}; --down: ${headingWidth(ALICE)}; --columns: ${bobsStarts.length}`;

  // There may be 40,000 cells, so they are cloned, and each gets its description only when it is pointed at.
  const cellByWinner = new Map();
  for (const winner of [NOBODY, BOB, ALICE]) {
    cellByWinner.set(winner, htmlElement("td", { role: "gridcell", class: playerClass(winner) }, data.letters[winner] ?? "="));
  }
  const heading = (role, name) => htmlElement("th", { role, title: name }, name);
  const columnHeadings = bobsStarts.map((bob) => heading("columnheader", startName(BOB, bob)));
  table.append(htmlElement("tr", { role: "row" }, heading("rowheader", ""), ...columnHeadings));
  for (const alice of alicesStarts) {
    const row = htmlElement("tr", { role: "row" }, heading("rowheader", startName(ALICE, alice)));
    for (const bob of bobsStarts) {
      const opening = openingAt(bob, alice);
      row.append(opening === undefined ? htmlElement("td", {}) : cellByWinner.get(shownWinner(opening)).cloneNode(true));
    }
    table.append(row);
  }

  table.addEventListener("mouseover", describeCell);
  table.addEventListener("focusin", describeCell);
  table.addEventListener("keydown", onGridKey);
  table.addEventListener("click", ({ target }) => {
    if (isStartCell(target)) onChoose(openingOfCell(target));
  });
}

// Gives the event's cell a tooltip, and a label for screen readers.
function describeCell({ target }) {
  if (!isStartCell(target)) return;
  const opening = openingOfCell(target);
  target.title = `${piecesText(opening)}: ${valueText(opening)}`;
  target.ariaLabel = target.title;
}

// Moves the focus on an arrow key, and chooses the cell on Enter or Space.
function onGridKey(event) {
  const cell = event.target;
  if (event.key === "Enter" || event.key === " ") {
    event.preventDefault();
    cell.click();
  } else if (event.key in GRID_MOVES) {
    event.preventDefault();
    const [rows, columns] = GRID_MOVES[event.key];
    const next = byId("starts").rows[cell.parentNode.rowIndex + rows]?.cells[cell.cellIndex + columns];
    if (next?.tagName === "TD") {
      makeTabStop(next);
      next.focus();
    }
  }
}

// Makes this the grid's only cell in the tab order.
function makeTabStop(cell) {
  const previous = byId("starts").querySelector("[tabindex]");
  if (previous !== cell) previous?.removeAttribute("tabindex");
  cell.tabIndex = 0;
}

// Highlights the cell of an opening.
function highlightStart(opening) {
  const row = byId("starts").rows[alicesStarts.indexOf(placeIndexOf(opening, ALICE)) + 1];
  const cell = row.cells[bobsStarts.indexOf(placeIndexOf(opening, BOB)) + 1];
  byId("starts").querySelector("[aria-selected]")?.removeAttribute("aria-selected");
  cell.setAttribute("aria-selected", "true");
  makeTabStop(cell);
}
