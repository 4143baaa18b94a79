#pragma once

#include <Eigen/QR>
#include <cmath>
#include <vector>

#include "base/types.hpp"

/// The Hopfield network, by its definition. The tests hold the tuned code to these functions.
///
/// n neurons have outputs o_i of -1 or +1, and each hears every other through a weight w_ij. A
/// pattern p is one such state. Storage chooses W so that the patterns lie in valleys of an energy,
/// and recall runs downhill from a damaged one.
namespace trefoil::hopfield::textbook {

/// Hebb's rule. Neurons that agree in the pattern p get a stronger link, and those that differ a
/// weaker one: w_ij <- w_ij + p_i p_j / n. No neuron is linked to itself.
///
/// Why it works: in the state p, the field at i is p_i (n - 1) / n, which keeps p_i as it is, plus
/// crosstalk from the other patterns, which mostly cancels while there are fewer than 0.14 n.
inline void store_hebb(Matrix& weights, const Vector& p) {
  weights += p * p.transpose() / static_cast<double>(p.size());
  weights.diagonal().setZero();
}

/// Storkey's rule. It is Hebb's, less the crosstalk h_ij that p already meets at i from all neurons
/// but i and j: w_ij <- w_ij + (p_i p_j - p_i h_ji - h_ij p_j) / n.
inline void store_storkey(Matrix& weights, const Vector& p) {
  const Matrix old = weights;
  const auto h = [&](Index i, Index j) { return old.row(i).dot(p) - old(i, j) * p(j); };
  for (Index i = 0; i < p.size(); ++i) {
    for (Index j = 0; j < p.size(); ++j) {
      if (i == j) continue;
      weights(i, j) +=
          (p(i) * p(j) - p(i) * h(j, i) - h(i, j) * p(j)) / static_cast<double>(p.size());
    }
  }
}

/// The pseudo-inverse rule, for patterns in the rows of P. W = P^+ P projects on their span, so
/// W p = p for each of them, with no crosstalk however alike they are. The diagonal is then
/// cleared.
inline Matrix projection_weights(const Matrix& patterns) {
  Matrix weights = patterns.completeOrthogonalDecomposition().solve(patterns);
  weights.diagonal().setZero();
  return weights;
}

/// The field at neuron i: the others' votes, less its threshold. h_i = sum_j w_ij o_j - theta_i.
inline double field(const Matrix& weights, const Vector& thresholds, const Vector& outputs,
                    Index i) {
  return weights.row(i).dot(outputs) - thresholds(i);
}

/// Hopfield's update. Neuron i takes the sign of its field, and stays as it is on a tie.
inline void update(const Matrix& weights, const Vector& thresholds, Vector& outputs, Index i) {
  const double h = field(weights, thresholds, outputs, i);
  if (h > 0) outputs(i) = 1;
  if (h < 0) outputs(i) = -1;
}

/// The energy, E = -1/2 sum_i sum_j w_ij o_i o_j + sum_i theta_i o_i.
///
/// With symmetric weights and a zero diagonal, the terms that hold o_i add up to -o_i h_i. So an
/// update changes E by -(change of o_i) h_i, and since o_i moves with the sign of h_i, E never
/// rises. There are only 2^n states, so recall must come to rest.
inline double energy(const Matrix& weights, const Vector& thresholds, const Vector& outputs) {
  return -outputs.dot(weights * outputs) / 2 + thresholds.dot(outputs);
}

/// Recall. The neurons are updated one at a time, until a whole sweep changes none.
inline Vector recall(const Matrix& weights, const Vector& thresholds, Vector outputs) {
  while (true) {
    const Vector before = outputs;
    for (Index i = 0; i < outputs.size(); ++i) update(weights, thresholds, outputs, i);
    if (outputs == before) return outputs;
  }
}

/// The synchronous update. Every neuron answers the same old state. Two that hear each other may
/// then both flip, so the energy can rise, and recall can end in a cycle.
inline Vector update_all(const Matrix& weights, const Vector& thresholds, const Vector& outputs) {
  Vector next = outputs;
  for (Index i = 0; i < outputs.size(); ++i) {
    const double h = field(weights, thresholds, outputs, i);
    if (h != 0) next(i) = h > 0 ? 1 : -1;
  }
  return next;
}

/// Glauber's rule: the chance that a neuron with the field h turns on at temperature T. Being on
/// saves the energy 2h, and each output is as likely as exp(-E / T). As T falls to 0, this becomes
/// Hopfield's update.
inline double chance_on(double h, double temperature) {
  return 1 / (1 + std::exp(-2 * h / temperature));
}

/// The overlap m = p . o / n: 1 at the pattern, -1 at its complement, and near 0 by chance.
inline double overlap(const Vector& p, const Vector& outputs) {
  return p.dot(outputs) / static_cast<double>(p.size());
}

/// A dense memory's energy, E = -n sum_k m_k^d. With d = 2 it has the valleys of Hebb's rule. A
/// higher power makes them narrower, so that more patterns fit.
inline double power_energy(const Matrix& patterns, const Vector& outputs, int d) {
  const auto n = static_cast<double>(outputs.size());
  return -n * (patterns * outputs / n).array().pow(d).sum();
}

/// The steepest dense memory, E = -ln sum_k exp(p_k . o). The nearest pattern all but decides.
inline double exponential_energy(const Matrix& patterns, const Vector& outputs) {
  return -std::log((patterns * outputs).array().exp().sum());
}

/// A dense memory has no weights. Neuron i takes whichever output has the lower energy.
template <class Energy>
void update_dense(const Energy& energy_of, Vector& outputs, Index i) {
  Vector flipped = outputs;
  flipped(i) = -outputs(i);
  if (energy_of(flipped) < energy_of(outputs)) outputs = flipped;
}

}  // namespace trefoil::hopfield::textbook
