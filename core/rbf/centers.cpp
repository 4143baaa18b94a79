#include "rbf/centers.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "data/kmeans.hpp"
#include "rbf/widths.hpp"
#include "som/schedule.hpp"

namespace trefoil::rbf {
namespace {

constexpr Index greedy_rows = 2000;
constexpr Index greedy_candidates = 500;

FloatMatrix first_of_each_class(const Training& data) {
  std::vector<bool> seen(data.t.cols());
  std::vector<Index> firsts;
  for (Index i = 0; i < data.t.rows(); ++i) {
    const Index k = largest_in_row(data.t, i);
    if (!seen[k]) firsts.push_back(i);
    seen[k] = true;
  }
  return take_rows(data.points, firsts);
}

Matrix starting_centers(const Training& data, const Params& params, const Matrix& initial,
                        std::uint32_t seed) {
  Random random(seed, Stream::initialization);
  if (params.center_method == CenterMethod::all) return data.x;
  if (params.center_method == CenterMethod::random) {
    return take(data.x, random.sample(data.x.rows(), params.center_count()));
  }
  if (initial.size() > 0) return initial;
  const bool by_class = data.classes && params.class_start == true;
  const FloatMatrix first = by_class ? first_of_each_class(data) : FloatMatrix();
  return kmeans_start(data.points, params.center_count(), random, first).cast<double>();
}

std::vector<Index> members_of(const std::vector<Nearest>& winners, Index centers) {
  std::vector<Index> members(centers);
  for (const Nearest& winner : winners) ++members[winner.index];
  return members;
}

}  // namespace

std::shared_ptr<const std::vector<Nearest>> Matching::advance(const Matrix& centers,
                                                              const FloatMatrix& rows,
                                                              Budget& budget,
                                                              std::span<const Nearest> before) {
  if (winners_.empty()) {
    rivals_ = Rivals(centers.cast<float>(), rows, before);
    winners_.reserve(rows.rows());
  }
  while (true) {
    const Index first = std::ssize(winners_);
    const Index count = std::min(som::rows_per_slice(rivals_.centers()), rows.rows() - first);
    winners_.resize(first + count);
    rivals_.nearest(rows, before, first, std::span(winners_).subspan(first));
    budget.spend(som::matching_work(rivals_.centers(), count));
    if (first + count == rows.rows()) break;
    if (budget.exhausted()) return nullptr;
  }
  return std::make_shared<const std::vector<Nearest>>(std::exchange(*this, {}).winners_);
}

som::Lattice lattice_for(Index units, Index dimensions) {
  Index rows = dimensions == 1 ? 1 : static_cast<Index>(std::sqrt(units));
  while (units % rows != 0) --rows;
  return {rows, units / rows};
}

Placement::Placement(const Training& data, const Params& params, const Matrix& initial,
                     std::uint32_t seed)
    : centers_(std::make_shared<const Matrix>(starting_centers(data, params, initial, seed))),
      previous_(centers_) {
  const CenterMethod method = params.center_method;
  done_ = method == CenterMethod::all || method == CenterMethod::random ||
          method == CenterMethod::fixed;
  if (method == CenterMethod::mixture) start_mixture(data);
  if (method == CenterMethod::greedy) start_greedy(data, params, seed);
}

void Placement::start_mixture(const Training& data) {
  const Index count = centers().rows();
  const double spacing = rule_widths(WidthRule::nearest, centers(), {}, data.x).mean();
  const double sigma = spacing / std::sqrt(static_cast<double>(data.x.cols()) + 1);
  mixture_ = std::make_shared<const Mixture>(
      Mixture{.means = centers(),
              .sigmas = Vector::Constant(count, sigma),
              .shares = Vector::Constant(count, 1 / static_cast<double>(count))});
}

/// Candidates need a width before any center exists. Unless it is fixed, they take the mean width
/// that the rule gives to as many well-spread rows.
void Placement::start_greedy(const Training& data, const Params& params, std::uint32_t seed) {
  const Training part = data.sample(std::max(greedy_rows, params.center_count()), seed);
  Budget unlimited;
  const double typical = widths(part, params.rule(), unlimited).value_or(Vector::Ones(1)).mean();
  trial_width_ = typical * params.given_width().value_or(1);
  const Index count = std::max(greedy_candidates, params.center_count() * 3 / 2);
  candidates_ =
      std::make_shared<const Matrix>(take(part.x, thinned(first_indices(part.x.rows()), count)));
  const Layer trial({.kernel = params.kernel, .normalized = false, .bias = params.form().bias},
                    *candidates_, Vector::Constant(candidates_->rows(), trial_width_));
  selection_ = std::make_shared<const GreedySelection>(trial, part.x, part.t);
  previous_ = centers_ = std::make_shared<const Matrix>(0, data.x.cols());
  objective_ = 1;
}

void Placement::set_centers(Matrix centers) {
  previous_ = std::exchange(centers_, std::make_shared<const Matrix>(std::move(centers)));
}

void Placement::move(Index unit, const Vector& to) {
  Matrix moved = centers();
  moved.row(unit) = to;
  if (mixture_)
    mixture_ = std::make_shared<const Mixture>(Mixture{moved, mixture_->sigmas, mixture_->shares});
  set_centers(std::move(moved));
  if (winners_) earlier_winners_ = std::exchange(winners_, nullptr);
  assigned_ = false;
  if (!done_) objective_ = blank;
}

bool Placement::step(const Training& data, const Params& params, Budget& budget) {
  if (params.center_method == CenterMethod::mixture) return improve_mixture(data, params, budget);
  if (params.center_method == CenterMethod::som) return train_map(data, params, budget);
  if (params.center_method == CenterMethod::greedy) {
    pick_greedily(params, budget);
    return true;
  }
  if (!assigned_) return assign(data, budget);
  move_to_means(data, params, budget);
  return true;
}

void Placement::finish(const Training& data, const Params& params) {
  Budget unlimited;
  while (!done_) step(data, params, unlimited);
}

bool Placement::assign(const Training& data, Budget& budget) {
  const auto before = winners_ ? std::span(*winners_) : std::span<const Nearest>();
  auto winners = matching_.advance(centers(), data.points, budget, before);
  if (!winners) return false;
  const auto earlier = winners_ ? winners_ : std::exchange(earlier_winners_, nullptr);
  const Index changed = earlier ? count_changes(*earlier, *winners) : data.x.rows();
  done_ = winners_ && changed == 0;  // A center that was moved by hand is not yet at its mean.
  const double error = squared_error(*winners);
  objective_ = error / static_cast<double>(data.x.rows());
  event_ = {{"kind", "assign"},
            {"changed", changed},
            {"first", !earlier},
            {"settled", done_},
            {"squaredError", error}};
  winners_ = std::move(winners);
  assigned_ = true;
  return true;
}

void Placement::move_to_means(const Training& data, const Params& params, Budget& budget) {
  std::vector<Nearest> winners = *winners_;
  FloatMatrix means = centers().cast<float>();
  const CenterMove move = trefoil::move_to_means(data.points, winners, means);
  budget.spend(data.x.rows(), data.x.cols());

  // A center that is still empty has no different row left to move to, and is dropped.
  std::vector<Index> kept;
  std::vector<Index> renumbered;
  for (Index j = 0; j < means.rows(); ++j) {
    renumbered.push_back(std::ssize(kept));
    if (move.members[j] > 0) kept.push_back(j);
  }
  for (Nearest& winner : winners) winner.index = renumbered[winner.index];
  std::vector<Index> repaired = move.repaired;
  for (Index& j : repaired) j = renumbered[j];
  previous_ = std::make_shared<const Matrix>(take(centers(), kept));
  centers_ = std::make_shared<const Matrix>(take_rows(means, kept).cast<double>());
  event_ = {
      {"kind", "move"}, {"members", members_of(winners, std::ssize(kept))}, {"repaired", repaired}};
  winners_ = std::make_shared<const std::vector<Nearest>>(std::move(winners));
  assigned_ = false;
  done_ = ++round_ >= params.rounds;
}

bool Placement::improve_mixture(const Training& data, const Params& params, Budget& budget) {
  if (!mixture_round_.advance(*mixture_, data.x, budget)) return false;
  const MixtureRound round = std::exchange(mixture_round_, {});
  const double least_sigma =
      0.02 * data_spread(data.x) / std::sqrt(static_cast<double>(data.x.cols()));
  mixture_ = std::make_shared<const Mixture>(round.improved(*mixture_, least_sigma));
  set_centers(mixture_->means);
  const bool settled = objective_ + round.log_likelihood() < 1e-5;
  objective_ = -round.log_likelihood();
  event_ = {
      {"kind", "mixture"}, {"logLikelihood", round.log_likelihood()}, {"shares", mixture_->shares}};
  done_ = ++round_ >= params.rounds || settled;
  return true;
}

bool Placement::train_map(const Training& data, const Params& params, Budget& budget) {
  const som::Lattice lattice = lattice_for(centers().rows(), data.x.cols());
  const double share = static_cast<double>(round_ + 1) / static_cast<double>(params.rounds);
  const double radius =
      som::Decay::exponential(static_cast<double>(lattice.columns()) / 2, 0.3).at(share);
  if (!epoch_) epoch_.emplace(centers().cast<float>(), som::Neighborhood{.radius = radius});
  if (!epoch_->advance(data.points, lattice, budget)) return false;
  set_centers(epoch_->weights().cast<double>());
  event_ = {{"kind", "map"}, {"radius", radius}, {"mass", epoch_->mass()}};
  epoch_.reset();
  done_ = ++round_ >= params.rounds;
  return true;
}

void Placement::pick_greedily(const Params& params, Budget& budget) {
  GreedySelection selection = *selection_;
  const auto pick = selection.pick(budget);
  // Constant targets leave nothing to explain, yet a network needs one unit.
  if (pick || centers().rows() == 0) {
    Matrix more(centers().rows() + 1, centers().cols());
    more.topRows(centers().rows()) = centers();
    more.row(centers().rows()) = candidates_->row(pick ? pick->candidate : 0);
    set_centers(std::move(more));
  }
  event_ = {{"kind", "pick"},
            {"reduction", pick ? pick->reduction : 0},
            {"before", selection_->share_left()},
            {"left", selection.share_left()}};
  objective_ = selection.share_left();
  done_ = ++round_ >= params.center_count() || !pick;
  selection_ = done_ ? nullptr : std::make_shared<const GreedySelection>(std::move(selection));
}

std::optional<Vector> Placement::widths(const Training& data, WidthRule rule, Budget& budget) {
  Vector spreads;
  if (rule == WidthRule::cluster && mixture_) {
    spreads = mixture_->sigmas;
  } else if (rule == WidthRule::cluster) {
    const auto winners = matching_.advance(centers(), data.points, budget);
    if (!winners) return std::nullopt;
    spreads = cluster_spreads(*winners, centers().rows());
  }
  budget.spend(centers().rows(), centers().size());
  return rule_widths(rule, centers(), spreads, data.x);
}

}  // namespace trefoil::rbf
