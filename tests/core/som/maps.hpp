#pragma once

#include <catch2/catch_approx.hpp>

#include "base/random.hpp"
#include "contract.hpp"

namespace trefoil::test::maps {

using Catch::Approx;

inline Matrix noise(Index rows, Index columns, std::uint32_t seed = 1) {
  Random random(seed, Stream::data);
  Matrix cells(rows, columns);
  for (Index i = 0; i < cells.size(); ++i) cells.data()[i] = random.normal();
  return cells;
}

inline Matrix column(const std::vector<double>& cells) {
  return Eigen::Map<const Matrix>(cells.data(), std::ssize(cells), 1);
}

inline Object trained(const Matrix& inputs, const Object& params = {}) {
  return finished(recipe("som", {{"inputs", inputs}}, params))->model();
}

/// The model of a chain with these weights, which does not learn.
inline Object frozen(const Matrix& inputs, const Matrix& weights, const Object& more = {}) {
  return trained(
      inputs,
      Object{{"rows", 1}, {"epochs", 0}, {"scaling", "none"}, {"initialWeights", weights}}.merge(
          more));
}

inline double number(const Value& value) { return value.get<double>(); }

inline double gap(const Value& actual, const std::vector<double>& expected) {
  REQUIRE(actual.get<Vector>().size() == std::ssize(expected));
  return (actual.get<Vector>() - Value(expected).get<Vector>())
      .cwiseAbs()
      .maxCoeff<Eigen::PropagateNaN>();
}

}  // namespace trefoil::test::maps
