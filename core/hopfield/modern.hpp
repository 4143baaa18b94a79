#pragma once

#include "base/process.hpp"

/// The continuous modern network: x <- sum_k a_k p_k, with a = softmax(-beta |x - p_k|^2 / 2).
namespace trefoil::hopfield {

/// How strongly each pattern draws a state.
struct Attention {
  Vector squared_distances;  ///< A blank in the state takes no part.
  Vector shares;             ///< a_k
  double energy = 0;         ///< -ln(sum_k exp(-beta |x - p_k|^2 / 2)) / beta
};

Vector squared_distances(const Matrix& patterns, const Vector& state);
Attention attend(Vector squared_distances, double beta);

/// A recall under way.
struct Blend {
  Vector state;
  Attention attention;  ///< Of `state`.
  Attention used;       ///< Of the state before, from which `state` was mixed.
  Index rounds = 0;
  Index rounds_left = 0;
  Status status = Status::running;
};

Blend start_blend(const Matrix& patterns, Vector probe, double beta, Index max_rounds);

/// One update. Recall has converged once the shares no longer move.
void blend_next(const Matrix& patterns, double beta, Blend& blend);

/// A whole recall from `probe`.
Blend settled_blend(const Matrix& patterns, Vector probe, double beta, Index max_rounds);

/// A sharpness at which the two closest patterns draw each other with a share of exp(-30).
double separating_beta(const Matrix& patterns);

}  // namespace trefoil::hopfield
