// Synthetic curves, surfaces and classes of points.
#include <cmath>
#include <numbers>

#include "base/limits.hpp"
#include "rbf/demos/generators.hpp"
#include "som/demos/arm.hpp"

namespace trefoil::rbf {
namespace {

using std::numbers::pi;
using Point = std::array<double, 2>;

/// Classes A and B take turns. `place` maps a class and a uniform draw to a point.
Object two_classes(const Sampling& options, Random& random, Point (*place)(bool second, double u)) {
  Matrix inputs(options.count, 2);
  std::vector<std::string> labels;
  for (Index i = 0; i < options.count; ++i) {
    const Point point = place(i % 2 == 1, random.uniform());
    for (Index j = 0; j < 2; ++j) inputs(i, j) = point.at(j) + options.noise * random.normal();
    labels.emplace_back(i % 2 == 1 ? "B" : "A");
  }
  return {{"inputs", inputs}, {"labels", labels}};
}

Object moons(const Sampling& options, Random& random) {
  return two_classes(options, random, [](bool second, double u) {
    return second ? Point{1 - std::cos(pi * u), 0.5 - std::sin(pi * u)}
                  : Point{std::cos(pi * u), std::sin(pi * u)};
  });
}

Object circles(const Sampling& options, Random& random) {
  return two_classes(options, random, [](bool second, double u) {
    const double radius = second ? 0.45 : 1;
    return Point{radius * std::cos(2 * pi * u), radius * std::sin(2 * pi * u)};
  });
}

Object spirals(const Sampling& options, Random& random) {
  return two_classes(options, random, [](bool second, double u) {
    const double radius = std::sqrt(0.01 + 0.99 * u);
    const double angle = 3.5 * pi * radius + (second ? pi : 0);
    return Point{radius * std::cos(angle), radius * std::sin(angle)};
  });
}

/// Moons, and a third column of loud noise.
Object distracted_moons(const Sampling& options, Random& random) {
  Object data = moons(options, random);
  Matrix inputs(options.count, 3);
  inputs.leftCols(2) = data["inputs"].get<Matrix>();
  for (Index i = 0; i < options.count; ++i) inputs(i, 2) = 100 * random.normal();
  return data.merge({{"inputs", inputs}, {"names", std::vector<std::string>{"x1", "x2", "noise"}}});
}

/// Four round groups, each its own class: two far to the left, and two close together on the right.
Object groups(const Sampling& options, Random& random) {
  constexpr std::array<Point, 4> means{{{-2, 1.2}, {-2, -1.2}, {1.2, 0.7}, {2.2, -0.7}}};
  Matrix inputs(options.count, 2);
  std::vector<std::string> labels;
  for (Index i = 0; i < options.count; ++i) {
    for (Index j = 0; j < 2; ++j)
      inputs(i, j) = means.at(i % 4).at(j) + options.noise * random.normal();
    labels.emplace_back(1, static_cast<char>('A' + i % 4));
  }
  return {{"inputs", inputs}, {"labels", labels}};
}

/// A row for each of 200 values of x: x, then what `outputs` gives there.
template <class Outputs>
Matrix tabulate(double from, double to, Outputs outputs) {
  Matrix table(200, 1 + std::ssize(outputs(from)));
  for (Index i = 0; i < table.rows(); ++i) {
    table(i, 0) = from + (to - from) * static_cast<double>(i) / 199;
    std::ranges::copy(outputs(table(i, 0)), &table(i, 1));
  }
  return table;
}

/// One point in each of `count` equal stretches of [0, 1].
Object curve(const Sampling& options, Random& random) {
  const auto f = [](double x) {
    return std::array{std::sin(2 * pi * x) + 0.5 * std::sin(5 * pi * x)};
  };
  Matrix inputs(options.count, 1);
  Matrix targets(options.count, 1);
  for (Index i = 0; i < options.count; ++i) {
    inputs(i, 0) =
        (static_cast<double>(i) + random.uniform(0.15, 0.85)) / static_cast<double>(options.count);
    targets(i, 0) = f(inputs(i, 0))[0] + options.noise * random.normal();
  }
  return {{"inputs", inputs}, {"targets", targets}, {"truth", tabulate(0, 1, f)}};
}

/// Two overlapping classes on a line, from three Gaussians, with Bayes's P(class | x) as the truth.
Object overlap(const Sampling& options, Random& random) {
  constexpr std::array means{-2.0, 0.0, 2.2, 0.0};  // A has the two sides, and B the middle.
  const double sigma = std::max(options.noise, 0.2);
  Matrix inputs(options.count, 1);
  std::vector<std::string> labels;
  for (Index i = 0; i < options.count; ++i) {
    inputs(i, 0) = means.at(i % 4) + sigma * random.normal();
    labels.emplace_back(i % 2 == 1 ? "B" : "A");
  }
  const auto posterior = [&](double x) {
    const auto bump = [&](double mean) {
      return std::exp(-(x - mean) * (x - mean) / (2 * sigma * sigma));
    };
    const double a = bump(means[0]) + bump(means[2]);
    const double b = 2 * bump(means[1]);
    return std::array{a / (a + b), b / (a + b)};
  };
  return {{"inputs", inputs}, {"labels", labels}, {"truth", tabulate(-4, 4.2, posterior)}};
}

/// Where the hand of an arm with two joints ends up: a nonlinear map from two angles to two
/// lengths.
Object arm(const Sampling& options, Random& random) {
  Matrix angles(options.count, 2);
  Matrix hand(options.count, 2);
  for (Index i = 0; i < options.count; ++i) {
    const double shoulder = angles(i, 0) = random.uniform(-pi, pi);
    const double elbow = angles(i, 1) = random.uniform(-pi, pi);
    const som::Pair place = som::Pose{{shoulder, elbow}}.hand();
    for (const Index j : {0, 1}) hand(i, j) = place[j] + options.noise * random.normal();
  }
  return {{"inputs", angles},
          {"targets", hand},
          {"names", std::vector<std::string>{"shoulder angle", "elbow angle"}},
          {"targetNames", std::vector<std::string>{"hand x", "hand y"}}};
}

struct Ripple {
  Index count;
  Index dimensions;
};

/// The same wave along every axis of a cube: y = sum sin(pi x).
Object ripple(const Ripple& options, Random& random) {
  limits::check(static_cast<double>(options.count * options.dimensions), limits::cells,
                "data.count", "cells");
  Matrix inputs(options.count, options.dimensions);
  Matrix targets = Matrix::Zero(options.count, 1);
  for (Index i = 0; i < options.count; ++i) {
    for (Index j = 0; j < options.dimensions; ++j)
      targets(i, 0) += std::sin(pi * (inputs(i, j) = random.uniform(-1, 1)));
  }
  return {{"inputs", inputs}, {"targets", targets}};
}

/// Points in a square, each given a class by the toss of a coin.
Object coin_tosses(const Sampling& options, Random& random) {
  Matrix inputs(options.count, 2);
  std::vector<std::string> labels;
  for (Index i = 0; i < options.count; ++i) {
    for (Index j = 0; j < 2; ++j)
      inputs(i, j) = random.uniform(-1, 1) + options.noise * random.normal();
    labels.emplace_back(random.below(2) == 1 ? "B" : "A");
  }
  return {{"inputs", inputs}, {"labels", labels}};
}

}  // namespace

std::vector<Generator> point_generators() {
  const Parameters<Ripple> ripple_options{{&Ripple::count,
                                           {.key = "count",
                                            .label = "Points",
                                            .initial = 1500,
                                            .range = {1, limits::rows},
                                            .slider = {100, 5000, true},
                                            .help = "How many synthetic points to draw."}},
                                          {&Ripple::dimensions,
                                           {.key = "dimensions",
                                            .label = "Dimensions",
                                            .initial = 2,
                                            .range = {1, 100},
                                            .slider = {1, 8},
                                            .help = "The number of inputs."}}};
  return {generator("moons", sampling(300, 0.16), moons),
          generator("circles", sampling(300, 0.1), circles),
          generator("spirals", sampling(600, 0.035), spirals),
          generator("distractedMoons", sampling(400, 0.12), distracted_moons),
          generator("groups", sampling(240, 0.3), groups),
          generator("coinTosses", sampling(20, 0), coin_tosses),
          generator("curve", sampling(60, 0.15), curve),
          generator("overlap", sampling(1500, 0.7), overlap),
          generator("arm", sampling(500, 0.03), arm),
          generator("ripple", ripple_options, ripple)};
}

}  // namespace trefoil::rbf
