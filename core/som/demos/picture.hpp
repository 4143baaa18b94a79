#pragma once

#include "base/input.hpp"
#include "base/record.hpp"

namespace trefoil::som {

/// Decoded pixels from 0 to 255: a row of the matrix is a line of the picture, pixel by pixel.
struct Picture {
  Matrix pixels;
  Index channels = 1;

  [[nodiscard]] Index height() const { return pixels.rows(); }
  [[nodiscard]] Index width() const { return pixels.cols() / channels; }
  /// How many squares of `side` pixels it takes to cover the picture each way.
  [[nodiscard]] Index across(Index side) const { return (width() + side - 1) / side; }
  [[nodiscard]] Index down(Index side) const { return (height() + side - 1) / side; }
};

/// Reads the keys `pixels` and `channels` of a recipe's data.
Picture read_picture(const Input& data);

/// A row for each block, line by line. A block that overhangs the edge repeats the last pixels.
Matrix cut_into_blocks(const Picture& picture, Index side);

/// The side of the squares that share one row of texture features, so that there are not too many.
Index texture_stride(const Picture& picture);

/// A row for each such square: the mean absolute differences between neighboring pixels, across
/// and down, over the window around it.
Matrix texture_features(const Picture& picture, Index window);

/// How well a picture survives when each block is replaced by its winner.
struct Compression {
  WithBlanks<double> psnr;  ///< 10 log10(255^2 / mean squared error). A perfect copy has none.
  double bits_per_pixel;
  double codebook_bits_per_pixel;  ///< What storing the codebook adds.
  TREFOIL_RECORD(Compression, psnr, bits_per_pixel, codebook_bits_per_pixel)
};

/// The weights, rounded to whole levels as they would be stored.
Matrix codebook_of(const Matrix& weights);

Compression compress(const Picture& picture, Index side, const Matrix& codebook,
                     const std::vector<Index>& winners);

}  // namespace trefoil::som
