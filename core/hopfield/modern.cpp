#include "hopfield/modern.hpp"

#include <algorithm>
#include <cmath>

namespace trefoil::hopfield {

Vector squared_distances(const Matrix& patterns, const Vector& state) {
  const Vector known = state.unaryExpr([](double x) { return std::isnan(x) ? 0.0 : 1.0; });
  const Vector filled = state.unaryExpr([](double x) { return std::isnan(x) ? 0.0 : x; });
  Vector distances(patterns.rows());
  for (Index k = 0; k < patterns.rows(); ++k) {
    distances(k) = (patterns.row(k).transpose() - filled).cwiseProduct(known).squaredNorm();
  }
  return distances;
}

/// Measuring from the nearest pattern keeps the exponentials from all underflowing.
Attention attend(Vector squared_distances, double beta) {
  const double nearest = squared_distances.minCoeff();
  const Vector terms =
      squared_distances.unaryExpr([&](double d) { return std::exp(-beta * (d - nearest) / 2); });
  const double sum = terms.sum();
  return {.squared_distances = std::move(squared_distances),
          .shares = terms / sum,
          .energy = nearest / 2 - std::log(sum) / beta};
}

Blend start_blend(const Matrix& patterns, Vector probe, double beta, Index max_rounds) {
  Attention attention = attend(squared_distances(patterns, probe), beta);
  if (probe.hasNaN()) attention.energy = blank;  // Part of a state has no energy to compare.
  return {.state = std::move(probe),
          .attention = std::move(attention),
          .used = {},
          .rounds_left = max_rounds};
}

void blend_next(const Matrix& patterns, double beta, Blend& blend) {
  blend.used = std::move(blend.attention);
  blend.state.setZero();
  for (Index k = 0; k < patterns.rows(); ++k) {
    const double share = blend.used.shares(k);
    if (share > 1e-100) blend.state += share * patterns.row(k).transpose();
  }
  blend.attention = attend(squared_distances(patterns, blend.state), beta);
  ++blend.rounds;
  if ((blend.attention.shares - blend.used.shares).cwiseAbs().maxCoeff() < 1e-9) {
    blend.status = Status::converged;
  } else if (--blend.rounds_left == 0) {
    blend.status = Status::finished;
  }
}

Blend settled_blend(const Matrix& patterns, Vector probe, double beta, Index max_rounds) {
  Blend blend = start_blend(patterns, std::move(probe), beta, max_rounds);
  while (blend.status == Status::running) blend_next(patterns, beta, blend);
  return blend;
}

/// Where there are too many pairs to measure, evenly spaced patterns are compared with the rest.
double separating_beta(const Matrix& patterns) {
  const double work = static_cast<double>(patterns.size()) * static_cast<double>(patterns.rows());
  const auto stride = static_cast<Index>(std::ceil(work / 4e8));
  double closest = infinity;
  for (Index a = 0; a < patterns.rows(); a += stride) {
    for (Index b = a + 1; b < patterns.rows(); ++b) {
      const double distance = (patterns.row(a) - patterns.row(b)).squaredNorm();
      if (distance > 0) closest = std::min(closest, distance);
    }
  }
  return std::isinf(closest) ? 1 : std::clamp(60 / closest, 1e-40, 1e40);
}

}  // namespace trefoil::hopfield
