// Fits the board into its frame, and keeps the play in view when the board is zoomed in.
// These are sizes of a vertex's name on the screen, in pixels.
const READABLE_TEXT = 12; // If the whole board makes names smaller than this, the user can zoom in.
const LEGIBLE_TEXT = 7; // If it makes them smaller than this, the page opens zoomed in.
const ZOOMED_TEXT = 16;
let hasChosenZoom = false;

// Fits the board now, and again whenever the window or the checkbox changes.
function setUpFrame() {
  byId("whole").addEventListener("change", () => {
    hasChosenZoom = true;
    fitBoard();
  });
  byId("frame").addEventListener("scroll", showSigns);
  new ResizeObserver(fitBoard).observe(byId("stage"));
  fitBoard();
}

// Shows the whole board, or zooms in on the play if the whole board would be too small to read.
function fitBoard() {
  const board = byId("board");
  const frame = byId("frame");
  const { width, height } = board.viewBox.baseVal;
  const textSize = FONT_SIZE * Math.min(frame.offsetWidth / width, frame.offsetHeight / height);
  const canZoom = textSize < READABLE_TEXT;
  if (!hasChosenZoom) byId("whole").checked = textSize >= LEGIBLE_TEXT;
  byId("whole").parentNode.hidden = !canZoom;
  const isZoomed = canZoom && !byId("whole").checked;
  board.style.minWidth = isZoomed ? `${(width * ZOOMED_TEXT) / FONT_SIZE}px` : "";
  board.style.minHeight = isZoomed ? `${(height * ZOOMED_TEXT) / FONT_SIZE}px` : "";
  scrollToPieces();
}

// Returns the rectangle on the screen that holds the top left corners of the matching elements, or null.
function boundsOf(selector) {
  const boxes = [...document.querySelectorAll(selector)].map((element) => element.getBoundingClientRect());
  if (boxes.length === 0) return null;
  const xs = boxes.map((box) => box.x);
  const ys = boxes.map((box) => box.y);
  const left = Math.min(...xs);
  const top = Math.min(...ys);
  return new DOMRect(left, top, Math.max(...xs) - left, Math.max(...ys) - top);
}

// Centres the frame on as much as fits: all pieces and targets, or else ever fewer of the pieces.
function scrollToPieces() {
  const view = byId("frame").getBoundingClientRect();
  const margin = 5 * RADIUS;
  for (const selector of [".piece, .target", ".piece", ".followed", ".to-move", ".piece.bob"]) {
    const bounds = boundsOf(selector);
    if (bounds && bounds.width < view.width - margin && bounds.height < view.height - margin) {
      byId("frame").scrollBy(
        bounds.x - view.x + (bounds.width + RADIUS - view.width) / 2,
        bounds.y - view.y + (bounds.height + RADIUS - view.height) / 2,
      );
      break;
    }
  }
  showSigns();
}

// Puts a sign at the frame's edge for each player whose pieces are all out of view.
function showSigns() {
  const view = byId("frame").getBoundingClientRect();
  const signs = [];
  for (const player of PLAYERS) {
    const pieces = [...document.querySelectorAll(`.piece[data-player="${player}"]`)];
    const offsets = pieces.map((piece) => offsetInView(piece, view));
    if (pieces.length > 0 && offsets.every(([x, y]) => Math.abs(x) > 1 || Math.abs(y) > 1)) {
      signs.push(signElement(player, pieces[0].dataset.vertex, offsets[0]));
    }
  }
  byId("signs").replaceChildren(...signs);
}

// Returns where an element's centre lies, on a scale on which the view runs from -1 to 1 along each axis.
function offsetInView(element, view) {
  const box = element.getBoundingClientRect();
  return [(2 * (box.x - view.x) + box.width) / view.width - 1, (2 * (box.y - view.y) + box.height) / view.height - 1];
}

// Creates a sign at the frame's edge that points to a piece with this offset from offsetInView.
function signElement(player, vertex, [x, y]) {
  const scale = Math.max(Math.abs(x), Math.abs(y));
  const left = 50 + (50 * x) / scale;
  const top = 50 + (50 * y) / scale;
  const eighthsOfATurn = Math.round(Math.atan2(y, x) / (Math.PI / 4)); // clockwise, from -4 to 4
  const arrow = "→↘↓↙←↖↑↗"[(eighthsOfATurn + 8) % 8];
  const name = sharesToken ? "The token" : capitalize(NAMES[player]);
  const style = `left: ${left}%; top: ${top}%; translate: ${-left}% ${-top}%`;
  return htmlElement("span", { class: `sign ${playerClass(player)}`, style }, `${arrow} ${name} on ${data.labels[vertex]}`);
}
