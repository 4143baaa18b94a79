#pragma once

#include <memory>
#include <span>

#include "base/types.hpp"

namespace trefoil::rbf {

enum class Kernel { gaussian, logistic, multiquadric, inverse_multiquadric, thin_plate };

/// Replaces each r^2 by g(r), where r = |x - v| / sigma.
void apply_kernel(Kernel kernel, std::span<double> squared_radii);

/// Replaces each r^2 by g(r) / sum g, even so far away that every g rounds to 0.
void apply_normalized_kernel(Kernel kernel, std::span<double> squared_radii);

/// Long tables are worked through in blocks of this many rows, so that Phi is never held whole.
inline constexpr Index block_rows = 128;

/// The hidden units, in scaled units.
class Layer {
 public:
  struct Form {
    Kernel kernel;
    bool normalized;
    bool bias;
  };

  Layer(Form form, Matrix centers, Vector widths);

  [[nodiscard]] const Form& form() const { return form_; }
  [[nodiscard]] const Matrix& centers() const { return centers_; }
  [[nodiscard]] const Vector& widths() const { return widths_; }
  [[nodiscard]] Index units() const { return centers_.rows(); }
  /// The columns of Phi: one for each unit, then a column of ones for the bias.
  [[nodiscard]] Index columns() const { return units() + (form_.bias ? 1 : 0); }
  /// The work of one row of Phi, in a Budget's units.
  [[nodiscard]] Index cost() const { return units() * (2 * centers_.cols() + 20); }

  /// r^2 = |x - v|^2 / sigma^2 for each unit.
  void squared_radii(const double* x, std::span<double> out) const;
  /// Turns those, in place, into one row of Phi.
  void respond(double* phi) const;
  /// Both in turn.
  void activate(const double* x, double* phi) const;
  /// Phi for `count` rows of `x`, from `first` on.
  [[nodiscard]] Matrix design(const Matrix& x, Index first, Index count) const;
  [[nodiscard]] Matrix design(const Matrix& x) const { return design(x, 0, x.rows()); }

 private:
  Form form_;
  Matrix centers_;
  Vector widths_;
  Matrix center_columns_;
  Vector inverse_squares_;
};

/// y = sum w g(r) + b
struct Network {
  std::shared_ptr<const Layer> layer;
  Matrix weights;  ///< A row for each column of Phi, so the bias is last. Empty until trained.

  [[nodiscard]] bool trained() const { return weights.size() > 0; }
  [[nodiscard]] Vector bias() const;
  /// Y = Phi W
  [[nodiscard]] Matrix outputs(const Matrix& x) const;
};

}  // namespace trefoil::rbf
