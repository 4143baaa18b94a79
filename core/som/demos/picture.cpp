#include "som/demos/picture.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/limits.hpp"

namespace trefoil::som {
namespace {

/// Cell (y, x) is the sum, over the pixels above and left of it, of the absolute difference from
/// the pixel that lies (dy, dx) further on. The sum over any rectangle then takes four look-ups.
Matrix summed_differences(const Picture& picture, Index dy, Index dx) {
  const Index channels = picture.channels;
  Matrix sums = Matrix::Zero(picture.height() - dy + 1, picture.width() - dx + 1);
  for (Index y = 0; y + 1 < sums.rows(); ++y) {
    double line = 0;
    for (Index x = 0; x + 1 < sums.cols(); ++x) {
      for (Index j = x * channels; j < (x + 1) * channels; ++j) {
        line += std::abs(picture.pixels(y + dy, j + dx * channels) - picture.pixels(y, j));
      }
      sums(y + 1, x + 1) = sums(y, x + 1) + line / static_cast<double>(channels);
    }
  }
  return sums;
}

/// The mean over the part of a window that lies inside the picture.
double window_mean(const Matrix& sums, Index y, Index x, Index window) {
  const auto span = [&](Index middle, Index size) {
    const Index first = std::max<Index>(0, std::min(middle - window / 2, size - 1));
    return std::array{first, std::min(middle - window / 2 + window, size)};
  };
  const auto [top, bottom] = span(y, sums.rows() - 1);
  const auto [left, right] = span(x, sums.cols() - 1);
  const double sum = sums(bottom, right) - sums(top, right) - sums(bottom, left) + sums(top, left);
  return sum / static_cast<double>(std::max<Index>(1, (bottom - top) * (right - left)));
}

}  // namespace

Picture read_picture(const Input& data) {
  const Input pixels = data["pixels"];
  Picture picture{pixels.matrix(), data["channels"].given() ? data["channels"].count(1, 4) : 1};
  if (picture.pixels.cols() % picture.channels != 0) {
    pixels.refuse(Fault::shape, "needs " + std::to_string(picture.channels) +
                                    " values for each pixel, one for each channel");
  }
  if (picture.pixels.minCoeff() < 0 || picture.pixels.maxCoeff() > 255) {
    pixels.refuse(Fault::range, "must hold levels from 0 to 255");
  }
  return picture;
}

Matrix cut_into_blocks(const Picture& picture, Index side) {
  const Index channels = picture.channels;
  const Index blocks = picture.down(side) * picture.across(side);
  limits::check(static_cast<double>(blocks), limits::rows, "data.pixels", "blocks");
  limits::check(static_cast<double>(blocks) * static_cast<double>(side * side * channels),
                limits::cells, "data.pixels", "cells");
  Matrix rows(blocks, side * side * channels);
  double* cell = rows.data();
  for (Index top = 0; top < picture.height(); top += side) {
    for (Index left = 0; left < picture.width(); left += side) {
      for (Index k = 0; k < side * side; ++k) {
        const Index y = std::min(top + k / side, picture.height() - 1);
        const Index x = std::min(left + k % side, picture.width() - 1);
        cell = std::copy_n(&picture.pixels(y, x * channels), channels, cell);
      }
    }
  }
  return rows;
}

Index texture_stride(const Picture& picture) {
  Index stride = 1;
  while (picture.across(stride) * picture.down(stride) > 20'000) ++stride;
  return stride;
}

Matrix texture_features(const Picture& picture, Index window) {
  const std::array sums{summed_differences(picture, 0, 1), summed_differences(picture, 1, 0)};
  const Index stride = texture_stride(picture);
  Matrix rows(picture.down(stride) * picture.across(stride), 2);
  double* cell = rows.data();
  for (Index y = 0; y < picture.height(); y += stride) {
    for (Index x = 0; x < picture.width(); x += stride) {
      for (const Matrix& sum : sums) *cell++ = window_mean(sum, y, x, window);
    }
  }
  return rows;
}

Matrix codebook_of(const Matrix& weights) {
  return weights.unaryExpr([](double level) { return std::round(std::clamp(level, 0.0, 255.0)); });
}

Compression compress(const Picture& picture, Index side, const Matrix& codebook,
                     const std::vector<Index>& winners) {
  const Index block_line = side * picture.channels;
  const Index line = picture.pixels.cols();
  double squared_error = 0;
  for (Index y = 0; y < picture.height(); ++y) {
    const Index* winner = &winners[y / side * picture.across(side)];
    for (Index left = 0; left < line; left += block_line, ++winner) {
      const double* code = &codebook(*winner, y % side * block_line);
      for (Index j = 0; j < std::min(block_line, line - left); ++j) {
        const double error = code[j] - picture.pixels(y, left + j);
        squared_error += error * error;
      }
    }
  }
  const auto pixels = static_cast<double>(picture.height() * picture.width());
  const auto index_bits = static_cast<double>(std::bit_width<std::size_t>(codebook.rows() - 1));
  const double mean_error = squared_error / static_cast<double>(picture.pixels.size());
  return {.psnr = mean_error > 0 ? 10 * std::log10(255 * 255 / mean_error) : blank,
          .bits_per_pixel = index_bits * static_cast<double>(winners.size()) / pixels,
          .codebook_bits_per_pixel = 8 * static_cast<double>(codebook.size()) / pixels};
}

}  // namespace trefoil::som
