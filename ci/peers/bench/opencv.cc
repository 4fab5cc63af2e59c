//go:build opencv

#include <opencv2/core.hpp>

enum { transpose, rotateCW, flipLR, flipUD, rotate180 }; // as in opencv.go

extern "C" void opencv_move(int move, void *dst, void *src, int size, int rows, int cols) {
  [[maybe_unused]] static bool oneThread = (cv::setNumThreads(0), true);
  int type = size == 2 ? CV_16U : size == 4 ? CV_32S : size == 8 ? CV_64F : CV_8UC(size);
  bool turns = move <= rotateCW;
  cv::Mat from(rows, cols, type, src), to(turns ? cols : rows, turns ? rows : cols, type, dst);
  switch (move) {
  case transpose: return cv::transpose(from, to);
  case rotateCW: return cv::rotate(from, to, cv::ROTATE_90_CLOCKWISE);
  case flipLR: return cv::flip(from, to, 1);
  case flipUD: return cv::flip(from, to, 0);
  case rotate180: return cv::flip(from, to, -1);
  }
}
