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

/// Stored patterns, and how a state is compared with them.
struct ModernMemory {
  Value patterns;  ///< A Matrix.
  Vector factors;  ///< Each neuron's differences are multiplied by its factor.
  double beta = 1;
  bool keeps_known = false;  ///< Whether a probe with unknown values is only completed.

  [[nodiscard]] const Matrix& rows() const { return patterns.get<Matrix>(); }
  [[nodiscard]] Vector squared_distances(const Vector& state) const;
};

Attention attend(Vector squared_distances, double beta);

/// A recall under way.
struct ModernRecall {
  Vector state;
  Vector held;          ///< The probe, where its known values stay; else empty.
  Attention attention;  ///< Of `state`.
  Attention used;       ///< Of the state before, from which `state` was mixed.
  Index rounds = 0;
  Index rounds_left = 0;
  Status status = Status::running;
};

ModernRecall start_modern(const ModernMemory& memory, Vector probe, Index max_rounds);

/// One update. Recall has converged once the shares no longer move.
void update_modern(const ModernMemory& memory, ModernRecall& recall);

/// A whole recall from `probe`.
ModernRecall settled_modern(const ModernMemory& memory, Vector probe, Index max_rounds);

/// A sharpness at which the two closest patterns draw each other with a share of exp(-30), also
/// when they are compared on only the values that `probe` knows.
double separating_beta(const ModernMemory& memory, const Vector& probe);

}  // namespace trefoil::hopfield
