#pragma once

#include "rbf/report/report.hpp"

namespace trefoil::rbf {

/// The whole network over a plane of inputs, and one input on its way through. With over two inputs
/// the plane is a slice: it goes through that input, along the two principal axes.
///
/// The picture follows one sum: an `output`, the first of two classes less the second, or among
/// more classes the largest.
struct Landscape {
  Vector input;
  Vector place;                ///< Of that input on the plane.
  std::vector<Index> units{};  ///< Those that it activates most, the strongest first.
  Vector activations{};        ///< Theirs.
  FloatMatrix bumps{};         ///< A row for each of them: its activation all over the plane.
  /// The sum all over the plane, a row for each y. Among over two classes it is the largest
  /// output's lead, and until there are weights the nearest unit's g(r).
  FloatMatrix heights{};
  std::vector<Index> leaders{};     ///< Among over two classes, the largest output at each place.
  std::optional<Vector> weights{};  ///< From `units` to the sum.
  double direct = 0;                ///< What the bias and any slopes add to it.
  double sum = blank;
  std::optional<Index> answer{};  ///< For classes.
  TREFOIL_RECORD(Landscape, input, place, units, activations, bumps, heights, leaders, weights,
                 direct, sum, answer)
};

/// Reads `{x: [from, to], y: [from, to], input or row, output, units}`, where `units` is how many
/// to tell of. The grid is as fine as the network's size allows. Null while there is no center.
Nullable<Landscape> landscape_view(const Report& at, const Input& request);

}  // namespace trefoil::rbf
