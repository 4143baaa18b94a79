#include "hopfield/modern.hpp"

#include <algorithm>
#include <cmath>

namespace trefoil::hopfield {

namespace {

/// The factors, with 0 for each value that the state does not know.
Vector known_factors(const Vector& factors, const Vector& state) {
  return state.array().isNaN().select(0.0, factors);
}

/// Where there are too many pairs to measure, evenly spaced patterns are compared with the rest.
double least_squared_distance(const Matrix& patterns, const Vector& factors) {
  const Matrix scaled = patterns * factors.asDiagonal();
  const double work = static_cast<double>(scaled.size()) * static_cast<double>(scaled.rows());
  const auto stride = static_cast<Index>(std::ceil(work / 4e8));
  double least = infinity;
  for (Index a = 0; a < scaled.rows(); a += stride) {
    for (Index b = a + 1; b < scaled.rows(); ++b) {
      const double distance = (scaled.row(a) - scaled.row(b)).squaredNorm();
      if (distance > 0) least = std::min(least, distance);
    }
  }
  return least;
}

}  // namespace

Vector ModernMemory::squared_distances(const Vector& state) const {
  const Vector known = known_factors(factors, state);
  const Vector filled = state.unaryExpr([](double x) { return std::isnan(x) ? 0.0 : x; });
  Vector distances(rows().rows());
  for (Index k = 0; k < distances.size(); ++k) {
    distances(k) = (rows().row(k).transpose() - filled).cwiseProduct(known).squaredNorm();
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

Blend start_blend(const ModernMemory& memory, Vector probe, Index max_rounds) {
  Attention attention = attend(memory.squared_distances(probe), memory.beta);
  if (probe.hasNaN()) attention.energy = blank;  // Part of a state has no energy to compare.
  Vector held = memory.keeps_known && probe.hasNaN() ? probe : Vector();
  return {.state = std::move(probe),
          .held = std::move(held),
          .attention = std::move(attention),
          .used = {},
          .rounds_left = max_rounds};
}

void blend_next(const ModernMemory& memory, Blend& blend) {
  const Matrix& patterns = memory.rows();
  blend.used = std::move(blend.attention);
  blend.state.setZero();
  for (Index k = 0; k < patterns.rows(); ++k) {
    const double share = blend.used.shares(k);
    if (share > 1e-100) blend.state += share * patterns.row(k).transpose();
  }
  if (blend.held.size() > 0)
    blend.state = blend.held.array().isNaN().select(blend.state, blend.held);
  blend.attention = attend(memory.squared_distances(blend.state), memory.beta);
  ++blend.rounds;
  if ((blend.attention.shares - blend.used.shares).cwiseAbs().maxCoeff() < 1e-9) {
    blend.status = Status::converged;
  } else if (--blend.rounds_left == 0) {
    blend.status = Status::finished;
  }
}

Blend settled_blend(const ModernMemory& memory, Vector probe, Index max_rounds) {
  Blend blend = start_blend(memory, std::move(probe), max_rounds);
  while (blend.status == Status::running) blend_next(memory, blend);
  return blend;
}

double separating_beta(const ModernMemory& memory, const Vector& probe) {
  double least = least_squared_distance(memory.rows(), memory.factors);
  if (probe.hasNaN()) {
    least = std::min(least,
                     least_squared_distance(memory.rows(), known_factors(memory.factors, probe)));
  }
  return std::isinf(least) ? 1 : std::clamp(60 / least, 1e-40, 1e40);
}

}  // namespace trefoil::hopfield
