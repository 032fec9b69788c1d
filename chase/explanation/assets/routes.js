// The board's geometry. Names, pieces and values all fit inside a vertex, so nothing covers an arrowhead.
const longestLabel = Math.max(...data.labels.map((label) => [...label].length));
const FONT = longestLabel > 3 ? 16 : 22;
const RADIUS = Math.max(40, longestLabel * 5 + 4);
const SPACING = 2 * RADIUS + (data.vertices.length > 6 ? 44 : 100);
const points = data.points.map(([x, y]) => [x * SPACING, y * SPACING]);
const BENDS = [0, ...[2, 3.5, 5, 7, 10, 14, 20].flatMap((bend) => [bend, -bend])];
const controlPoints = new Map();

const distance = ([x1, y1], [x2, y2]) => Math.hypot(x2 - x1, y2 - y1);
const curveAt = (start, control, end, t) =>
  [0, 1].map((axis) => (1 - t) ** 2 * start[axis] + 2 * t * (1 - t) * control[axis] + t ** 2 * end[axis]);

// An edge that passed under a third vertex would read as two edges, so it takes the least bend that clears all.
function controlPoint(from, to) {
  const key = String([from, to].sort()), [start, end] = [points[from], points[to]], length = distance(start, end);
  if (!controlPoints.has(key)) {
    const others = points.filter((_, vertex) => vertex !== from && vertex !== to);
    const steps = Math.ceil((3 * length) / RADIUS);
    let best = { room: -1 };
    for (const bend of BENDS) {
      const aside = (bend * RADIUS) / length;
      const control = [(start[0] + end[0]) / 2 - (end[1] - start[1]) * aside, (start[1] + end[1]) / 2 + (end[0] - start[0]) * aside];
      let room = Infinity;
      for (let step = 1; step < steps && room > best.room; step++) {
        const at = curveAt(start, control, end, step / steps);
        for (const other of others) room = Math.min(room, distance(at, other));
      }
      if (room > best.room) best = { room, control };
      if (room > RADIUS + 8) break;
    }
    controlPoints.set(key, best.control);
  }
  return controlPoints.get(key);
}

// On a board with a shape of its own, a move that is no edge goes straight, as a jump does.
function arrow(from, to, hasHead = true) {
  const [x, y] = points[to];
  if (from === to) return shape("circle", { class: "shaft", cx: x, cy: y - RADIUS - 5, r: 14 });
  const isJump = data.hasShape && !successors[from].includes(to);
  const [cx, cy] = isJump ? curveAt(points[from], points[from], points[to], 0.7) : controlPoint(from, to);
  const rim = RADIUS + (data.waysOut.includes(to) ? 6 : 3);
  const length = distance([x, y], [cx, cy]), [dx, dy] = [(x - cx) / length, (y - cy) / length];
  const at = (back, aside = 0) => `${x - dx * (rim + back) - dy * aside},${y - dy * (rim + back) + dx * aside}`;
  return shape("g", {},
    shape("path", { class: "shaft", d: `M${points[from]}Q${cx},${cy} ${at(hasHead ? 14 : -6)}` }),
    hasHead ? shape("path", { class: "head", d: `M${at(0)}L${at(18, 8)}L${at(18, -8)}Z` }) : "");
}
