#include "run/timeline.hpp"

#include "recipes.hpp"

namespace trefoil::test {
namespace {

/// Counts: 6 steps of "rise" in rounds of 3, then "rest" up to `limit`. Each step takes two slices.
/// An edit moves the count back.
class Counter {
 public:
  struct State {
    Step count = 0;
    bool half_done = false;
  };
  using Edit = Step;

  explicit Counter(const RunInput& given) : limit_(given.data["limit"].count(0, 100'000)) {}
  static List describe() { return {}; }
  static std::vector<DataForm> data_forms() { return {}; }
  static Object params() { return {}; }
  static State start() { return {}; }

  static bool step(State& state, Budget& budget) {
    if (!std::exchange(state.half_done, true)) {
      budget.spend(1e6);
      if (budget.exhausted()) return false;
    }
    state = {.count = state.count + 1};
    return true;
  }

  static Edit read_edit(const Input& edit) { return edit["back"].count(0, 9); }
  static void apply(State& state, Edit back) { state.count -= back; }

  [[nodiscard]] Status status(const State& state) const {
    return state.count < limit_ ? Status::running : Status::finished;
  }
  static Position position(const State& state) {
    return state.count <= 6 ? Position{"rise", (state.count - 1) / 3, 6} : Position{"rest"};
  }
  static double bytes(const State& /*state*/) { return 100; }

 private:
  Step limit_;
};

struct Count {
  Step count;
  TREFOIL_RECORD(Count, count)
};

struct CounterReport : AtStep<Counter> {
  [[nodiscard]] Count frame() const { return {state.count}; }
  [[nodiscard]] Count model() const { return frame(); }
  static std::vector<View<CounterReport>> views() { return {}; }
  static std::vector<std::string> trace_names() { return {"count"}; }
  std::vector<double> measure(Budget& /*budget*/) const {
    return {static_cast<double>(state.count)};
  }
};

Timeline<CounterReport> counter(int limit, const List& edits = {}) {
  return Timeline<CounterReport>(read_recipe({recipe("", {{"limit", limit}}, {}, edits), ""}, {}),
                                 1000);
}

Step landing(const Target& target, int limit = 16) {
  auto run = counter(limit);
  run.seek(target);
  return run.step();
}

}  // namespace

TEST_CASE("A seek past the end stops at the end") {
  CHECK(landing(Step{99}) == 16);
  CHECK(landing(Step{99}, 0) == 0);
}

TEST_CASE("Seeks by round and phase land on their ends") {
  using enum Boundary::Of;
  CHECK(landing(Boundary{round, 0, true}) == 3);
  CHECK(landing(Boundary{round, 3, true}) == 6);
  CHECK(landing(Boundary{round, 6, false}) == 3);
  CHECK(landing(Boundary{round, 2, false}) == 0);
  CHECK(landing(Boundary{phase, 1, true}) == 6);
  CHECK(landing(Boundary{phase, 6, true}) == 16);
  CHECK(landing(Boundary{phase, 16, false}) == 6);
}

TEST_CASE("A share of a phase means the same point in runs of any length") {
  CHECK(landing(ShareOfPhase{"rest", 0.5}, 16) == 11);
  CHECK(landing(ShareOfPhase{"rest", 0.5}, 106) == 56);
  CHECK(landing(ShareOfPhase{"absent", 0.5}) == 16);

  auto run = counter(1000);
  run.seek(ShareOfPhase{"rise", 0.5});
  CHECK(run.step() == 3);
  CHECK(run.outline()["reached"] == 3);  // The planned length saves playing the phase out.
}

TEST_CASE("An edit is the event of its step, or comes at once when the run stops sooner") {
  auto run = counter(8, {Object{{"step", 4}, {"back", 2}}, Object{{"step", 500}, {"back", 1}}});
  run.seek(Step{4});
  CHECK(run.frame()["count"] == 1);
  run.seek(Step{3});
  CHECK(run.frame()["count"] == 3);
  run.seek(Step{11});
  CHECK(run.frame()["count"] == 8);
  CHECK(run.frame()["status"] == "running");
  run.finish();
  CHECK(run.step() == 13);
  CHECK(refusal([] { counter(8, {Object{{"step", 4}, {"back", 1}}, Object{{"step", 3}}}); }) ==
        "range edits[1].step");
}

TEST_CASE("Keyframes stay within their memory and keep every rewind short") {
  struct Moment {
    Step step;
    double work;
  };
  Keyframes<Moment> keyframes({0, 0}, 1000);
  for (Step step = 1; step <= 5000; ++step) {
    keyframes.offer({step, 1e6 * static_cast<double>(step)}, 100);
    REQUIRE(keyframes.bytes() <= 1000);
  }
  // Ten fit, and at least five are left after a thinning.
  for (Step step = 0; step <= 5000; step += 7) REQUIRE(step - keyframes.before(step).step <= 1000);
}

TEST_CASE("Traces are thinned, and keep the first and the last step") {
  auto run = counter(5001);
  Budget unlimited;
  run.explore(unlimited);
  const Object traces = run.traces();
  const auto& steps = traces["steps"].get<Vector>();
  CHECK(steps.size() >= 128);
  CHECK(steps.size() <= 257);
  CHECK(steps(0) == 0);
  CHECK(steps(steps.size() - 1) == 5001);
  CHECK(traces["curves"]["count"] == traces["steps"]);
}

}  // namespace trefoil::test
