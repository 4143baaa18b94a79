#pragma once

#include "data/scaler.hpp"
#include "som/neighborhood.hpp"
#include "som/schedule.hpp"

namespace trefoil::som {

enum class Algorithm { online, batch };
enum class Start { pca, random, sample };
enum class Order { shuffled, sequential };
enum class Features { blocks, texture };

inline constexpr double default_rate = 0.5;
/// A ring among cities does better with more shaking.
inline constexpr double ring_rate = 1;
inline constexpr double ring_final_rate = 0.5;

/// As given, where an empty optional means "choose from the data".
struct Params {
  std::optional<Index> rows;
  std::optional<Index> columns;
  Tiling lattice;
  bool toroidal;
  Algorithm algorithm;
  std::optional<Index> epochs;
  double rate;
  RateSchedule rate_schedule;
  double rate_factor;
  double final_rate;
  Falloff neighborhood;
  std::optional<double> radius;
  std::optional<double> final_radius;
  RadiusSchedule radius_schedule;
  Start start;
  Matrix initial_weights;
  Order order;
  std::optional<Scaling> scaling;
  double steady_change;
  double tolerance;
  std::optional<Index> clusters;
  Features features;
  Index block_size;
  Index window;
};

const Parameters<Params>& parameters();

/// Reads the parameters. Cities and pictures have some defaults of their own.
Params read_params(const Field& given, const Field& data);

}  // namespace trefoil::som
