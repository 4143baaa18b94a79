#pragma once

#include <cmath>

#include "base/types.hpp"

namespace trefoil::som {

enum class RateSchedule { linear, geometric, exponential, constant };
enum class RadiusSchedule { exponential, linear };

/// A value that changes with f, the share of the training that is done, from 0 to 1.
class Decay {
 public:
  static Decay linear(double start, double end) { return {start, end - start, 0}; }

  /// start (end / start)^f. It can neither reach 0 nor leave it: one that aims at 0 ends at
  /// start / 100, and one that starts at 0 goes in a straight line.
  static Decay exponential(double start, double end) {
    if (start == 0) return linear(start, end);
    return {start, 0, end == 0 ? std::log(0.01) : std::log(end) - std::log(start)};
  }

  [[nodiscard]] double at(double f) const {
    return exponent_ == 0 ? start_ + slope_ * f : start_ * std::exp(exponent_ * f);
  }

 private:
  Decay(double start, double slope, double exponent)
      : start_(start), slope_(slope), exponent_(exponent) {}

  double start_;
  double slope_;
  double exponent_;
};

inline Decay radius_decay(RadiusSchedule schedule, double start, double end) {
  return schedule == RadiusSchedule::linear ? Decay::linear(start, end)
                                            : Decay::exponential(start, end);
}

/// A geometric rate does not follow f: it is this constant one times `factor`^epoch.
inline Decay rate_decay(RateSchedule schedule, double start, double end) {
  if (schedule == RateSchedule::exponential) return Decay::exponential(start, end);
  return Decay::linear(start, schedule == RateSchedule::linear ? 0 : start);
}

}  // namespace trefoil::som
