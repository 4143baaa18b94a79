#pragma once

#include <vector>

#include "data/generator.hpp"

/// The RBF lab's synthetic data.
namespace trefoil::rbf {

/// Curves, surfaces and classes of points.
std::vector<Generator> point_generators();

/// Things that unfold in time or space: series, a plant, a sound, a picture and a clip.
std::vector<Generator> signal_generators();

inline std::vector<Generator> all_generators() {
  std::vector<Generator> all = point_generators();
  for (Generator& signal : signal_generators()) all.push_back(std::move(signal));
  return all;
}

}  // namespace trefoil::rbf
