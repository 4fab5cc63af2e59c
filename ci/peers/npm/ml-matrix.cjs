// ml-matrix's moves and views. A Matrix keeps its rows as Float64Arrays.
const { Matrix, MatrixFlipColumnView, MatrixFlipRowView, MatrixTransposeView } = require("ml-matrix");

/** @param {Float64Array[]} rows */
const transpose = (rows) => new Matrix(rows).transpose().to2DArray();

/** @param {Float64Array[]} rows */
const flipRows = (rows) => new Matrix(rows).flipRows().to2DArray();

/** @param {Float64Array[]} rows */
const flipColumns = (rows) => new Matrix(rows).flipColumns().to2DArray();

/** @param {Float64Array[]} rows */
const to1DArray = (rows) => new Matrix(rows).to1DArray();

/** @param {Float64Array[]} rows */
const transposeView = (rows) => new MatrixTransposeView(new Matrix(rows)).to2DArray();

/** @param {Float64Array[]} rows */
const flipRowView = (rows) => new MatrixFlipRowView(new Matrix(rows)).to2DArray();

/** @param {Float64Array[]} rows */
const flipColumnView = (rows) => new MatrixFlipColumnView(new Matrix(rows)).to2DArray();
