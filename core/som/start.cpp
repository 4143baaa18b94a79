#include "som/start.hpp"

#include <cmath>
#include <numbers>

namespace trefoil::som {

FloatMatrix random_start(const FloatMatrix& rows, Index units, double spread, Random& random) {
  FloatMatrix weights(units, rows.cols());
  for (Index i = 0; i < weights.size(); ++i) {
    weights.data()[i] = static_cast<float>(spread * random.uniform(-0.1, 0.1));
  }
  for (Index j = 0; j < rows.cols(); ++j) {
    if (!(rows.col(j).array().abs() > 0).any()) weights.col(j).setZero();
  }
  return weights;
}

FloatMatrix sampled_start(const FloatMatrix& rows, Index units, Random& random) {
  const std::vector<Index> chosen = random.sample(rows.rows(), units);
  FloatMatrix weights(units, rows.cols());
  for (Index unit = 0; unit < units; ++unit) {
    const auto row = rows.row(chosen[unit % std::ssize(chosen)]);
    weights.row(unit) = row.array().isNaN().select(0.F, row);
  }
  return weights;
}

FloatMatrix pca_start(const Lattice& lattice, const Projection& components) {
  // Each unit's place along the long side and the short one, from -1/2 to 1/2.
  const Index long_side = lattice.columns() >= lattice.rows() ? 0 : 1;
  const double row_height = lattice.place(lattice.columns())[1];
  const std::array extent{static_cast<double>(lattice.columns()),
                          static_cast<double>(lattice.rows()) * row_height};
  Matrix places(lattice.size(), 2);
  for (Index unit = 0; unit < lattice.size(); ++unit) {
    for (const Index side : {0, 1}) {
      places(unit, side ^ long_side) = lattice.place(unit)[side] / extent[side];
    }
  }
  for (const Index side : {0, 1}) places.col(side).array() -= places.col(side).mean();

  const bool one_row = std::min(lattice.rows(), lattice.columns()) == 1;
  FloatMatrix weights(lattice.size(), components.mean.size());
  for (Index unit = 0; unit < lattice.size(); ++unit) {
    const double a = places(unit, 0);
    const double b = places(unit, 1);
    const double turn = 2 * std::numbers::pi;
    // In standard deviations along each axis.
    std::array along{3 * a, 3 * b, 0.0, 0.0};
    if (lattice.toroidal()) {
      along = {std::cos(turn * a), std::cos(turn * b), std::sin(turn * a), std::sin(turn * b)};
      if (one_row) along = {along[0], along[2], 0, 0};
    }
    Vector w = components.mean;
    for (Index k = 0; k < std::min<Index>(4, components.axes.rows()); ++k) {
      w += along[k] * std::sqrt(components.variances(k)) * components.axes.row(k);
    }
    weights.row(unit) = w.cast<float>();
  }
  return weights;
}

}  // namespace trefoil::som
