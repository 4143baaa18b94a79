#pragma once

#include "base/parameters.hpp"

namespace trefoil {

enum class Scaling { standard, range, none };

/// The `scaling` row of a parameter table.
Spec scaling_spec();

/// Takes rows from a person's units to the floats that distances are measured in, and back:
/// scaled = (x - mean) / spread. Columns are always centered, even with no scaling, because that
/// changes no distance and lets a float keep the digits of a timestamp. Blanks stay blank.
class Scaler {
 public:
  Scaler() = default;
  /// Fits each column to the cells that `rows` has in it.
  Scaler(const Matrix& rows, Scaling scaling);

  [[nodiscard]] FloatMatrix scale(const Matrix& rows) const;
  [[nodiscard]] Matrix unscale(const FloatMatrix& rows) const;

  [[nodiscard]] const Vector& mean() const { return mean_; }
  /// 1 / spread. It is 0 for a constant column, which therefore scales to 0.
  [[nodiscard]] const Vector& factor() const { return factor_; }

 private:
  Vector mean_;
  Vector factor_;
};

}  // namespace trefoil
