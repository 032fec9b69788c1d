// The grid of starts. One cell at a time is in the tab order, and arrow keys move between cells.
const [bobStarts, aliceStarts] = data.starts;
const startIn = (cell) => positionAt(bobStarts[cell.cellIndex - 1], aliceStarts[cell.parentNode.rowIndex - 1]);

function drawStarts(onChoose) {
  const table = byId("starts"), row = (...cells) => tag("tr", { role: "row" }, ...cells);
  const nameOf = (player, place) => (sharesToken && player === ALICE ? "" : data.places[player][place].name);
  const heading = (role, name) => tag("th", { role, title: name }, name);
  // There may be 40,000 cells, so they are cloned, and each is described only when it is pointed at.
  const kinds = [NOBODY, BOB, ALICE].map((winner) => tag("td", { role: "gridcell", class: styleOf(winner) }, data.letters[winner] ?? "="));
  const cell = (position) => (isOpening(position) ? kinds[victorOf(position) + 1].cloneNode(true) : tag("td", {}));
  const widest = (player) => Math.min(24, Math.max(...data.starts[player].map((place) => nameOf(player, place).length)));
  table.style.cssText = `--across: ${widest(BOB) + 1.5}ch; --down: ${widest(ALICE) + 1.5}ch; --columns: ${bobStarts.length}`;
  table.append(
    row(heading("rowheader", ""), ...bobStarts.map((bob) => heading("columnheader", nameOf(BOB, bob)))),
    ...aliceStarts.map((alice) => row(heading("rowheader", nameOf(ALICE, alice)), ...bobStarts.map((bob) => cell(positionAt(bob, alice))))));
  byId("all-starts").hidden = bobStarts.length * aliceStarts.length === 1;

  const isStart = (element) => element.matches("td[role]");
  for (const pointing of ["mouseover", "focusin"]) {
    table.addEventListener(pointing, ({ target }) => {
      if (isStart(target)) target.ariaLabel = target.title = `${piecesText(startIn(target))}: ${valueText(startIn(target))}`;
    });
  }
  table.addEventListener("click", ({ target }) => isStart(target) && onChoose(startIn(target)));
  table.addEventListener("keydown", (event) => {
    const step = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
    if (!step && event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    if (!step) return event.target.click();
    const next = table.rows[event.target.parentNode.rowIndex + step[0]]?.cells[event.target.cellIndex + step[1]];
    if (next?.tagName === "TD") tabTo(next).focus();
  });
}

function tabTo(cell) {
  const former = byId("starts").querySelector("[tabindex]");
  if (former !== cell) former?.removeAttribute("tabindex");
  cell.tabIndex = 0;
  return cell;
}

function markStart(position) {
  const row = byId("starts").rows[aliceStarts.indexOf(indexOf(position, ALICE)) + 1];
  byId("starts").querySelector("[aria-selected]")?.removeAttribute("aria-selected");
  tabTo(row.cells[bobStarts.indexOf(indexOf(position, BOB)) + 1]).setAttribute("aria-selected", "true");
}
