#include "data/scaler.hpp"

#include <algorithm>
#include <cmath>

namespace trefoil {
namespace {

/// Sums are taken about the first value, so that a large offset costs no digits.
struct ColumnSummary {
  double count = 0;
  double first = 0;
  double sum = 0;
  double sum_of_squares = 0;
  double min = infinity;
  double max = -infinity;

  void add(double x) {
    if (std::isnan(x)) return;
    if (count++ == 0) first = x;
    sum += x - first;
    sum_of_squares += (x - first) * (x - first);
    min = std::min(min, x);
    max = std::max(max, x);
  }

  [[nodiscard]] double mean() const { return count > 0 ? first + sum / count : 0; }

  [[nodiscard]] double spread(Scaling scaling) const {
    if (scaling == Scaling::none) return 1;
    if (count == 0) return 0;
    if (scaling == Scaling::range) return max - min;
    return std::sqrt(std::max(0.0, (sum_of_squares - sum * sum / count) / count));
  }
};

}  // namespace

Spec scaling_spec() {
  return {.key = "scaling",
          .label = "Column scaling",
          .initial = "standard",
          .choices = {{"standard", "Standard"}, {"range", "Range"}, {"none", "None"}},
          .help =
              "Divides each column by its standard deviation or its range, so that no column "
              "rules the distances through its unit alone."};
}

Scaler::Scaler(const Matrix& rows, Scaling scaling) : mean_(rows.cols()), factor_(rows.cols()) {
  std::vector<ColumnSummary> columns(rows.cols());
  for (Index i = 0; i < rows.rows(); ++i) {
    for (Index j = 0; j < rows.cols(); ++j) columns[j].add(rows(i, j));
  }
  for (Index j = 0; j < rows.cols(); ++j) {
    const double spread = columns[j].spread(scaling);
    mean_(j) = columns[j].mean();
    factor_(j) = spread > std::numeric_limits<double>::min() ? 1 / spread : 0;
  }
}

FloatMatrix Scaler::scale(const Matrix& rows) const {
  FloatMatrix scaled(rows.rows(), rows.cols());
  for (Index i = 0; i < rows.rows(); ++i) {
    scaled.row(i) = (rows.row(i).transpose() - mean_).cwiseProduct(factor_).cast<float>();
  }
  return scaled;
}

Matrix Scaler::unscale(const FloatMatrix& rows) const {
  const Vector spread = (factor_.array() > 0).select(factor_.cwiseInverse(), 0.0);
  Matrix unscaled(rows.rows(), rows.cols());
  for (Index i = 0; i < rows.rows(); ++i) {
    for (Index j = 0; j < rows.cols(); ++j) {
      // A 0 comes back as the float's rounding of the mean, and should be 0 again.
      const double x = rows(i, j) * spread(j) + mean_(j);
      unscaled(i, j) = std::abs(x) < 0x1p-23 * std::abs(mean_(j)) ? 0 : x;
    }
  }
  return unscaled;
}

}  // namespace trefoil
