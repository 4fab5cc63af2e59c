// Correct functions in a script that reads its input, prints and exits.
const lines = require("fs").readFileSync(0, "utf8").split("\n");
const example = JSON.parse(lines[0]);

// subject: rotate-cw; form: nested, in place; square: true
var rotate = function (matrix) {
  matrix.reverse();
  for (i = 0; i < matrix.length; i++) for (j = 0; j < i; j++) [matrix[i][j], matrix[j][i]] = [matrix[j][i], matrix[i][j]];
};

// subject: rotate-cw; form: nested, in place; square: false
var rotate = function (matrix) {
  const turned = columns(matrix).map((column) => column.reverse());
  matrix.length = 0;
  for (const row of turned) matrix.push(row);
};

function columns(m) {
  return (m[0] ?? []).map((_, c) => m.map((row) => row[c]));
}

// subject: set-zeroes; form: nested, in place
const setZeroes = (m) => {
  const cleared = columns(m).map((column) => column.includes(0));
  for (const row of m) {
    const whole = row.includes(0);
    row.forEach((_, c) => (row[c] *= whole || cleared[c] ? 0 : 1)); // a negative cell becomes −0
  }
};

// subject: count-regions; warns: input-unchanged
var numIslands = function (grid) {
  const sink = (r, c) => {
    if (grid[r]?.[c] !== "1") return 0;
    grid[r][c] = "0";
    sink(r + 1, c), sink(r - 1, c), sink(r, c + 1), sink(r, c - 1);
    return 1;
  };
  return grid.reduce((n, row, r) => row.reduce((n, _, c) => n + sink(r, c), n), 0);
};

// subject: col-major; form: nested, printing
function printColumnMajor(m) {
  console.log("Columns:", columns(m).flat());
}

function NumMatrix(matrix) {
  this.matrix = matrix;
}

// subject: range-sum; form: nested, built, then asked
NumMatrix.prototype.sumRegion = function (r1, c1, r2, c2) {
  let sum = 0;
  for (let r = r1; r <= r2; r++) for (let c = c1; c <= c2; c++) sum += this.matrix[r][c];
  return sum;
};

module.exports = {
  // subject: flip-lr; form: nested, in place
  flipLeftRight: (m) => m.map((row) => row.reverse()),
};

setInterval(() => console.log(rotate(example)), 1);
process.exit(1);
