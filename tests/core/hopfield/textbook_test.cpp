// The tuned network against its definition, on seeded random cases.
#include "hopfield/textbook.hpp"

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "hopfield/memories.hpp"

namespace trefoil::test::hopfield {

TEST_CASE("hopfield: every storage rule gives the textbook's weights") {
  namespace book = trefoil::hopfield::textbook;
  const auto [n, q] = GENERATE(std::pair{7, 1}, std::pair{30, 9}, std::pair{10, 80});
  const auto weights = [&](const char* rule) {
    return model_of(random_patterns(n, q), {{"rule", rule}})["weights"].get<Matrix>();
  };
  const Matrix patterns = model_of(random_patterns(n, q))["patterns"].get<Matrix>();
  Matrix hebb = Matrix::Zero(n, n);
  Matrix storkey = hebb;
  for (const auto& p : patterns.rowwise()) {
    book::store_hebb(hebb, p);
    book::store_storkey(storkey, p);
  }
  CHECK(weights("hebb").isApprox(hebb, 1e-12));
  CHECK(weights("storkey").isApprox(storkey, 1e-7));
  CHECK((weights("pseudoinverse") - book::projection_weights(patterns)).norm() < 1e-10);
}

TEST_CASE("hopfield: recall goes where the textbook's does") {
  namespace book = trefoil::hopfield::textbook;
  const int seed = GENERATE(1, 2, 3);
  const auto opened = [&](Object params) {
    // The threshold is no multiple of 1 / n, so that rounding decides no tie.
    params.merge(
        {{"noise", 0.3}, {"thresholds", numbers({params["rule"] == "dense" ? 0 : 0.013})}});
    auto run = open(recipe("hopfield", random_patterns(41, 7), params).set("seed", seed));
    run->seek(7);
    return run;
  };
  for (const char* rule : {"hebb", "storkey", "pseudoinverse"}) {
    const auto run = opened({{"rule", rule}});
    const Object start = run->model();
    const auto& w = start["weights"].get<Matrix>();
    const auto& theta = start["thresholds"].get<Vector>();
    const auto& probe = start["state"].get<Vector>();
    run->finish();
    const Vector end = book::recall(w, theta, probe);
    CHECK(run->model()["state"] == end);
    CHECK(run->model()["overlaps"].get<Vector>()(0) ==
          book::overlap(start["patterns"].get<Matrix>().row(0), end));

    const auto together = opened({{"rule", rule}, {"update", "synchronous"}});
    together->seek(8);
    CHECK(together->model()["state"] == book::update_all(w, theta, probe));

    const auto warm = opened({{"rule", rule}, {"temperature", 0.7}});
    warm->seek(8);
    CHECK(warm->frame()["event"]["probability"].get<double>() ==
          Catch::Approx(book::chance_on(book::field(w, theta, probe, 0), 0.7)));
  }
  for (const bool power : {true, false}) {
    const auto run =
        opened({{"rule", "dense"}, {"interaction", power ? "polynomial" : "exponential"}});
    const Matrix patterns = run->model()["patterns"].get<Matrix>();
    const auto energy = [&](const Vector& o) {
      return power ? book::power_energy(patterns, o, 3) : book::exponential_energy(patterns, o);
    };
    Vector outputs = run->model()["state"].get<Vector>();
    for (Index i = 0; i < 41; ++i) book::update_dense(energy, outputs, i);
    run->seek(7 + 41);
    CHECK(run->model()["state"] == outputs);
  }
}

}  // namespace trefoil::test::hopfield
