#pragma once

#include "hopfield/process.hpp"
#include "hopfield/report/verdict.hpp"

/// The energy as a terrain. Its heights are true energies, and its places are a layout.
///
/// Each valley is a stable state v, and has a disk of the floor to itself. At a share r of the way
/// from the disk's center to its rim, take a state that copies each neuron from v with the chance
/// a = 1 - r^2, and else tosses a coin. The height there is that state's exact mean energy. So a
/// valley's bottom has the energy of v, and the plain around it the mean energy of all states.
namespace trefoil::hopfield {

struct Valley {
  double x;
  double y;
  double energy;
  FloatMatrix state;  ///< The outputs at its bottom, as the grid.
  Verdict verdict;
  TREFOIL_RECORD(Valley, x, y, energy, state, verdict)
};

/// The floor runs from -1 to 1 in x, and from -depth to depth in y.
struct Terrain {
  FloatMatrix energies;  ///< Row by row from the lowest y, edges included.
  double depth;
  double radius;  ///< Of a valley.
  double plain;
  double low;  ///< The range of the energies, now and once every pattern is stored.
  double high;
  /// Where recall from each stored pattern ends, and where this one does.
  std::vector<Valley> valleys;
  Matrix sites;       ///< The x and y of each disk. While patterns are stored, k is pattern k's.
  FloatMatrix start;  ///< The probe, or the state after the last edit.
  /// The ball's way from there to the end: a row of updates, x, y and energy for each new state.
  /// It has no rows until every pattern is stored.
  Matrix path;
  TREFOIL_RECORD(Terrain, energies, depth, radius, plain, low, high, valleys, sites, start, path)
};

struct TerrainView {
  enum class Obstacle { none, rule, weights, patterns, unsettled, length };

  /// Why there is no terrain: a rule without weights, weights under which the energy can rise, more
  /// than ten patterns, a recall that never settles, or one that is too long to follow.
  OneOf<"none", "rule", "weights", "patterns", "unsettled", "length"> obstacle;
  std::optional<Terrain> terrain{};
  TREFOIL_RECORD(TerrainView, obstacle, terrain)
};

TerrainView terrain_of(const Process& process, const Process::State& state);

}  // namespace trefoil::hopfield
