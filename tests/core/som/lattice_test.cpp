#include <cmath>

#include "maps.hpp"
#include "som/batch.hpp"

namespace trefoil::test::maps {

using som::Lattice;
using som::Tiling;

namespace {

std::vector<int> neighbor_counts(const Lattice& lattice) {
  std::vector<int> counts(lattice.size());
  for (const auto& edge : lattice.edges()) {
    for (const Index unit : edge) ++counts[unit];
  }
  return counts;
}

/// From the units' places alone: on a torus, the nearest of nine copies of the sheet.
double plain_distance(const Lattice& lattice, Index a, Index b) {
  const double height =
      static_cast<double>(lattice.rows()) * (lattice.hexagonal() ? std::sqrt(0.75) : 1);
  const double copies = lattice.toroidal() ? 1 : 0;
  double least = infinity;
  for (const double i : {-copies, 0.0, copies}) {
    for (const double j : {-copies, 0.0, copies}) {
      const double dx =
          lattice.place(a)[0] - lattice.place(b)[0] + i * static_cast<double>(lattice.columns());
      least =
          std::min(least, std::hypot(dx, lattice.place(a)[1] - lattice.place(b)[1] + j * height));
    }
  }
  return least;
}

double plain_h(const Lattice& lattice, Index a, Index b, som::Neighborhood neighborhood) {
  const double d = plain_distance(lattice, a, b);
  const double r = neighborhood.radius;
  if (r == 0 || neighborhood.falloff == som::Falloff::bubble) return d <= r + 1e-9 ? 1 : 0;
  return std::exp(-d * d / (2 * r * r));
}

template <class Check>
void for_many_neighborhoods(Check check) {
  for (const auto [rows, columns] : {std::pair{1, 1}, {1, 7}, {6, 1}, {2, 2}, {4, 5}, {2, 19}}) {
    for (const int kind : {0, 1, 2, 3}) {
      const Lattice lattice(rows, columns, static_cast<Tiling>(kind % 2), kind >= 2);
      for (const double radius : {0.0, 0.4, 1.0, std::sqrt(3.0), 4.0}) {
        CAPTURE(rows, columns, kind, radius);
        check(lattice, som::Neighborhood{som::Falloff::bubble, radius});
        check(lattice, som::Neighborhood{som::Falloff::gaussian, radius});
      }
    }
  }
}

}  // namespace

TEST_CASE("The middle of a 3 x 3 hexagonal map has six units at 1 and two at the root of 3") {
  const Lattice lattice(3, 3, Tiling::hexagonal);
  std::vector<float> squares(9);
  for (Index unit = 0; unit < 9; ++unit) squares[unit] = lattice.squared_distance(4, unit);
  CHECK(squares == std::vector<float>{3, 1, 1, 1, 0, 1, 3, 1, 1});
}

TEST_CASE("Units have the right numbers of neighbors") {
  CHECK(neighbor_counts({2, 3, Tiling::hexagonal}) == std::vector{2, 4, 3, 3, 4, 2});
  CHECK(neighbor_counts({4, 3, Tiling::hexagonal, true}) == std::vector(12, 6));
  CHECK(neighbor_counts({3, 3, Tiling::rectangular, true}) == std::vector(9, 4));
  CHECK(neighbor_counts({2, 2, Tiling::rectangular, true}) == std::vector(4, 2));
  CHECK(neighbor_counts({1, 5, Tiling::hexagonal, true}) == std::vector(5, 2));
}

TEST_CASE("A hexagonal torus with an odd number of rows is refused, and never chosen") {
  Object params{{"lattice", "hexagonal"}, {"toroidal", true}};
  for (const Index rows : {30, 60, 100, 150}) {
    CHECK(refusal(recipe("som", {{"inputs", noise(rows, 2)}}, params)) == "accepted");
  }
  CHECK(refusal(recipe("som", {{"inputs", noise(9, 2)}}, params.set("rows", 3))) ==
        "range params.rows");
}

TEST_CASE("Online neighborhoods follow their formulas on every lattice") {
  for_many_neighborhoods([](const Lattice& lattice, som::Neighborhood neighborhood) {
    som::Shares shares(lattice);
    double worst = 0;
    for (Index a = 0; a < lattice.size(); ++a) {
      shares.spread(lattice, a, neighborhood, 0.5);
      for (Index b = 0; b < lattice.size() + PointSet::block_size; ++b) {
        const double h = b < lattice.size() ? plain_h(lattice, a, b, neighborhood) : 0;
        worst = std::max(worst, std::abs(shares.data()[b] - 0.5 * h));
      }
    }
    REQUIRE(worst < 2e-7);
  });
}

TEST_CASE("A batch epoch is the weighted mean on every lattice, blanks aside") {
  FloatMatrix rows = noise(12, 3).cast<float>();
  rows(5, 1) = rows(7, 0) = static_cast<float>(blank);
  rows.row(9).setConstant(static_cast<float>(blank));
  for_many_neighborhoods([&](const Lattice& lattice, som::Neighborhood neighborhood) {
    const FloatMatrix weights = noise(lattice.size(), 3, 2).cast<float>();
    Matrix sums = Matrix::Zero(lattice.size(), 3);
    Matrix mass = sums;
    for (Index i = 0; i < rows.rows(); ++i) {
      const Index winner = PointSet(weights).nearest(rows.row(i).data()).index;
      for (Index unit = 0; unit < lattice.size(); ++unit) {
        const double h = plain_h(lattice, winner, unit, neighborhood);
        for (Index j = 0; j < 3; ++j) {
          if (std::isnan(rows(i, j))) continue;
          sums(unit, j) += h * rows(i, j);
          mass(unit, j) += h;
        }
      }
    }
    const FloatMatrix expected =
        (mass.array() > 0).select(sums.cwiseQuotient(mass).cast<float>(), weights);
    REQUIRE((som::batch_epoch(rows, lattice, weights, neighborhood) - expected).norm() < 1e-5);
  });
}

}  // namespace trefoil::test::maps
