#pragma once

#include <variant>

#include "rbf/centers/methods.hpp"

namespace trefoil::rbf {

/// The centers on their way to their places, by any of the methods. Cheap to copy.
class Placement {
 public:
  Placement(const Training& data, const Settings& settings);

  /// One event: an assignment, a move, a round of EM, an epoch of the map, or a greedy pick.
  bool step(const Training& data, const Settings& settings, Budget& budget);
  /// Puts one center somewhere else. The method goes on from there.
  void move(Index unit, const Vector& to);
  /// After a change of the rows.
  void forget_rows();

  /// What the width rule gives before the width factor; nothing when the budget is exhausted first.
  std::optional<Vector> widths(const Training& data, WidthRule rule, CenterSearch& search,
                               Budget& budget) const;
  [[nodiscard]] Vector widths(const Training& data, WidthRule rule) const;

  [[nodiscard]] const Centers& progress() const { return centers_; }
  [[nodiscard]] const Matrix& centers() const { return *centers_.now; }
  /// The method, if it is a `Method`; else null.
  template <class Method>
  [[nodiscard]] const Method* by() const {
    return std::get_if<Method>(&method_);
  }

 private:
  Centers centers_;
  /// Centers that are fixed, or sit on rows, are done before any step of k-means.
  std::variant<KMeans, MixtureMethod, MapMethod, GreedyMethod> method_;
};

}  // namespace trefoil::rbf
