//go:build opencv

#include <opencv2/imgproc.hpp>

static cv::Mat bytes(void *cells, int rows, int cols) {
  [[maybe_unused]] static bool oneThread = (cv::setNumThreads(0), true);
  return cv::Mat(rows, cols, CV_8U, cells);
}

extern "C" int opencv_regions(void *cells, void *labels, int rows, int cols, int neighbors) {
  cv::Mat out(rows, cols, CV_32S, labels);
  return cv::connectedComponents(bytes(cells, rows, cols), out, neighbors) - 1; // less the background
}

extern "C" void opencv_fill(void *cells, int rows, int cols, int r, int c, int color) {
  cv::Mat image = bytes(cells, rows, cols);
  cv::floodFill(image, cv::Point(c, r), color);
}
