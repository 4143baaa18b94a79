#pragma once

#include "base/parameters.hpp"

namespace trefoil {

enum class Scaling { standard, range, none, common };

/// The `scaling` row of a parameter table.
Spec scaling_spec();

/// Takes rows from a person's units to the floats that distances are measured in, and back:
/// scaled = (x - mean) / spread. Columns are always centered, even with no scaling, because that
/// changes no distance and lets a float keep the digits of a timestamp. Blanks stay blank.
class Scaler {
 public:
  Scaler() = default;
  /// Fits each column to the cells that `rows` has in it. Where the scaling is left open, it is
  /// common for columns that look like one unit, and else standard.
  Scaler(const Matrix& rows, std::optional<Scaling> scaling);

  /// Multiplies each scaled column by its weight.
  void weigh(const Vector& weights) { factor_.array() *= weights.array(); }

  [[nodiscard]] FloatMatrix scale(const Matrix& rows) const;
  [[nodiscard]] Matrix unscale(const FloatMatrix& rows) const;

  [[nodiscard]] Scaling scaling() const { return scaling_; }
  [[nodiscard]] const Vector& mean() const { return mean_; }
  /// 1 / spread. It is 0 for a constant column, which therefore scales to 0.
  [[nodiscard]] const Vector& factor() const { return factor_; }

 private:
  Scaling scaling_ = Scaling::none;
  Vector mean_;
  Vector factor_;
};

}  // namespace trefoil
