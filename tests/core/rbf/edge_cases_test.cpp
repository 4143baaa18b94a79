#include <catch2/generators/catch_generators.hpp>
#include <cmath>

#include "recipes.hpp"

namespace trefoil::test::rbf_edges {
namespace {

Matrix column(const std::vector<double>& values) { return Value(values).get<Vector>(); }

std::unique_ptr<Run> fit(const Matrix& inputs, const Matrix& targets, const Object& params) {
  return finished(
      recipe("rbf", {{"inputs", inputs}, {"targets", targets}},
             Object{{"scaling", "none"}, {"ridge", 0}, {"testFraction", 0}}.merge(params)));
}

double gap(const Value& actual, const Matrix& expected) {
  return (actual.get<Matrix>() - expected).cwiseAbs().maxCoeff();
}

bool mentions(const Run& run, const char* words) {
  const Value notices = run.frame()["notices"];
  return std::ranges::any_of(notices.get<List>(), [&](const Value& notice) {
    return notice.get<std::string>().find(words) != std::string::npos;
  });
}

TEST_CASE("RBF: XOR with two centers") {
  const Matrix inputs{{0, 0}, {0, 1}, {1, 0}, {1, 1}};
  const auto run = fit(inputs, column({0, 1, 1, 0}),
                       {{"centerMethod", "fixed"},
                        {"initialCenters", Matrix{{0, 0}, {1, 1}}},
                        {"width", std::sqrt(0.5)}});
  CHECK(gap(run->model()["weights"], column({-2.5027, -2.5027})) < 1e-4);
  CHECK(std::abs(run->model()["bias"].get<Vector>()(0) - 2.8413) < 1e-4);
  CHECK(gap(run->predict(inputs), column({0, 1, 1, 0})) < 1e-12);
}

TEST_CASE("RBF: a repeated input gets its mean target, and the rank is reported") {
  const Matrix inputs = column({0, 1, 1, 2});
  const auto run =
      fit(inputs, column({0, 1, 3, 0}), {{"centerMethod", "all"}, {"bias", GENERATE(true, false)}});
  CHECK(gap(run->predict(inputs), column({0, 2, 2, 0})) < 1e-9);
  CHECK(run->model()["rank"] == 3);
  CHECK(mentions(*run, "lost rank: 3 of 4"));
}

TEST_CASE("RBF: very wide units lose rank and stay finite") {
  const Matrix inputs = Vector::LinSpaced(20, 0, 1);
  const auto run =
      fit(inputs, (6.28 * inputs.array()).sin(), {{"centerMethod", "all"}, {"width", 10}});
  CHECK(run->predict(inputs).get<Matrix>().allFinite());
  CHECK(mentions(*run, "lost rank"));
}

TEST_CASE("RBF: an empty center moves to a row") {
  const Matrix inputs = column({0, 1, 10, 11});
  const auto run = fit(inputs, inputs, {{"initialCenters", column({0, 10, 100})}});
  run->seek(Boundary{.of = Boundary::Of::phase, .from = 0, .forward = true});
  CHECK(run->frame()["event"]["squaredError"] == 0.5);
  CHECK(gap(run->model()["centers"], column({0, 10.5, 1})) < 1e-6);
}

TEST_CASE("RBF: more centers than different rows") {
  const Matrix inputs = column({0, 0, 1, 1});
  const auto run =
      fit(inputs, inputs,
          GENERATE(Object{{"centers", 3}}, Object{{"initialCenters", column({0, 1, 5})}}));
  CHECK(run->model()["centers"].get<Matrix>().rows() == 2);
  CHECK(run->model()["widths"].get<Vector>().minCoeff() > 0);
  CHECK(mentions(*run, "2 of the 3 centers"));
}

TEST_CASE("RBF: a constant column, one center or one row still give positive widths") {
  const char* method = GENERATE("kmeans", "mixture", "som", "random", "all", "fixed", "greedy");
  const char* rule = GENERATE("nearest", "span", "cluster", "fixed");
  const auto [rows, centers] = GENERATE(std::pair{3, 3}, std::pair{3, 1}, std::pair{1, 1});
  INFO(method << " " << rule << " " << rows << " " << centers);
  const Matrix inputs = Matrix{{0, 5}, {1, 5}, {2, 5}}.topRows(rows);
  const auto run = fit(inputs, column({1, 3, 2}).topRows(rows),
                       {{"centerMethod", method},
                        {"widthRule", rule},
                        {"centers", centers},
                        {"scaling", "standard"}});
  CHECK(run->model()["widths"].get<Vector>().minCoeff() > 0);
  CHECK(run->predict(inputs).get<Matrix>().allFinite());
}

TEST_CASE("RBF: a normalized basis answers far from every center, and its lost rank is no news") {
  const Matrix ends = column({0, 1});
  const auto run = fit(ends, ends,
                       {{"centerMethod", "all"},
                        {"solver", "average"},
                        {"width", 1},
                        {"kernel", GENERATE("gaussian", "logistic")}});
  CHECK(gap(run->predict(column({1000, -1000})), column({1, 0})) < 1e-12);
  const Matrix inputs = column({0, 1, 2, 3, 4});
  const auto with_bias = fit(inputs, inputs, {{"centers", 2}, {"normalized", true}});
  CHECK(with_bias->model()["rank"] == 2);
  CHECK_FALSE(mentions(*with_bias, "rank"));
}

TEST_CASE("RBF: timestamps are as accurate as small numbers") {
  const Object params{{"centers", 2}, {"scaling", GENERATE("none", "standard", "range")}};
  const Matrix small = column({0, 1, 2});
  const Matrix large = small.array() + 1.7e9;
  const Matrix targets = column({1, 4, 2});
  CHECK(gap(fit(large, targets, params)->predict(large),
            fit(small, targets, params)->predict(small).get<Matrix>()) < 1e-9);
}

TEST_CASE("RBF: a gradient step that is too large ends in the last finite state, and says why") {
  const Matrix inputs = column({0, 1, 2, 3});
  const auto run = fit(inputs, column({0, 1, 0, 1}),
                       {{"centers", 2},
                        {"solver", GENERATE("batch", "online")},
                        {"adapt", GENERATE(false, true)},
                        {"rate", 50}});
  CHECK(run->frame()["status"] == "diverged");
  CHECK(run->predict(inputs).get<Matrix>().allFinite());
  CHECK(mentions(*run, "too large"));
}

TEST_CASE("RBF: a series trains only on what was known before its first held-out forecast") {
  const auto run = finished(
      recipe("rbf", {{"series", Vector(Vector::LinSpaced(60, 0, 59))}, {"lags", 3}, {"horizon", 5}},
             {{"testFraction", 0.2}}));
  const Value rows = run->view(Object{{"name", "rows"}, {"count", 100}});
  const auto& roles = rows["roles"].get<Vector>();
  const auto first_held = std::find(roles.begin(), roles.end(), 1) - roles.begin();
  const auto last_trained = (roles.array() == 0).count() - 1;
  // Each value is its own time.
  CHECK(rows["targets"].get<Matrix>()(last_trained, 0) ==
        rows["inputs"].get<Matrix>()(first_held, 0));
  const Value baselines = run->view(Object{{"name", "baselines"}});
  CHECK(baselines["persistence"]["rmse"] == 5);
  CHECK(baselines["linear"]["rmse"].get<double>() < 1e-9);
}

}  // namespace
}  // namespace trefoil::test::rbf_edges
