#pragma once

#include <cmath>

#include "hopfield/fast/memory.hpp"

namespace trefoil::hopfield {

/// A memory with thresholds, and with outputs that are bipolar or binary.
///
/// Inside, every output is a spin s. A binary output is o = (s + 1) / 2, which makes its input
/// sum_j w_ij o_j = h_i / 2 + sum_j w_ij / 2: half the bipolar field, plus a constant.
class Network {
 public:
  /// Empty `thresholds` mean the ones under which binary outputs behave as bipolar ones do.
  Network(SharedMemory memory, Index neurons, Encoding encoding, const Vector& thresholds);

  [[nodiscard]] const Memory& memory() const { return *memory_; }
  [[nodiscard]] Index neurons() const { return thresholds_.size(); }
  [[nodiscard]] const Vector& thresholds() const { return thresholds_; }
  /// The change of an output as its spin grows by 1.
  [[nodiscard]] double gain() const { return gain_; }
  [[nodiscard]] double work() const { return work_; }

  /// sum_j w_ij o_j - theta_i
  [[nodiscard]] double field(const Activity& activity, Index i) const {
    return with_threshold(memory_->field(activity, i), i);
  }

  /// How many neurons at the start of `order` would keep their outputs. It may stop at up to three
  /// before the end.
  [[nodiscard]] Index steady_neurons(const Activity& activity, std::span<const Index> order) const;

  void set(Activity& activity, Index i, Spin spin) const {
    if (spin == activity.spins[i]) return;
    memory_->follow(activity, i, spin - activity.spins[i]);
    activity.spins[i] = spin;
  }

  /// E = -1/2 sum_i sum_j w_ij o_i o_j + sum_i theta_i o_i
  [[nodiscard]] double energy(const Activity& activity) const;
  /// The second of those sums.
  [[nodiscard]] double threshold_energy(const Activity& activity) const;

  /// How many neurons would change if they were updated next.
  [[nodiscard]] Index unstable_neurons(const Activity& activity) const;

 private:
  [[nodiscard]] double with_threshold(double bipolar_field, Index i) const {
    const double field = gain_ * bipolar_field + bias_(i);
    return std::abs(field) > resolution_ ? field : 0;
  }

  SharedMemory memory_;
  double gain_;
  double resolution_;
  double work_;
  Vector thresholds_;
  Vector bias_;  ///< The constant part of each field.
  Vector slope_;
  double level_ = 0;
  bool has_thresholds_;
};

/// o_i = sgn(field). A zero field keeps the state.
inline Spin sign_or_keep(double field, Spin before) {
  const int sign = int{field > 0} - int{field < 0};
  return static_cast<Spin>(sign == 0 ? before : sign);
}

/// Glauber: P(on) = 1 / (1 + exp(-(E_off - E_on) / T)).
inline double probability_on(double energy_gap, double temperature) {
  return 1 / (1 + std::exp(-energy_gap / temperature));
}

}  // namespace trefoil::hopfield
