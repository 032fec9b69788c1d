// Fits the board into its frame, and keeps the play in view.
const SMALLEST_TEXT = 12, SMALLEST_UNASKED = 9, ZOOMED_TEXT = 16;
let hasChosenZoom = false;

// A board that would be too small to read is shown in part, around the play.
function fitBoard() {
  const frame = byId("frame"), [width, height] = boardSize;
  const text = FONT * Math.min(frame.offsetWidth / width, frame.offsetHeight / height), isLarge = text < SMALLEST_TEXT;
  if (!hasChosenZoom) byId("whole").checked = text >= SMALLEST_UNASKED;
  const sizeOf = (length) => (isLarge && !byId("whole").checked ? `${(length * ZOOMED_TEXT) / FONT}px` : "");
  byId("whole").parentNode.hidden = !isLarge;
  Object.assign(byId("board").style, { minWidth: sizeOf(width), minHeight: sizeOf(height) });
  followPieces();
}

// Every piece if they fit together, and otherwise those of the side that is followed.
function followPieces() {
  const frame = byId("frame"), view = frame.getBoundingClientRect();
  const boxes = (selector) => [...document.querySelectorAll(selector)].map((element) => element.getBoundingClientRect());
  const extent = (some, axis) => [Math.min(...some.map((box) => box[axis])), Math.max(...some.map((box) => box[axis]))];
  const fits = (some) => some.length > 0 && [["x", view.width], ["y", view.height]].every(([axis, room]) => {
    const [least, most] = extent(some, axis);
    return most - least < room - 5 * RADIUS;
  });
  const followed = [".piece, .target", ".piece", ".followed", ".to-move", ".piece.bob"].map(boxes).find(fits);
  if (!followed) return pointAtPieces();
  const [x, y] = ["x", "y"].map((axis) => extent(followed, axis)).map(([least, most]) => (least + most + RADIUS) / 2);
  frame.scrollBy(x - view.x - view.width / 2, y - view.y - view.height / 2);
  pointAtPieces();
}

// A sign at the frame's edge for each side that is out of view.
function pointAtPieces() {
  const view = byId("frame").getBoundingClientRect();
  byId("signs").replaceChildren(...[BOB, ALICE].flatMap((player) => {
    const pieces = [...document.querySelectorAll(`.piece[data-player="${player}"]`)];
    const offsets = pieces.map((element) => {
      const box = element.getBoundingClientRect();
      return [(2 * (box.x - view.x) + box.width) / view.width - 1, (2 * (box.y - view.y) + box.height) / view.height - 1];
    });
    const beyond = offsets.map((offset) => Math.max(...offset.map(Math.abs)));
    if (pieces.length === 0 || Math.min(...beyond) <= 1) return [];
    const [x, y] = offsets[0].map((offset) => 50 + (50 * offset) / beyond[0]);
    const heading = "→↘↓↙←↖↑↗".at(Math.round(Math.atan2(y - 50, x - 50) / (Math.PI / 4)));
    const sign = tag("span", { class: `sign ${styleOf(player)}`, style: `left: ${x}%; top: ${y}%; translate: ${-x}% ${-y}%` },
      `${heading} ${sharesToken ? "The token" : capital(NAMES[player])} on ${data.labels[pieces[0].dataset.vertex]}`);
    return [sign];
  }));
}
