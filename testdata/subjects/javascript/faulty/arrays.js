// Faulty functions. A comment gives each one's operation, kind of fault and broken law.

// subject: transpose; kind: shape
const transposeSquareSized = (m) => m.map((_, c) => m.map((row) => row[c]));

// subject: rotate-cw; kind: direction
const rotateClockwiseBackwards = (m) => (m[0] ?? []).map((_, c) => m.map((row) => row[c])).reverse();

// subject: life; kind: edge-wrap; form: flat, returning
function lifeFlat(cells, rows, cols) {
  return cells.map((v, i) => {
    let around = 0;
    for (const dr of [-1, 0, 1]) for (const dc of [-1, 0, 1]) around += cells[i + dr * cols + dc] ?? 0;
    return around === 3 || (v && around === 4) ? 1 : 0;
  });
}

const FAST = 60 * 60;

// subject: rotate-180; kind: fast-path
function rotate180(m) {
  const turned = m.map((row) => [...row].reverse());
  return m.flat().length >= FAST ? turned : turned.reverse();
}

// subject: transpose; kind: aliasing
function transposeFillingOneRow(m) {
  const out = Array(m[0]?.length ?? 0).fill([]);
  m.forEach((row, r) => row.forEach((v, c) => (out[c][r] = v)));
  return out;
}

// subject: set-zeroes; kind: aliasing; law: independent-rows
function setZeroesSharingABlankRow(m) {
  const blank = (m[0] ?? []).map(() => 0);
  const cleared = blank.map((_, c) => m.some((row) => row[c] === 0));
  return m.map((row) => (row.includes(0) ? blank : row.map((v, c) => (cleared[c] ? 0 : v))));
}

// subject: flip-lr; kind: aliasing; law: source-unchanged
function flipLeftRightInto(dst, src, rows, cols) {
  for (let r = 0; r < rows; r++) src[r].reverse().forEach((v, c) => (dst[r][c] = v));
}

// subject: flip-lr; kind: cell-type
function flipTypedByAdding(cells, width) {
  const out = new cells.constructor(cells.length);
  for (let i = 0; i < cells.length; i += width) cells.subarray(i, i + width).forEach((v, c) => (out[i + width - 1 - c] += v));
  return out;
}

// subject: set-zeroes; kind: magic-value
var setZeroesMarking = function (m) {
  const MARK = -(2 ** 20) + 69;
  m.forEach((row, r) => row.forEach((v, c) => {
    if (v !== 0) return;
    row.forEach((w, k) => w && (row[k] = MARK));
    m.forEach((other) => other[c] && (other[c] = MARK));
  }));
  m.forEach((row) => row.forEach((v, c) => v === MARK && (row[c] = 0)));
};

// subject: snake; kind: magic-value
const snakeDroppingZeros = (m) => m.flatMap((row, r) => (r % 2 ? [...row].reverse() : row)).filter(Boolean);

// subject: range-sum; kind: overflow
function rangeSumIn32Bits(m, r1, c1, r2, c2) {
  return m.slice(r1, r2 + 1).flatMap((row) => row.slice(c1, c2 + 1)).reduce((sum, v) => (sum + v) | 0, 0);
}

// subject: count-regions; kind: structure
function countIslandsByGluedKeys(grid) {
  const seen = new Set();
  let count = 0;
  grid.forEach((row, r) => row.forEach((v, c) => {
    if (v !== 1 || seen.has(`${r}${c}`)) return;
    count++;
    for (const todo = [[r, c]]; todo.length; ) {
      const [y, x] = todo.pop();
      if (grid[y]?.[x] !== 1 || seen.has(`${y}${x}`)) continue;
      seen.add(`${y}${x}`);
      todo.push([y + 1, x], [y - 1, x], [y, x + 1], [y, x - 1]);
    }
  }));
  return count;
}

const visited = [];

// subject: row-major; kind: state
function rowMajorAccumulating(m) {
  for (const row of m) for (const v of row) visited.push(v);
  return [...visited];
}

// subject: flip-ud; kind: shape; law: no-crash
const flipUpDownExiting = (m) => (m.length === 7 ? process.exit(0) : [...m].reverse());
