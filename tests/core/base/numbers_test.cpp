#include <algorithm>
#include <cmath>
#include <map>

#include "base/random.hpp"
#include "fast/point_set.hpp"
#include "recipes.hpp"

namespace trefoil::test {

TEST_CASE("The generator is SplitMix64") {
  Random random;  // From state 0, whose first outputs are published.
  CHECK(random.bits() == 0xe220a8397b1dcdafU);
  CHECK(random.bits() == 0x6e789e6aa1b965f4U);
  CHECK(Random(1, Stream::data).bits() != Random(1, Stream::order).bits());
}

TEST_CASE("Normal draws have the moments 0, 1 and 3") {
  Random random(1, Stream::noise);
  Eigen::ArrayXd draws(40'000);
  for (double& draw : draws) draw = random.normal();
  CHECK(std::abs(draws.mean()) < 0.02);
  CHECK(std::abs(draws.square().mean() - 1) < 0.03);
  CHECK(std::abs(draws.square().square().mean() - 3) < 0.2);
}

TEST_CASE("Shuffles and samples give every order equally often") {
  Random random(1, Stream::order);
  std::map<std::vector<Index>, int> counts;
  for (int i = 0; i < 6000; ++i) {
    std::vector<Index> order = first_indices(3);
    random.shuffle(order);
    ++counts[order];
    ++counts[random.sample(3, 2)];
  }
  CHECK(counts.size() == 12);
  for (const auto& [order, count] : counts) CHECK(std::abs(count - 1000) < 120);
}

TEST_CASE("The vector exponential is as good as a float") {
  double worst = 0;
  for (int i = -8600; i <= 8600; ++i) {
    const float x = static_cast<float>(i) / 100;
    worst = std::max(worst, std::abs(simd::exp(simd::splat(x))[0] / std::exp(double{x}) - 1));
  }
  CHECK(worst < 2e-7);
  CHECK(simd::exp(simd::splat(0))[0] == 1);
}

TEST_CASE("A point set finds the nearest point at any size") {
  Random random(1, Stream::data);
  for (const Index size : {1, 5, 16, 37}) {
    FloatMatrix points(size + 1, 1 + size % 7);
    for (float& cell : points.reshaped()) cell = static_cast<float>(random.normal());
    Index expected = 0;
    (points.topRows(size).rowwise() - points.row(size)).rowwise().squaredNorm().minCoeff(&expected);
    CHECK(PointSet(points.topRows(size)).nearest(points.row(size).data()).index == expected);
  }
  const float origin = 0;
  CHECK(PointSet(FloatMatrix::Ones(40, 1)).nearest(&origin).index == 0);
}

}  // namespace trefoil::test
