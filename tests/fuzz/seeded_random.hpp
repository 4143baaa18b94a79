#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "base/random.hpp"
#include "base/value.hpp"

namespace trefoil::test::fuzz {

/// Turns a fuzzer's bytes into decisions, a byte each. Past their end every decision is the first.
class SeededRandom {
 public:
  explicit SeededRandom(std::span<const std::uint8_t> bytes) : bytes_(bytes) {}

  Index below(Index n) { return used_ < bytes_.size() ? bytes_[used_++] % n : 0; }
  Index between(Index low, Index high) { return low + below(high - low + 1); }
  bool one_in(Index n) { return below(n) == n - 1; }
  Value pick(const List& options) { return options[below(std::ssize(options))]; }

  /// Cells of one kind: ordinary, bipolar, tied, far from 0, huge or tiny, and now and then blank.
  Matrix cells(Index rows, Index columns) {
    Random random(static_cast<std::uint32_t>(below(256)), Stream::data);
    const Index kind = below(8);
    const bool blanks = one_in(16);
    return Matrix::NullaryExpr(rows, columns, [&] {
      const double x = random.uniform();
      const std::array kinds{x,       x,        x,        x < 0.5 ? -1. : 1., std::floor(2 * x),
                             1e9 + x, 1e15 * x, 1e-30 * x};
      return blanks && random.below(6) == 0 ? blank : kinds.at(kind);
    });
  }

  Vector row(Index size) { return cells(size, 1); }

  /// Whole numbers from 0 up to `end`, which is left out.
  Matrix counts(Index rows, Index columns, Index end) {
    Random random(static_cast<std::uint32_t>(below(256)), Stream::data);
    return Matrix::NullaryExpr(rows, columns,
                               [&] { return static_cast<double>(random.below(end)); });
  }

  Vector indices(Index size, Index end) { return counts(size, 1, end); }

  List labels(Index size) {
    const List names{"a", "b", "c", Value()};
    List labels;
    for (const double name : indices(size, between(1, 4)))
      labels.push_back(names[static_cast<Index>(name)]);
    return labels;
  }

 private:
  std::span<const std::uint8_t> bytes_;
  std::size_t used_ = 0;
};

}  // namespace trefoil::test::fuzz
