#pragma once

#include <cmath>

#include "base/types.hpp"

namespace trefoil::som {

enum class RateSchedule { linear, geometric, exponential, constant };
enum class RadiusSchedule { exponential, linear };

// In these, f is the share of the training that is done, from 0 to 1.

inline double linear_decay(double start, double end, double f) { return start + (end - start) * f; }

/// start (end / start)^f. It can neither reach 0 nor leave it: one that aims at 0 ends at
/// start / 100, and one that starts at 0 goes in a straight line.
inline double exponential_decay(double start, double end, double f) {
  if (start == 0 || start == end) return linear_decay(start, end, f);
  return start * std::pow(end == 0 ? 0.01 : end / start, f);
}

inline double radius_at(RadiusSchedule schedule, double start, double end, double f) {
  return schedule == RadiusSchedule::linear ? linear_decay(start, end, f)
                                            : exponential_decay(start, end, f);
}

inline double rate_at(RateSchedule schedule, double start, double end, double factor, double f,
                      Index epoch) {
  switch (schedule) {
    case RateSchedule::linear:
      return start * (1 - f);
    case RateSchedule::geometric:
      return start * std::pow(factor, static_cast<double>(epoch));
    case RateSchedule::exponential:
      return exponential_decay(start, end, f);
    case RateSchedule::constant:
      break;
  }
  return start;
}

}  // namespace trefoil::som
