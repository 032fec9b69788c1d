// The grid of starts. One cell at a time is in the tab order, and arrow keys move between cells.
const startCells = new Map();

function drawStarts(onChoose) {
  const [bobs, alices] = data.starts, table = byId("starts");
  const heading = (scope, player, place) => tag("th", { scope }, data.places[player][place].name);
  const cell = (position) => {
    if (!exists(position)) return tag("td", {});
    const winner = data.winner[position], text = `${piecesText(position)}: ${valueText(position)}`;
    const element = tag("td", { class: styleOf(winner), "aria-label": text, title: text }, "BA"[winner] ?? "=");
    element.dataset.position = position;
    startCells.set(position, element);
    return element;
  };
  table.classList.toggle("large", bobs.length > 30);
  table.append(
    tag("tr", {}, tag("th", {}), ...bobs.map((bob) => heading("col", BOB, bob))),
    ...alices.map((alice) =>
      tag("tr", {}, heading("row", ALICE, alice), ...bobs.map((bob) => cell(positionAt(bob, alice))))));

  const choose = (element) => {
    if (!element.dataset.position) return;
    onChoose(Number(element.dataset.position));
    element.focus();
  };
  table.addEventListener("click", (event) => choose(event.target));
  table.addEventListener("keydown", (event) => {
    const step = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
    if (!step && event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    if (!step) return choose(event.target);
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
  byId("starts").querySelector("[aria-selected]")?.removeAttribute("aria-selected");
  tabTo(startCells.get(position)).setAttribute("aria-selected", "true");
}
