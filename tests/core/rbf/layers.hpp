#pragma once

#include "base/random.hpp"
#include "rbf/fast/layer.hpp"

namespace trefoil::test::rbf_maths {

inline Matrix noise(Index rows, Index columns, std::uint32_t seed) {
  Random random(seed, Stream::data);
  Matrix values(rows, columns);
  for (double& value : std::span(values.data(), values.size())) value = random.normal();
  return values;
}

inline rbf::Layer gaussians(const Matrix& centers, double width, bool bias = true,
                            bool linear = false) {
  return {{.kernel = rbf::Kernel::gaussian, .normalized = false, .bias = bias, .linear = linear},
          centers,
          Vector::Constant(centers.rows(), width)};
}

}  // namespace trefoil::test::rbf_maths
