//go:build eigen

#include <Eigen/Core>
#include <cstdint>

template <class T> static void turn(void *grid, int rows, int cols, bool clockwise) {
  using Matrix = Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
  Eigen::Map<Matrix> before(static_cast<T *>(grid), rows, cols), after(static_cast<T *>(grid), cols, rows);
  if (rows == cols) {
    before.transposeInPlace();
  } else {
    after = before.transpose().eval(); // a Map cannot change shape, and a Matrix copies too
  }
  if (clockwise) {
    for (int r = 0; r < cols; r++) after.row(r).reverseInPlace();
  }
}

extern "C" void eigen_turn(void *grid, int size, int rows, int cols, bool clockwise) {
  switch (size) {
  case 1: return turn<uint8_t>(grid, rows, cols, clockwise);
  case 2: return turn<uint16_t>(grid, rows, cols, clockwise);
  case 4: return turn<float>(grid, rows, cols, clockwise);
  case 8: return turn<double>(grid, rows, cols, clockwise);
  }
}
