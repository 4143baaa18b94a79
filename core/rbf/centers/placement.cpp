#include "rbf/centers/placement.hpp"

#include "data/kmeans.hpp"
#include "rbf/widths.hpp"

namespace trefoil::rbf {
namespace {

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

Matrix starting_centers(const Training& data, const Settings& settings) {
  Random random(settings.seed, Stream::initialization);
  if (settings.center_method == CenterMethod::all) return data.x;
  if (settings.center_method == CenterMethod::random)
    return take_rows(data.x, random.sample(data.x.rows(), settings.centers));
  if (settings.initial_centers.size() > 0) return settings.initial_centers;
  const FloatMatrix first =
      data.classes && settings.class_start ? first_of_each_class(data) : FloatMatrix();
  return kmeans_start(data.points, settings.centers, random, first).cast<double>();
}

}  // namespace

Placement::Placement(const Training& data, const Settings& settings)
    : centers_{shared(starting_centers(data, settings))} {
  using enum CenterMethod;
  const CenterMethod method = settings.center_method;
  centers_.done = method == all || method == random || method == fixed;
  if (method == mixture) method_ = MixtureMethod(centers(), data);
  if (method == som) method_ = MapMethod();
  if (method != greedy) return;
  // Candidates take the mean width that the rule gives to as many well-spread rows.
  const Training sample = data.sample(std::max<Index>(2000, settings.centers), settings.seed);
  method_ = GreedyMethod(sample, settings,
                         widths(sample, settings.width_rule).mean() * settings.width_factor);
  centers_ = {.now = shared(Matrix(0, data.x.cols())), .objective = 1};
}

bool Placement::step(const Training& data, const Settings& settings, Budget& budget) {
  const bool done = std::visit(
      [&](auto& method) { return method.step(centers_, data, settings, budget); }, method_);
  centers_.started |= done;
  return done;
}

void Placement::move(Index unit, const Vector& to) {
  Matrix moved = centers();
  moved.row(unit) = to;
  if (auto* em = std::get_if<MixtureMethod>(&method_))
    em->mixture = shared(Mixture{moved, em->mixture->sigmas, em->mixture->shares});
  if (auto* kmeans = std::get_if<KMeans>(&method_); kmeans != nullptr && kmeans->winners) {
    kmeans->before_edit = std::exchange(kmeans->winners, nullptr);
    kmeans->assigned = false;
  }
  centers_.move_to(std::move(moved));
  if (!centers_.done) centers_.objective = blank;
}

void Placement::forget_rows() {
  if (by<KMeans>() != nullptr) method_ = KMeans();
}

std::optional<Vector> Placement::widths(const Training& data, WidthRule rule, CenterSearch& search,
                                        Budget& budget) const {
  Vector spreads;
  if (rule == WidthRule::cluster && by<MixtureMethod>() != nullptr) {
    spreads = by<MixtureMethod>()->mixture->sigmas;
  } else if (rule == WidthRule::cluster) {
    const Winners winners = search.advance(centers(), data.points, budget);
    if (!winners) return std::nullopt;
    spreads = cluster_spreads(*winners, centers().rows());
  }
  budget.spend(centers().rows(), centers().size());
  return rule_widths(rule, centers(), spreads, data.x);
}

Vector Placement::widths(const Training& data, WidthRule rule) const {
  CenterSearch search;
  Budget unlimited;
  return *widths(data, rule, search, unlimited);
}

}  // namespace trefoil::rbf
