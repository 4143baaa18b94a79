
#include <numbers>

#include "maps.hpp"
#include "som/analysis.hpp"
#include "som/tuning/trial.hpp"

namespace trefoil::test::maps {
namespace {

Object four_vectors(const Object& more = {}, const List& edits = {}) {
  const Matrix inputs{{1, 1, 1, 0}, {0, 0, 0, 1}, {1, 1, 0, 0}, {0, 0, 1, 1}};
  const Matrix weights{{0.2, 0.3, 0.5, 0.1}, {0.4, 0.2, 0.3, 0.1}, {0.1, 0.2, 0.5, 0.1}};
  Object params{
      {"rows", 1},   {"initialWeights", weights},   {"scaling", "none"}, {"order", "sequential"},
      {"rate", 0.3}, {"rateSchedule", "geometric"}, {"rateFactor", 0.2}, {"radius", 0},
      {"epochs", 50}};
  return recipe("som", {{"inputs", inputs}}, params.merge(more), edits);
}

Object edit(Step step, const char* kind, Object details) {
  return details.set("step", step).set("kind", kind);
}

}  // namespace

TEST_CASE("The frames of the four-vector example hold its numbers") {
  const std::vector<std::vector<double>> distances{
      {1.39, 1.5, 1.71}, {1.7411, 1.1, 1.11}, {0.9811, 1.439, 1.71}, {2.002739, 1.119, 1.11}};
  const std::vector<std::vector<double>> after{{0.44, 0.51, 0.65, 0.07},
                                               {0.28, 0.14, 0.21, 0.37},
                                               {0.608, 0.657, 0.455, 0.049},
                                               {0.07, 0.14, 0.65, 0.37}};
  const auto run = open(four_vectors());
  for (const Step step : {0, 1, 2, 3}) {
    run->seek(step + 1);
    const Value event = run->frame()["event"];
    CHECK(gap(event["squaredDistances"], distances[step]) < 1e-6);
    CHECK(event["unit"] == std::array{0, 1, 0, 2}.at(step));
    CHECK(gap(event["after"], after[step]) < 1e-6);
  }
  run->seek(Step{5});
  CHECK(number(run->frame()["event"]["rate"]) == Approx(0.06));
}

TEST_CASE("A step's numbers show no rounding noise, and keep a small column beside a huge one") {
  const Matrix inputs{{0.3, 0.7, 1.7e9, 0.5}, {0.1, 0.1, 1.8e9, 0.25}, {0.8, 0.3, 1.9e9, 0}};
  const auto run =
      open(recipe("som", {{"inputs", inputs}},
                  {{"initialWeights", Matrix{{0.3, 0, 1.7e9, 0.25}}}, {"order", "sequential"}}));
  run->seek(Step{1});
  const Value event = run->frame()["event"];
  CHECK(event["before"].get<Vector>()(1) == 0);
  CHECK(event["difference"].get<Vector>()(0) == 0);
  CHECK(event["difference"].get<Vector>()(3) == Approx(0.25));
}

TEST_CASE("A map says why it stopped") {
  CHECK(finished(four_vectors({{"steadyChange", 0}}))->model()["stop"] == "epochs");
  const auto steady = finished(four_vectors());
  CHECK(steady->model()["stop"] == "steady");
  CHECK(steady->model()["status"] == "converged");
  CHECK(steady->step() < 50);

  for (const char* algorithm : {"online", "batch"}) {
    const auto run = finished(
        recipe("som", {{"inputs", noise(50, 2)}}, {{"algorithm", algorithm}, {"tolerance", 0.5}}));
    CHECK(run->model()["stop"] == "tolerance");
    CHECK(number(run->model()["quantizationError"]) <= 0.5);
    run->seek(Boundary{Boundary::Of::round, run->step(), false});
    CHECK(number(run->model()["quantizationError"]) > 0.5);
  }
}

TEST_CASE("A map that rests under a wide bubble does not stop before the bubble narrows") {
  const Object params{{"algorithm", "batch"},
                      {"neighborhood", "bubble"},
                      {"rows", 1},
                      {"columns", 4},
                      {"radius", 9}};
  CHECK(trained(noise(30, 1), params)["stop"] == "epochs");
}

TEST_CASE("Schedules run between their ends") {
  using enum som::RateSchedule;
  CHECK(som::rate_decay(linear, 0.8, 0.2).at(0.25) == Approx(0.6));
  CHECK(som::rate_decay(exponential, 0.8, 0.2).at(0.5) == Approx(0.4));
  CHECK(som::rate_decay(constant, 0.8, 0.2).at(0.5) == 0.8);
  CHECK(som::Decay::exponential(5, 0).at(1) == Approx(0.05));
  CHECK(som::Decay::exponential(3, 3).at(0.7) == 3);
  CHECK(som::Decay::exponential(0, 0).at(0.5) == 0);
  CHECK(som::Decay::exponential(0, 2).at(0.5) == 1);
}

TEST_CASE("The measures of a map have their textbook values") {
  CHECK(gap(frozen(column({0}), column({0, 1, 2, 3}))["uMatrix"], {1, 1, 1, 1}) == 0);
  CHECK(frozen(column({0.4}), column({0, 10, 20, 1}), {{"toroidal", true}})["topographicError"] ==
        0);
  CHECK(frozen(column({0.4}), column({0, 10, 20, 1}))["topographicError"] == 1);
  CHECK(frozen(Matrix{{3, 4}}, Matrix{{0, 0}})["quantizationError"] == 5);
}

TEST_CASE("A PCA start lies in the data's plane, centered on its mean") {
  const Matrix tilted = (noise(60, 2) * Matrix{{2, 1, 3}, {0, 1, 1}}).array() + 7;  // x + y - z = 7
  for (const char* lattice : {"rectangular", "hexagonal"}) {
    const Matrix weights =
        trained(tilted, {{"epochs", 0}, {"lattice", lattice}})["weights"].get<Matrix>();
    CHECK(((weights * Vector{{1, 1, -1}}).array() - 7).matrix().norm() < 1e-4);
    CHECK((weights.colwise().mean() - tilted.colwise().mean()).norm() < 1e-5);
    CHECK((weights.row(0) - weights.row(1)).norm() > 0.1);
  }
  for (const Matrix& data : {noise(9, 1), noise(1, 3)}) {
    CHECK(trained(data, {{"epochs", 0}, {"rows", 3}})["weights"].get<Matrix>().allFinite());
    CHECK(trained(data)["weights"].get<Matrix>().allFinite());
  }
}

TEST_CASE("100 zeros followed by 100 tens both get a unit") {
  Matrix rows = Matrix::Zero(200, 1);
  rows.bottomRows(100).setConstant(10);
  for (const char* algorithm : {"online", "batch"}) {
    for (const char* start : {"pca", "random", "sample"}) {
      const Object model = trained(rows, {{"algorithm", algorithm}, {"start", start}});
      CHECK(model["weights"].get<Matrix>().minCoeff() == Approx(0).margin(0.01));
      CHECK(model["weights"].get<Matrix>().maxCoeff() == Approx(10).margin(0.01));
    }
  }
}

TEST_CASE("With standard scaling, multiplying a column by 1,000 leaves the winners as they were") {
  const auto winners = [](double factor) {
    Matrix rows = noise(80, 3);
    rows.col(1) *= factor;
    return finished(recipe("som", {{"inputs", rows}}, {{"scaling", "standard"}}))->predict(rows);
  };
  CHECK(winners(1) == winners(1000));
}

TEST_CASE("Blank cells take no part, and a blank row has no winner") {
  const Matrix rows{{blank, 9}, {blank, blank}, {1, 1}};
  const auto run = open(recipe("som", {{"inputs", rows}},
                               {{"initialWeights", Matrix{{0, 0}, {100, 5}}},
                                {"scaling", "none"},
                                {"order", "sequential"},
                                {"radius", 0}}));
  CHECK(number(run->model()["quantizationError"]) == Approx((4 + std::sqrt(2)) / 2));
  CHECK(run->predict(rows) == Vector{{1, blank, 0}});
  run->seek(Step{2});
  CHECK(run->frame()["event"]["unit"].is_null());
  CHECK(run->model()["weights"] == Matrix{{0, 0}, {100, 7}});
}

TEST_CASE("Units take the labels of their rows, and score rows that were held out") {
  using Names = std::vector<std::string>;
  const Object data{{"inputs", column({0, 1, 2, 19, 21, 22})},
                    {"labels", Names{"b", "b", "a", "c", "a", ""}},
                    {"testInputs", column({9, 20, 0, 0})},
                    {"testLabels", Names{"b", "a", "d", ""}}};
  const Object model =
      finished(recipe("som", data, {{"initialWeights", column({0, 10, 20})}, {"epochs", 0}}))
          ->model();
  CHECK(model["hits"] == Vector{{3, 0, 3}});
  CHECK(model["labels"] == Vector{{1, blank, 0}});
  CHECK(number(model["purity"]) == Approx(3.0 / 5));
  CHECK(number(model["testAccuracy"]) == Approx(2.0 / 3));
}

TEST_CASE("Clusters are paired with classes one to one, for the most agreement") {
  // Cluster 0 has three rows of class 0 and two of class 1; cluster 1 has two of class 0.
  const auto agreement =
      som::match_clusters({0, 1}, {0, 0, 0, 0, 0, 1, 1}, {0, 0, 0, 1, 1, 0, 0}, 2);
  CHECK(agreement.class_of_cluster == std::vector<Index>{1, 0});
  CHECK(agreement.share == Approx(4.0 / 7));
  CHECK(som::cluster_units(column({9, 0, 9.1, 5, 0.1}).cast<float>(), 3) ==
        std::vector<Index>{0, 1, 0, 2, 1});
}

TEST_CASE("An input of one's own is learned like any other") {
  const auto run = open(four_vectors({}, {edit(1, "present", {{"input", Vector{{0, 0, 0, 1}}}})}));
  run->seek(Step{1});
  CHECK(gap(run->frame()["event"]["after"], {0.28, 0.14, 0.21, 0.37}) < 1e-6);
  run->seek(Step{2});
  CHECK(run->frame()["event"]["row"] == 0);
}

TEST_CASE("A unit goes where it is dragged, and a finished map heals") {
  for (const Index columns : {2, 5}) {
    Object plain = recipe("som", {{"inputs", noise(100, columns)}},
                          {{"rows", 5}, {"columns", 5}, {"epochs", 10}});
    const auto run = open(
        plain.set("edits", List{edit(1001, "move", {{"unit", 12}, {"at", Vector{{30, -20}}}})}));
    run->seek(Step{1001});
    CHECK(run->frame()["points"].get<Matrix>()(12, 0) == Approx(30));
    CHECK(run->frame()["points"].get<Matrix>()(12, 1) == Approx(-20));
    CHECK(run->frame()["phase"] == "healing");
    run->finish();
    CHECK(run->step() == 1501);
    CHECK(run->frame()["points"].get<Matrix>().row(12).norm() < 2);
  }
}

TEST_CASE("A picture's coding is scored on its own pixels") {
  // Blocks (0 0 / 0 0) and, from the overhanging column, (10 10 / 30 30); the codes are 0 and 20.
  const Object data{{"pixels", Matrix{{0, 0, 10}, {0, 0, 30}}}};
  const Object params{
      {"blockSize", 2}, {"epochs", 0}, {"initialWeights", Matrix{{0, 0, 0, 0}, {20, 20, 20, 20}}}};
  const Object model = finished(recipe("som", data, params))->model();
  CHECK(number(model["psnr"]) == Approx(10 * std::log10(255.0 * 255 / (200.0 / 6))));
  CHECK(number(model["bitsPerPixel"]) == Approx(2.0 / 6));
}

TEST_CASE("Texture features are the mean differences across and down") {
  const Object data{{"pixels", Matrix{{0, 4, 0}, {1, 5, 1}, {2, 6, 2}}}};
  for (const int window : {1, 3, 99}) {
    const auto run = open(recipe("som", data, {{"features", "texture"}, {"window", window}}));
    CHECK(run->view(Object{{"name", "data"}})["inputs"] == Matrix(Matrix{{4, 1}}.replicate(9, 1)));
  }
}

TEST_CASE("A ring takes cities on a circle in order") {
  Matrix cities(12, 2);
  for (Index i = 0; i < 12; ++i) {
    const double angle = static_cast<double>(5 * i) * std::numbers::pi / 6;
    cities.row(i) << std::cos(angle), std::sin(angle);
  }
  const Object model = finished(recipe("som", {{"cities", cities}}))->model();
  CHECK(number(model["length"]) == Approx(24 * std::sin(std::numbers::pi / 12)));
}

TEST_CASE("With no setting touched, a map is in order on easy data and on hard") {
  const auto chosen_radius = [](const Matrix& rows, const char* algorithm) {
    const auto run = finished(recipe("som", {{"inputs", rows}}, {{"algorithm", algorithm}}));
    CHECK(number(run->model()["topographicError"]) <= 0.1);
    return number(run->settings()["params"]["finalRadius"]);
  };
  for (const char* algorithm : {"online", "batch"}) {
    CHECK(chosen_radius(noise(200, 2), algorithm) < chosen_radius(noise(200, 12), algorithm));
  }
}

TEST_CASE("A trial ends exactly as the map that it stands for") {
  const Matrix rows = noise(20, 3);
  const som::Lattice lattice(3, 4);
  const Scaler scaler(rows, std::nullopt);
  for (const char* algorithm : {"online", "batch"}) {
    const Object params{{"rows", 3},          {"initialWeights", noise(12, 3, 2)},
                        {"epochs", 4},        {"radius", 2},
                        {"finalRadius", 0.4}, {"algorithm", algorithm}};
    const som::Trial trial{lattice,
                           scaler.scale(rows),
                           scaler.scale(noise(12, 3, 2)),
                           algorithm[0] == 'b' ? som::Algorithm::batch : som::Algorithm::online,
                           4,
                           som::Decay::linear(0.5, 0),
                           1};
    CHECK(trained(rows, params)["weights"] ==
          scaler.unscale_floats(
              trial.train(som::Decay::exponential(2, 0.4)).points().cast<double>()));
  }
}

TEST_CASE("Bad maps are refused by name") {
  const Object data{{"inputs", noise(5, 2)}};
  CHECK(refusal(recipe("som", data, {{"rows", 30'000}, {"columns", 30'000}})) ==
        "limit params.rows");
  CHECK(refusal(
            recipe("som", data, {{"rows", 2}, {"columns", 2}, {"initialWeights", noise(3, 2)}})) ==
        "shape params.initialWeights");
  CHECK(refusal(recipe("som", data, {{"initialWeights", noise(3, 1)}})) ==
        "shape params.initialWeights");
  CHECK(refusal(recipe("som", {{"inputs", column({blank})}})) == "missing data.inputs");
  CHECK(refusal(recipe("som", {{"pixels", column({0, 256})}})) == "range data.pixels");
  CHECK(refusal(recipe("som", data, {}, {edit(1, "move", {{"unit", 999}})})) ==
        "range edits[0].unit");
  CHECK(refusal(recipe("som", data, {}, {edit(1, "present", {{"at", Vector{{1, 2, 3}}}})})) ==
        "shape edits[0].at");
  CHECK(refusal([&] { return open(recipe("som", data))->predict(noise(1, 3)); }) == "shape rows");
}

TEST_CASE("Maps keep the contract of a process") {
  Matrix rows = noise(9, 4);
  rows(2, 1) = blank;
  const List edits{edit(2, "present", {{"at", Vector{{1, 0}}}}),
                   edit(4, "move", {{"unit", 3}, {"weights", Vector{{1, 2, 3, 4}}}}),
                   edit(90, "move", {{"unit", 1}, {"at", Vector{{5}}}}),
                   edit(200, "present", {{"input", Vector{{1, blank, 0, 0}}}})};
  for (int kind = 0; kind < 16; ++kind) {
    CAPTURE(kind);
    const Object params{{"algorithm", kind % 2 == 0 ? "online" : "batch"},
                        {"lattice", (kind & 2) == 0 ? "rectangular" : "hexagonal"},
                        {"toroidal", (kind & 4) != 0},
                        {"neighborhood", (kind & 8) == 0 ? "gaussian" : "bubble"},
                        {"start", std::array{"pca", "random", "sample"}.at(kind % 3)},
                        {"tolerance", kind % 5 * 0.3},
                        {"epochs", 5}};
    check_contract(recipe("som", {{"inputs", rows}}, params, edits));
  }
  check_contract(four_vectors());
  check_contract(recipe("som", {{"generator", "cities"}, {"count", 6}}, {{"epochs", 4}}));
  check_contract(recipe("som", {{"pixels", Matrix(noise(4, 6).cwiseAbs() * 40)}, {"channels", 3}},
                        {{"epochs", 2}}));
}

}  // namespace trefoil::test::maps
