#include "rbf/centers/methods.hpp"

#include <algorithm>
#include <cmath>

#include "data/kmeans.hpp"
#include "rbf/widths.hpp"
#include "som/schedule.hpp"

namespace trefoil::rbf {

Winners CenterSearch::advance(const Matrix& centers, const FloatMatrix& rows, Budget& budget,
                              std::span<const Nearest> before) {
  if (winners_.empty()) {
    nearby_ = NearbyCenters(centers.cast<float>(), rows, before);
    winners_.reserve(rows.rows());
  }
  while (true) {
    const Index first = std::ssize(winners_);
    const Index count = std::min(som::rows_per_slice(nearby_.centers()), rows.rows() - first);
    winners_.resize(first + count);
    nearby_.nearest(rows, before, first, std::span(winners_).subspan(first));
    budget.spend(som::matching_work(nearby_.centers(), count));
    if (first + count == rows.rows()) return shared(std::exchange(*this, {}).winners_);
    if (budget.exhausted()) return nullptr;
  }
}

bool KMeans::step(Centers& centers, const Training& data, const Settings& settings,
                  Budget& budget) {
  if (!assigned) return assign(centers, data, budget);
  move(centers, data, budget);
  centers.done = ++centers.round >= settings.rounds;
  return true;
}

bool KMeans::assign(Centers& centers, const Training& data, Budget& budget) {
  Winners found = search.advance(*centers.now, data.points, budget,
                                 winners ? *winners : std::span<const Nearest>());
  if (!found) return false;
  const Winners earlier = winners ? winners : std::exchange(before_edit, nullptr);
  first = !earlier;
  changed = earlier ? count_changes(*earlier, *found) : data.x.rows();
  centers.done =
      winners && changed == 0;  // A center that was moved by hand is not yet at its mean.
  centers.objective = squared_error(*found) / static_cast<double>(data.x.rows());
  winners = std::move(found);
  assigned = true;
  return true;
}

void KMeans::move(Centers& centers, const Training& data, Budget& budget) {
  std::vector<Nearest> owners = *winners;
  FloatMatrix means = centers.now->cast<float>();
  const CenterMove moved = move_to_means(data.points, owners, means);
  budget.spend(data.x.rows(), data.x.cols());

  // A center that is still empty has no different row left to move to, and is dropped.
  std::vector<Index> kept;
  std::vector<Index> renumbered;
  for (Index j = 0; j < means.rows(); ++j) {
    renumbered.push_back(std::ssize(kept));
    if (moved.members[j] > 0) kept.push_back(j);
  }
  for (Nearest& owner : owners) owner.index = renumbered[owner.index];
  repaired = moved.repaired;
  for (Index& j : repaired) j = renumbered[j];
  centers.previous = shared(take_rows(*centers.now, kept));
  centers.now = shared<Matrix>(take_rows(means, kept).cast<double>());
  winners = shared(std::move(owners));
  assigned = false;
}

MixtureMethod::MixtureMethod(const Matrix& means, const Training& data) {
  const double spacing = rule_widths(WidthRule::nearest, means, {}, data.x).mean();
  const double sigma = spacing / std::sqrt(static_cast<double>(data.x.cols()) + 1);
  mixture = shared(
      Mixture{.means = means,
              .sigmas = Vector::Constant(means.rows(), sigma),
              .shares = Vector::Constant(means.rows(), 1 / static_cast<double>(means.rows()))});
}

bool MixtureMethod::step(Centers& centers, const Training& data, const Settings& settings,
                         Budget& budget) {
  if (!round.advance(*mixture, data.x, budget)) return false;
  const double least_sigma =
      0.02 * data_spread(data.x) / std::sqrt(static_cast<double>(data.x.cols()));
  mixture = shared(round.improved(*mixture, least_sigma));
  centers.move_to(mixture->means);
  const bool settled = centers.objective + round.log_likelihood() < 1e-5;
  centers.objective = -std::exchange(round, {}).log_likelihood();
  centers.done = ++centers.round >= settings.rounds || settled;
  return true;
}

som::Lattice MapMethod::lattice_for(const Matrix& centers) {
  Index rows = centers.cols() == 1 ? 1 : static_cast<Index>(std::sqrt(centers.rows()));
  while (centers.rows() % rows != 0) --rows;
  return {rows, centers.rows() / rows};
}

bool MapMethod::step(Centers& centers, const Training& data, const Settings& settings,
                     Budget& budget) {
  const som::Lattice lattice = lattice_for(*centers.now);
  const double share =
      static_cast<double>(centers.round + 1) / static_cast<double>(settings.rounds);
  const double next_radius =
      som::Decay::exponential(static_cast<double>(lattice.columns()) / 2, 0.3).at(share);
  if (!epoch) epoch.emplace(centers.now->cast<float>(), som::Neighborhood{.radius = next_radius});
  if (!epoch->advance(data.points, lattice, budget)) return false;
  centers.move_to(epoch->weights().cast<double>());
  radius = next_radius;
  mass = epoch->mass();
  epoch.reset();
  centers.done = ++centers.round >= settings.rounds;
  return true;
}

GreedyMethod::GreedyMethod(const Training& sample, const Settings& settings, double width)
    : trial_width(width),
      candidates(shared(take_rows(
          sample.x,
          even_sample(sample.x.rows(), std::max<Index>(500, settings.centers * 3 / 2))))) {
  const Layer trial(
      {.kernel = settings.form.kernel, .normalized = false, .bias = settings.form.bias},
      *candidates, Vector::Constant(candidates->rows(), width));
  selection = shared(GreedySelection(trial, sample.x, sample.t));
}

bool GreedyMethod::step(Centers& centers, const Training& /*data*/, const Settings& settings,
                        Budget& budget) {
  GreedySelection next = *selection;
  const auto pick = next.pick(budget);
  // Constant targets leave nothing to explain, yet a network needs one unit.
  if (Matrix more = *centers.now; pick || more.rows() == 0) {
    more.conservativeResize(more.rows() + 1, Eigen::NoChange);
    more.bottomRows(1) = candidates->row(pick ? pick->candidate : 0);
    centers.move_to(std::move(more));
  }
  left_before = selection->share_left();
  reduction = pick ? pick->reduction : 0;
  centers.objective = next.share_left();
  centers.done = ++centers.round >= settings.centers || !pick;
  selection = centers.done ? nullptr : shared(std::move(next));
  return true;
}

}  // namespace trefoil::rbf
