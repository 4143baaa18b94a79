#include <algorithm>

#include "base/point_set.hpp"
#include "maps.hpp"

namespace trefoil::test::maps {
namespace {

/// The plain search: every distance, sorted, with ties to the lowest index.
std::vector<std::pair<float, Index>> ranking(const FloatMatrix& points, const float* x) {
  std::vector<std::pair<float, Index>> all;
  for (Index i = 0; i < points.rows(); ++i) {
    float sum = 0;
    for (Index j = 0; j < points.cols(); ++j) {
      if (!std::isnan(x[j])) sum += (x[j] - points(i, j)) * (x[j] - points(i, j));
    }
    all.emplace_back(sum, i);
  }
  std::ranges::partial_sort(all, all.begin() + std::min<Index>(2, points.rows()));
  return all;
}

void check_searches(const FloatMatrix& points, const FloatMatrix& rows) {
  const PointSet set(points);
  std::vector<Nearest> one(rows.rows() - 1);
  std::vector<TwoNearest> two(rows.rows() - 1);
  std::vector<Index> indices(rows.rows() - 1);
  set.nearest(rows, 1, indices);
  set.nearest(rows, 1, one);
  set.two_nearest(rows, 1, two);
  const auto pair = [](Nearest found) { return std::pair(found.squared_distance, found.index); };
  for (Index i = 1; i < rows.rows(); ++i) {
    const auto expected = ranking(points, rows.row(i).data());
    REQUIRE(pair(set.nearest(rows.row(i).data())) == expected[0]);
    REQUIRE(pair(one[i - 1]) == expected[0]);
    REQUIRE(indices[i - 1] == expected[0].second);
    REQUIRE(pair(two[i - 1][0]) == expected[0]);
    if (points.rows() > 1) REQUIRE(pair(two[i - 1][1]) == expected[1]);
  }
}

}  // namespace

TEST_CASE("Every search finds what the plain one finds, to the bit") {
  for (const Index size : {1, 2, 17, 70, 301}) {
    for (const Index columns : {1, 2, 3, 9, 64}) {
      CAPTURE(size, columns);
      const FloatMatrix points = noise(size, columns, 1).cast<float>();
      FloatMatrix rows = noise(40, columns, 2).cast<float>();
      rows(3, 0) = static_cast<float>(blank);
      rows.row(4).setZero();
      rows.row(5) *= 1e6F;
      rows.row(6) = points.row(size - 1);
      check_searches(points, rows);
      check_searches(points.array().round(), rows.array().round());  // Many exact ties.
      check_searches(points * 1e-5F, rows);                          // A collapsed map.
      check_searches(points.array() + 300, rows.array() + 300);      // Far from the origin.
      check_searches(points * 1e-20F, rows * 1e-20F);
      check_searches(points * 0, rows);
      // Near a plane, as a map's units are, so that most balls stay closed.
      const FloatMatrix plane = noise(2, columns, 3).cast<float>();
      check_searches(noise(size, 2).cast<float>() * plane,
                     noise(40, 2, 4).cast<float>() * plane + rows / 4);
    }
  }
}

TEST_CASE("Pulling and searching in one pass equals doing one after the other") {
  for (const Index columns : {1, 2, 3, 7}) {
    const FloatMatrix points = noise(37, columns).cast<float>();
    const FloatMatrix x = noise(2, columns, 2).cast<float>();
    PointSet fused(points);
    std::vector<float> shares(fused.padded_size());
    FloatMatrix expected = points;
    for (Index i = 16; i < 37; ++i) {
      shares[i] = static_cast<float>(i) / 40;
      expected.row(i) += shares[i] * (x.row(0) - points.row(i));
    }
    const Nearest found = fused.pull_then_nearest(x.row(0).data(), shares.data(), x.row(1).data());
    CHECK(fused.points() == expected);
    CHECK(std::pair(found.squared_distance, found.index) == ranking(expected, x.row(1).data())[0]);
  }
}

}  // namespace trefoil::test::maps
