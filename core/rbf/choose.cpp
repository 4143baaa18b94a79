#include "rbf/choose.hpp"

#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "rbf/average.hpp"
#include "rbf/centers.hpp"
#include "rbf/least_squares.hpp"
#include "rbf/vectors.hpp"
#include "rbf/widths.hpp"

namespace trefoil::rbf {
namespace {

constexpr Index sample_rows = 2000;
/// A trial has at most this many units. A width relative to their spacing carries over to more.
constexpr Index most_units = 256;
/// With fewer rows than this, leaving one out says nothing, and the network simply fits them all.
constexpr Index few_rows = 10;

/// Exact up to 10^22. `std::pow` would add its tables to the download.
double ten_to_the(int exponent) { return exponent > 0 ? 10 * ten_to_the(exponent - 1) : 1; }

/// To two digits, so that a chosen value reads well in a control and a link.
double rounded(double value) {
  if (value <= 0) return 0;
  if (!std::isfinite(value)) return value;
  const double digits = 1 - std::floor(std::log10(value));
  const double power = ten_to_the(static_cast<int>(std::abs(digits)));
  return digits > 0 ? std::round(value * power) / power : std::round(value / power) * power;
}

struct Trial {
  double error = infinity;
  Index centers = 1;
  double factor = 1;  ///< The width factor, or under the fixed rule the width.
  double ridge = 0;
  double mean_width = 1;
  double energy = 1;  ///< The mean of |phi|^2, which bounds the curvature of the error.
};

/// A series' lags differ little, and very wide units show that only in digits that squaring Phi
/// would lose. Taking out the columns' means keeps them, and changes no fit, as the bias is free.
void take_out_the_mean(Matrix& phi, Matrix& later_phi) {
  Eigen::RowVectorXd mean = phi.colwise().mean();
  const double spread = (phi.rowwise() - mean).norm() / std::sqrt(static_cast<double>(phi.size()));
  mean(mean.size() - 1) -=
      std::max(spread, 1e-12);  // The bias's column becomes as small as the rest.
  phi.rowwise() -= mean;
  later_phi.rowwise() -= mean;
}

class Search {
 public:
  Search(const Params& params, const Training& data, const Matrix& initial, std::uint32_t seed)
      : params_(params),
        data_(data.sample(
            params.center_method == CenterMethod::all ? all_rows(params) : sample_rows, seed)),
        initial_(take(initial, thinned(first_indices(initial.rows()), most_units))),
        seed_(seed) {
    // Greedy picks depend on the width, which is not known yet, so k-means stands in for them.
    if (params.center_method == CenterMethod::greedy) params_.center_method = CenterMethod::kmeans;
    params_.rounds = std::min<Index>(params.rounds, 50);
    // Sums of squares keep their digits once the targets' offset is gone, which the bias absorbs.
    if (params.form().bias) data_.t = data_.t.rowwise() - data_.t.colwise().mean().eval();
    variance_ = (data_.t.rowwise() - data_.t.colwise().mean()).squaredNorm() /
                static_cast<double>(data_.t.rows());
    if (data_.in_time && data_.t.rows() >= 2 * few_rows) set_aside_the_end();
  }

  [[nodiscard]] double variance() const { return variance_; }

  /// Doubles the number of centers for as long as that pays.
  [[nodiscard]] Trial best() const {
    const Index rows = data_.t.rows();
    if (params_.centers) return best_width(std::min(*params_.centers, most_units), std::nullopt);
    if (rows < few_rows) return best_width(rows, std::nullopt);
    const Index most = std::min(most_units, rows * 2 / 3);
    Trial best;
    Trial last;
    // Following a trend takes a unit for each direction, and one more.
    const Index fewest = data_.in_time ? std::min(most, data_.x.cols() + 2) : 4;
    for (Index count = fewest;; count = std::min(most, 2 * count)) {
      last = best_width(count, count > 64 ? std::optional(last.factor) : std::nullopt);
      const bool pays = beats(last, best);
      if (pays) best = last;
      const bool clueless = best.error > 0.7 * variance_;
      if (count == most || (count >= 64 && !pays && !clueless)) return best;
    }
  }

 private:
  /// A row that is left out of a series still has its neighbors in time to lean on, and the future
  /// may go where the past never went. So a series is also judged by forecasting its last third.
  void set_aside_the_end() {
    const std::vector<Index> all = first_indices(data_.t.rows());
    const auto end = all.begin() + data_.t.rows() * 2 / 3;
    later_ = data_.part({end, all.end()});
    data_ = data_.part({all.begin(), end});
  }

  /// More or narrower units are freer to follow noise, so they must win by more than chance would
  /// give: an error measured on n rows is uncertain by about one part in sqrt(n).
  [[nodiscard]] bool beats(const Trial& freer, const Trial& plainer) const {
    return freer.error < plainer.error * (1 - chance());
  }

  [[nodiscard]] double chance() const {
    // A series' rows repeat each other, and count for less.
    const double rows = static_cast<double>(data_.t.rows()) / (later_.t.size() > 0 ? 4 : 1);
    return 1.4 / std::sqrt(rows + 2);
  }

  static double loss(const Matrix& errors) {
    return errors.squaredNorm() / static_cast<double>(errors.rows());
  }

  static Index all_rows(const Params& params) {
    return params.solver == Solver::average ? 1000 : most_units;
  }

  /// Tries widths that double from one to the next: all of them, or those downhill of `near`.
  [[nodiscard]] Trial best_width(Index count, std::optional<double> near) const {
    Params placing = params_;
    placing.centers = count;
    Placement placement(data_, placing, initial_, seed_);
    placement.finish(data_, placing);
    Budget unlimited;
    const Vector widths = placement.widths(data_, params_.rule(), unlimited).value_or(Vector());
    const auto attempt = [&](double factor) {
      Trial trial = judge(Layer(params_.form(), placement.centers(), factor * widths));
      trial.factor = factor;
      return trial;
    };

    const bool fixed = params_.rule() == WidthRule::fixed;
    if (const auto given = fixed ? params_.width : params_.width_scale) return attempt(*given);
    const double spacing = rule_widths(WidthRule::nearest, placement.centers(), {}, data_.x).mean();
    const double even = spacing / widths.mean();  // The factor that makes widths equal the spacing.
    const double unit = fixed ? rounded(spacing) : std::exp2(std::round(std::log2(even)));
    if (data_.t.rows() < few_rows) return attempt(fixed ? unit : 1);

    // Gradient steps crawl where wide units overlap, and a normalized basis also works when narrow.
    const double narrowest = params_.form().normalized ? unit / 8 : unit / 2;
    const double widest = unit * (params_.by_gradient() ? 2 : data_.in_time ? 256 : 32);
    const bool climbs = near || placement.centers().rows() > 64;
    // The widest units make a network that is all but linear, which a series has to beat.
    const double usual = params_.form().normalized ? unit : 4 * unit;
    const double first = data_.in_time && !climbs ? widest : usual;
    const double start = std::clamp(near.value_or(first), narrowest, widest);
    Trial best = attempt(start);
    for (const double ratio : {2.0, 0.5}) {
      if (climbs && best.factor != start) break;
      for (double factor = start * ratio; factor >= narrowest && factor <= widest;
           factor *= ratio) {
        const Trial trial = attempt(factor);
        const bool pays = ratio > 1 ? trial.error < 0.99 * best.error : beats(trial, best);
        if (pays) best = trial;
        if (climbs && !pays) break;
      }
    }
    return best;
  }

  /// The least leave-one-out error of this hidden layer, over the ridges.
  [[nodiscard]] Trial judge(const Layer& layer) const {
    Trial trial{
        .centers = layer.units(), .ridge = params_.lambda(), .mean_width = layer.widths().mean()};
    Matrix later_phi = layer.design(later_.x);
    const auto forecast_loss = [&](const Matrix& weights) {
      return later_.t.size() > 0 ? loss(products(later_phi.transpose(), weights) - later_.t) : 0;
    };
    if (params_.solver == Solver::average) {
      Budget unlimited;
      const auto winners = Matching().advance(layer.centers(), data_.points, unlimited);
      const Averages averages(layer, data_.x, data_.t, *winners);
      trial.error = loss(averages.leave_one_out_errors(layer, data_.x, data_.t)) +
                    forecast_loss(averages.weights);
      return trial;
    }
    Matrix phi = layer.design(data_.x, 0, data_.t.rows());
    trial.energy = std::max(1e-5, phi.squaredNorm() / static_cast<double>(phi.rows()));
    if (phi.rows() < few_rows) return trial;
    if (later_.t.size() > 0 && layer.form().bias && !params_.by_gradient())
      take_out_the_mean(phi, later_phi);

    Matrix phi_phi = Matrix::Zero(phi.cols(), phi.cols());
    add_upper_products(phi, phi_phi);
    const Decomposition d =
        decompose_products(phi_phi, products(phi, data_.t), 0, layer.form().bias);
    const Matrix ut = d.left_vectors(phi);
    const double top = d.s(0) * d.s(0);
    // A few hundred gradient steps never reach the weak directions, as if a ridge held them back.
    const int last = params_.by_gradient() ? 4 : 13;
    for (int k = params_.by_gradient() ? last : 1; k <= last; ++k) {
      const double ridge = params_.ridge.value_or(rounded(top / ten_to_the(k)));
      const double error =
          loss(d.leave_one_out_errors(ut, data_.t, ridge)) + forecast_loss(d.weights(ridge));
      if (error < trial.error * (data_.in_time ? 1 - chance() : 1)) {
        trial.error = error;
        trial.ridge = ridge;
      }
      if (params_.ridge) break;
    }
    return trial;
  }

  Params params_;
  Training data_;
  Training later_;

  Matrix initial_;
  std::uint32_t seed_;
  double variance_ = 0;
};

/// Equal widths go on most gently beyond the data, which is where a series tends to go.
WidthRule natural_rule(const Params& params, bool in_time) {
  if (params.width || in_time || params.center_method == CenterMethod::greedy)
    return WidthRule::fixed;
  return params.center_method == CenterMethod::mixture ? WidthRule::cluster : WidthRule::nearest;
}

bool needs_trials(const Params& p) {
  const bool has_width = (p.rule() == WidthRule::fixed ? p.width : p.width_scale).has_value();
  const bool has_rates = !p.by_gradient() || (p.rate && (p.adapt_rate || !p.adapt));
  return !(p.centers && has_width && has_rates && (p.ridge || p.solver == Solver::average));
}

/// A link stores a chosen number, so it must be one that a recipe may give.
double within_range(const char* key, double chosen) {
  for (const Value& spec : parameters().describe()) {
    if (spec["key"] != key) continue;
    return std::fmin(std::fmax(chosen, spec["min"].get<double>()), spec["max"].get<double>());
  }
  return chosen;
}

}  // namespace

Params choose_settings(Params params, const Training& data, const Matrix& initial,
                       std::uint32_t seed) {
  const bool online = params.solver == Solver::online;
  params.width_rule = params.width_rule.value_or(natural_rule(params, data.in_time));
  params.epochs =
      params.epochs.value_or(online ? std::clamp<Index>(10'000 / data.t.rows(), 2, 100) : 500);
  if (initial.size() > 0) params.centers = initial.rows();
  // A number that was given goes unused here, and stays for when the method changes back.
  if (params.center_method == CenterMethod::all && !params.centers) params.centers = data.x.rows();

  Trial best;
  double variance = 1;
  if (needs_trials(params)) {
    const Search search(params, data, initial, seed);
    best = search.best();
    if (search.variance() > 0) variance = search.variance();
  }
  const bool fixed = params.rule() == WidthRule::fixed;
  params.centers = params.centers.value_or(best.centers);
  params.width =
      params.width.value_or(within_range("width", fixed ? best.factor : rounded(best.mean_width)));
  params.width_scale =
      params.width_scale.value_or(within_range("widthScale", fixed ? 1 : best.factor));
  params.ridge = params.ridge.value_or(within_range("ridge", best.ridge));
  // Batch descent is stable below 2 / curvature. A single row is noisier, and takes smaller steps.
  params.rate =
      params.rate.value_or(within_range("rate", rounded((online ? 0.25 : 1.5) / best.energy)));
  const double reach = best.mean_width * best.mean_width / variance;
  params.adapt_rate =
      params.adapt_rate.value_or(within_range("adaptRate", rounded((online ? 0.01 : 0.1) * reach)));
  return params;
}

}  // namespace trefoil::rbf
