#include <cmath>

#include "data/labels.hpp"
#include "data/projection.hpp"
#include "data/scaler.hpp"
#include "recipes.hpp"

namespace trefoil::test {

TEST_CASE("Scaling skips blanks, zeroes a constant column and keeps a timestamp's digits") {
  const Matrix rows{{1.7e9, 5, 1}, {1.7e9 + 1, 5, blank}, {1.7e9 + 2, 5, 3}};
  const Scaler scaler(rows, Scaling::standard);
  const FloatMatrix scaled = scaler.scale(rows);
  CHECK(scaled.row(2).isApprox(FloatMatrix{{std::sqrt(1.5F), 0, 1}}));
  CHECK(std::isnan(scaled(1, 2)));
  CHECK((scaler.unscale(scaled.cast<double>()).row(2) - rows.row(2)).norm() < 1e-6);
  CHECK(Scaler(rows, Scaling::range).scale(rows).row(0) == FloatMatrix{{-0.5, 0, -0.5}});
  CHECK(Scaler(rows, Scaling::none).scale(rows).row(0) == FloatMatrix{{-1, 0, -1}});
}

TEST_CASE("A column that varies only by rounding is constant, unless its cells are whole") {
  const Scaler scaler(Matrix{{0.3, 1e15}, {0.1 + 0.2, 1e15 + 2}}, Scaling::standard);
  CHECK(scaler.factor() == Vector{{0, 1}});
}

TEST_CASE("Automatic scaling keeps the proportions of columns in one unit, and of no others") {
  const Matrix marks{{10, 40, 0}, {90, 70, 100}, {50, 55, 50}};
  const Scaler common(marks, std::nullopt);
  CHECK(common.scaling() == Scaling::common);
  // The columns' variances are 3200/3, 150 and 5000/3.
  CHECK(common.factor().isApproxToConstant(1 / std::sqrt(8650.0 / 9)));
  const Matrix birds{{38, 18, 3500}, {43, 16, 4100}, {48, 15, 4700}};
  CHECK(Scaler(birds, std::nullopt).scaling() == Scaling::standard);
}

TEST_CASE("Classes are sorted, and a blank label is no class") {
  const Labels labels = read_labels({List{"b", Value(), "a", ""}, "labels"}, 4);
  CHECK(labels.classes == std::vector<std::string>{"a", "b"});
  CHECK(labels.of_row == std::vector<Index>{1, unlabelled, 0, unlabelled});
}

TEST_CASE("The first principal axis of points on a line is that line") {
  for (const Index columns : {1, 3, 100}) {
    const FloatVector direction = FloatVector::LinSpaced(columns, 1, 2).normalized();
    const FloatMatrix rows = FloatVector::LinSpaced(3, 1, 5) * direction.transpose();
    const Projection projection = principal_components(rows, 2);
    CHECK(projection.axes.row(0).transpose().isApprox(direction.cast<double>(), 1e-5));
    CHECK(std::abs(projection.variances(0) - 8.0 / 3) < 1e-5);
    CHECK(projection.variances(1) < 1e-9);
    CHECK(std::abs(projection.project(rows)(2, 0) - 2) < 1e-5);
  }
}

}  // namespace trefoil::test
