// The sizes on the board and the shapes of its arrows, in SVG units. A point is [x, y].
// Names, pieces and values all fit inside a vertex, so that nothing covers an arrowhead.
const longestLabel = Math.max(...data.labels.map((label) => [...label].length));
const FONT_SIZE = longestLabel > 3 ? 16 : 22;
const RADIUS = Math.max(40, longestLabel * 5 + 4);
const SPACING = 2 * RADIUS + (data.vertices.length > 6 ? 44 : 100);
// How far a curve's control point may lie to the side of the straight line, in radii. The least comes first.
const BENDS = [0, ...[2, 3.5, 5, 7, 10, 14, 20].flatMap((bend) => [bend, -bend])];
const points = data.points.map(([x, y]) => [x * SPACING, y * SPACING]);
const controlPointCache = new Map();

// Returns the distance between two points.
function distance([x1, y1], [x2, y2]) {
  return Math.hypot(x2 - x1, y2 - y1);
}

// Returns the point at parameter t, from 0 to 1, of a quadratic Bézier curve.
function pointOnCurve(start, control, end, t) {
  return [0, 1].map((axis) => (1 - t) ** 2 * start[axis] + 2 * t * (1 - t) * control[axis] + t ** 2 * end[axis]);
}

// Returns how close a curve comes to any of the obstacles. It stops early once that is at most `toBeat`.
function clearance(start, control, end, obstacles, toBeat) {
  const samples = Math.ceil((3 * distance(start, end)) / RADIUS);
  let least = Infinity;
  for (let sample = 1; sample < samples && least > toBeat; sample++) {
    const point = pointOnCurve(start, control, end, sample / samples);
    for (const obstacle of obstacles) least = Math.min(least, distance(point, obstacle));
  }
  return least;
}

// Returns the control point of the curve between two vertices. An edge that passed under a third vertex would
// look like two edges, so the curve takes the least bend that clears them all.
function controlPoint(from, to) {
  const key = String([from, to].sort());
  if (controlPointCache.has(key)) return controlPointCache.get(key);
  const start = points[from];
  const end = points[to];
  const obstacles = points.filter((_, vertex) => vertex !== from && vertex !== to);
  let best = { gap: -1 };
  for (const bend of BENDS) {
    const sideways = (bend * RADIUS) / distance(start, end);
    const control = [
      (start[0] + end[0]) / 2 - (end[1] - start[1]) * sideways,
      (start[1] + end[1]) / 2 + (end[0] - start[0]) * sideways,
    ];
    const gap = clearance(start, control, end, obstacles, best.gap);
    if (gap > best.gap) best = { gap, control };
    if (gap > RADIUS + 8) break;
  }
  controlPointCache.set(key, best.control);
  return best.control;
}

// Creates the arrow from one vertex to another, or a loop if they are the same.
function arrowElement(from, to, hasHead = true) {
  const [x, y] = points[to];
  if (from === to) return svgElement("circle", { class: "shaft", cx: x, cy: y - RADIUS - 5, r: 14 });
  // On a board with a fixed shape, a move that follows no edge is a jump, and goes straight.
  const isJump = data.hasShape && !successors[from].includes(to);
  const control = isJump ? pointOnCurve(points[from], points[from], points[to], 0.7) : controlPoint(from, to);
  const rim = RADIUS + (data.waysOut.includes(to) ? 6 : 3);
  const dx = (x - control[0]) / distance(points[to], control);
  const dy = (y - control[1]) / distance(points[to], control);

  // Returns the coordinates of a point that lies behind the arrow's tip, and to one side of it.
  function fromTip(back, sideways = 0) {
    return `${x - dx * (rim + back) - dy * sideways},${y - dy * (rim + back) + dx * sideways}`;
  }
  const shaft = svgElement("path", { class: "shaft", d: `M${points[from]}Q${control} ${fromTip(hasHead ? 14 : -6)}` });
  if (!hasHead) return svgElement("g", {}, shaft);
  const head = svgElement("path", { class: "head", d: `M${fromTip(0)}L${fromTip(18, 8)}L${fromTip(18, -8)}Z` });
  return svgElement("g", {}, shaft, head);
}
