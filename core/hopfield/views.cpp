#include "hopfield/views.hpp"

#include <algorithm>

#include "hopfield/landscape.hpp"
#include "hopfield/probe.hpp"
#include "hopfield/process.hpp"
#include "hopfield/verdict.hpp"

namespace trefoil::hopfield {
namespace {

/// Of the patterns that are handed over for drawing.
constexpr Index most_cells_shown = 2'000'000;

double hebb_divisor(const Setup& setup) {
  return setup.params.normalize ? static_cast<double>(setup.neurons) : 1;
}

/// What stays the same for the whole run.
Object describe_setup(const Setup& setup) {
  const Index shown = std::min(setup.pattern_count(), most_cells_shown / setup.neurons);
  FloatMatrix patterns(shown, setup.neurons);
  for (Index k = 0; k < shown; ++k) {
    const Vector row = setup.continuous() ? setup.pattern(k) : setup.outputs(setup.patterns[k]);
    patterns.row(k) = row.cast<float>();
  }
  const bool gray = setup.continuous();
  return {{"patterns", patterns},
          {"names", setup.names},
          {"probe", as_picture(setup, shown_probe(setup))},
          {"low", gray ? setup.low : setup.output(-1)},
          {"high", gray ? setup.high : setup.output(1)},
          {"cues", setup.cue_count()},
          {"target", setup.target},
          {"rival", setup.rival}};
}

/// For each state that a recall has ended on, the stored pattern that it is; blank if it is none.
Vector recalled_patterns(const Setup& setup, const Field& rows) {
  const Matrix& states = rows.matrix(Blanks::allowed);
  rows.expect_size(states.cols(), setup.neurons, "values in a row, one for each neuron");
  Vector patterns = Vector::Constant(states.rows(), blank);
  for (Index r = 0; r < states.rows(); ++r) {
    const Vector state = setup.read_state(states.row(r), rows);
    const Verdict verdict =
        setup.continuous()
            ? judge(setup.gray_patterns(), start_blend(setup.modern, state, 0).attention.shares)
            : judge(setup.patterns, to_spins(state));
    if (verdict.kind == Verdict::Kind::pattern)
      patterns(r) = static_cast<double>(verdict.patterns[0]);
  }
  return patterns;
}

/// The weight matrix; of a large network, that of `side` evenly spaced neurons.
/// `added` is the last stored pattern's part of it.
Object sample_weights(const Setup& setup, const Network& network, Storage storage, Index side,
                      bool with_added) {
  const Index n = network.neurons();
  std::vector<Index> neurons = first_indices(std::min(n, side));
  for (Index& i : neurons) i = i * n / std::min(n, side);
  const Matrix weights = weights_among(network.memory(), neurons);
  Object sample{{"neurons", neurons},
                {"weights", FloatMatrix(weights.cast<float>())},
                {"largest", weights.cwiseAbs().maxCoeff()}};
  if (!with_added || storage.count == 0) return sample;
  --storage.count;
  std::erase_if(storage.terms, [&](const auto& term) { return term.pattern == storage.count; });
  const Matrix added = weights - weights_among(setup.network(storage)->memory(), neurons);
  return sample.set("added", FloatMatrix(added.cast<float>()));
}

Object incoming_weights(const Setup& setup, const Network& network, Index i) {
  Vector weights(setup.neurons);
  for (Index j = 0; j < setup.neurons; ++j) weights(j) = network.memory().weight(i, j);
  return {{"neuron", i},
          {"weights", as_picture(setup, weights)},
          {"largest", weights.cwiseAbs().maxCoeff()}};
}

/// For each pattern from `first` up to `end`, how many of its neurons would flip; blank for others.
Vector instability(const Setup& setup, const Network& network, Index first, Index end) {
  Vector unstable = Vector::Constant(setup.pattern_count(), blank);
  for (Index k = first; k < end; ++k) {
    const Activity at_pattern = network.memory().load(copy_of(setup.patterns[k]));
    unstable(k) = static_cast<double>(network.unstable_neurons(at_pattern));
  }
  return unstable;
}

/// A histogram of p_i * crosstalk_i over all neurons, for the target pattern p. A neuron is pushed
/// away from p where that is below -signal.
Object crosstalk(const Setup& setup, const Network& network, const Spins& spins) {
  const auto p = setup.patterns[setup.target];
  const Activity activity = network.memory().load(spins);
  const Index m = overlap(p, spins, count_known(spins));
  Vector aligned(setup.neurons);
  Index wrong = 0;
  for (Index i = 0; i < setup.neurons; ++i) {
    const double field = network.memory().field(activity, i);
    aligned(i) = p[i] * (field - hebb_signal(setup, spins, m, i));
    wrong += static_cast<Index>(p[i] * field < 0);
  }
  constexpr Index bins = 41;
  const double full_signal = static_cast<double>(setup.neurons) / hebb_divisor(setup);
  const double reach = std::max(1.5 * full_signal, 1.001 * aligned.cwiseAbs().maxCoeff());
  Vector counts = Vector::Zero(bins);
  for (const double x : aligned) ++counts(static_cast<Index>((x / reach + 1) / 2 * bins));
  return {{"counts", counts},
          {"reach", reach},
          {"signal", static_cast<double>(m) / hebb_divisor(setup)},
          {"wrong", wrong}};
}

/// Recalls from each of the first `count` cues, damaged as the probe is. Trial k is the run of this
/// recipe with `cue: k`. The baseline just picks the pattern that is nearest to the damaged cue.
Object trials(const Setup& setup, const Network* network, Index count) {
  Vector overlaps(count);
  Index exact = 0;
  Index baseline = 0;
  for (Index k = 0; k < count; ++k) {
    const Vector probe = damage(setup, setup.cue(k), k);
    const Index answer = setup.answer(k);
    Index nearest = 0;
    if (network == nullptr) {
      setup.modern.squared_distances(probe).minCoeff(&nearest);
      overlaps(k) =
          settled_blend(setup.modern, probe, setup.params.max_sweeps).attention.shares(answer);
      exact += static_cast<Index>(overlaps(k) > 0.999);
    } else {
      const std::vector<Index> before = setup.patterns.overlaps(to_spins(probe));
      nearest = std::ranges::max_element(before) - before.begin();
      const Spins end =
          settled(*network, setup.schedule, to_spins(probe), setup.seed).activity.spins;
      const Index m = overlap(setup.patterns[answer], end, count_known(end));
      overlaps(k) = static_cast<double>(m) / static_cast<double>(setup.neurons);
      exact += static_cast<Index>(m == setup.neurons);
    }
    baseline += static_cast<Index>(nearest == answer);
  }
  const auto size = static_cast<double>(count);
  const Vector deviations = overlaps.array() - overlaps.mean();
  Index typical = 0;
  deviations.cwiseAbs().minCoeff(&typical);
  return {{"overlaps", overlaps},
          {"mean", overlaps.mean()},
          {"error", std::sqrt(deviations.squaredNorm() / std::max(size - 1, 1.0) / size)},
          {"typical", typical},
          {"accuracy", static_cast<double>(exact) / size},
          {"baseline", static_cast<double>(baseline) / size}};
}

Index count_or(const Field& field, Index otherwise, Index most = 1'000'000) {
  return field.given() ? field.count(1, most) : otherwise;
}

void require(bool condition, const Field& name, const char* need) {
  if (!condition) name.refuse(Fault::unavailable, std::string("needs ") + need);
}

}  // namespace

FloatMatrix as_picture(const Setup& setup, const Vector& values) {
  return Eigen::Map<const Matrix>(values.data(), setup.rows, setup.columns).cast<float>();
}

Vector shown_probe(const Setup& setup) {
  return setup.continuous() ? setup.probe : setup.outputs(to_spins(setup.probe));
}

double hebb_signal(const Setup& setup, const Spins& spins, Index m, Index i) {
  const Spin p = setup.patterns[setup.target][i];
  return static_cast<double>(p * m - spins[i]) / hebb_divisor(setup);
}

Object explain_weight(const Setup& setup, const Storage& storage, Index i, Index j) {
  Matrix bits(storage.count, 2);
  for (Index k = 0; k < storage.count; ++k) {
    bits(k, 0) = setup.patterns[k][i];
    bits(k, 1) = setup.patterns[k][j];
  }
  Vector terms = Vector::Zero(storage.count);
  if (i != j) {
    if (setup.params.rule == Rule::hebb) {
      terms = bits.col(0).cwiseProduct(bits.col(1)) / hebb_divisor(setup);
    }
    for (const auto& [c, u, pattern] : storage.terms) terms(pattern) += c * (*u)(i) * (*u)(j);
  }
  const double sum = terms.sum();
  return {{"i", i},
          {"j", j},
          {"bits", bits},
          {"terms", terms},
          {"weight", std::abs(sum) < 1e-12 ? 0 : sum}};
}

Value Process::view(const State& state, const Field& request) const {
  enum class View {
    setup,
    recalled,
    trials,
    landscape,
    stability,
    states,
    weights,
    neuron,
    weight,
    split
  };
  const Field name = request["name"];
  const auto view =
      static_cast<View>(name.choice({"setup", "recalled", "trials", "landscape", "stability",
                                     "states", "weights", "neuron", "weight", "crosstalk"}));
  const bool gray = setup_.continuous();
  const Index n = setup_.neurons;
  require(view < View::stability || !gray, name, "neurons with two values");
  require(view < View::weights || setup_.has_pair_weights(), name, "a rule that has weights");
  switch (view) {
    case View::setup:
      return describe_setup(setup_);
    case View::recalled:
      return recalled_patterns(setup_, request["rows"]);
    case View::trials:
      require(setup_.cue_count() > 0, name, "patterns");
      return trials(setup_, gray ? nullptr : whole_network(state).get(),
                    std::min(count_or(request["count"], 1'000'000), setup_.cue_count()));
    case View::landscape:
      return gray ? gray_landscape(setup_) : landscape(setup_, *network_so_far(state));
    case View::stability: {
      const Index stored = setup_.to_store() > 0 ? state.storage->count : setup_.pattern_count();
      const Index first = request["first"].given() ? request["first"].count(0, 1'000'000) : 0;
      return instability(setup_, *network_so_far(state), first,
                         std::min(stored, first + count_or(request["count"], stored)));
    }
    case View::states:
      require(enumerable(setup_), name, "a network of at most 10 neurons");
      return state_graph(setup_, *whole_network(state));
    case View::weights:
      return sample_weights(setup_, *network_so_far(state), *state.storage,
                            count_or(request["side"], 256, 2048),
                            request["added"].given() && request["added"].flag());
    case View::neuron:
      return incoming_weights(setup_, *network_so_far(state), request["neuron"].index(n));
    case View::weight:
      return explain_weight(setup_, *state.storage, request["i"].index(n), request["j"].index(n));
    case View::split:
      break;
  }
  require(setup_.params.rule == Rule::hebb && setup_.params.cut == 0, name,
          "Hebb's rule with no connection cut");
  return crosstalk(setup_, *whole_network(state), state.recall.activity.spins);
}

}  // namespace trefoil::hopfield
