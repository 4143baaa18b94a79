#include "som/tuning/automatic.hpp"

#include <algorithm>
#include <cmath>

#include "base/limits.hpp"
#include "som/analysis.hpp"
#include "som/demos/ring_tour.hpp"
#include "som/start.hpp"
#include "som/tuning/trial.hpp"

namespace trefoil::som {
namespace {

constexpr double most_units = 40'000;
constexpr Index ring_epochs = 100;
constexpr double ring_final_radius = 0.5;

Index at_least_one(double x) { return std::max<Index>(1, static_cast<Index>(std::lround(x))); }

double hundredths(double x) { return std::round(100 * x) / 100; }

/// A ring needs some units to spare between its cities. For a table, 5 sqrt(n) is the usual rule.
double wanted_units(const Params& params, const Dataset& data) {
  const auto n = static_cast<double>(data.training.size());
  if (params.initial_weights.size() > 0) return static_cast<double>(params.initial_weights.rows());
  if (data.cities) return 3 * n;
  if (data.picture) return 64;
  return std::min(5 * std::sqrt(n), 1024.0);
}

Index automatic_rows(const Params& params, const Dataset& data, double units) {
  if (data.cities || (data.columns() == 1 && !data.picture)) return 1;
  if (params.initial_weights.size() > 0 && !params.columns) {
    auto rows = static_cast<Index>(std::sqrt(units));
    while (params.initial_weights.rows() % rows != 0) --rows;
    return rows;
  }
  double rows = std::sqrt(units);
  if (params.columns) {
    rows = units / static_cast<double>(*params.columns);
  } else if (const Vector& variances = data.components().variances;
             !data.picture && variances(0) > 0) {
    // The sides are as the data's two widest spreads, up to 2 to 1.
    rows *= std::sqrt(std::max(0.5, std::sqrt(variances(1) / variances(0))));
  }
  const bool must_be_even = params.toroidal && params.lattice == Tiling::hexagonal;
  return must_be_even ? 2 * at_least_one(rows / 2) : at_least_one(rows);
}

void choose_size(Params& params, const Dataset& data) {
  const double wanted = wanted_units(params, data);
  if (!params.rows) params.rows = automatic_rows(params, data, wanted);
  if (!params.columns) params.columns = at_least_one(wanted / static_cast<double>(*params.rows));
  const double units = static_cast<double>(*params.rows) * static_cast<double>(*params.columns);
  limits::check(units, most_units, "params.rows", "units");
  limits::check(units * static_cast<double>(data.columns()), limits::cells / 4, "params.rows",
                "weights");
}

/// Enough for each unit to win a few hundred times, where that takes no more than some seconds.
Index automatic_epochs(Algorithm algorithm, Index size, const FloatMatrix& rows) {
  if (algorithm == Algorithm::batch) return 30;
  const auto units = static_cast<double>(size);
  const double affordable = 2e10 / (units * static_cast<double>(rows.cols() + 2));
  const double epochs = std::min(300 * units, affordable) / static_cast<double>(rows.rows());
  return at_least_one(std::min(epochs, 10'000.0));
}

double half_the_grid(Index rows, Index columns) {
  return static_cast<double>(std::max(rows, columns)) / 2;
}

double topographic_error(const Trial& trial, double final_radius) {
  const double radius = half_the_grid(trial.lattice.rows(), trial.lattice.columns());
  Errors errors;
  match_rows(trial.train(Decay::exponential(radius, final_radius)), trial.lattice, trial.rows, 0,
             trial.rows.rows(), errors);
  return errors.topographic();
}

/// The map itself where it trains in a moment, and otherwise a scale model of it on fewer rows.
Trial plan_trial(const Params& params, const Dataset& data, std::uint32_t seed) {
  const auto units = static_cast<double>(*params.rows * *params.columns);
  const double affordable = std::sqrt(3.5e6 / static_cast<double>(data.columns() + 6));
  const double shrink = std::min(1.0, affordable / units);
  const bool chain = *params.rows == 1 || *params.columns == 1;
  const auto shrunk = [&](Index side) {
    const Index pairs =
        at_least_one(static_cast<double>(side) * (chain ? shrink : std::sqrt(shrink)) / 2);
    return shrink == 1 ? side : std::min(side, 2 * pairs);
  };
  const Lattice lattice(shrunk(*params.rows), shrunk(*params.columns), params.lattice,
                        params.toroidal);
  const double rows = std::min(shrink * static_cast<double>(data.training.size()), 20 * affordable);
  const Rows sample = sample_rows(data.training, at_least_one(rows));
  return {.lattice = lattice,
          .rows = sample.scaled,
          .start = pca_start(lattice, data.components()),
          .algorithm = params.algorithm,
          .epochs = automatic_epochs(params.algorithm, lattice.size(), sample.scaled),
          .rate = Decay::linear(default_rate, 0),
          .seed = seed};
}

/// About the smallest final radius, from `radius` up, whose topographic error is within `limit`.
double narrowest_in_order(const Trial& trial, double radius, double limit) {
  constexpr double widest = 2.5;
  for (double too_narrow = 0; radius < widest;) {
    const double error = topographic_error(trial, radius);
    if (error > limit) {
      // The error falls roughly as the square of the radius.
      too_narrow = radius;
      radius = hundredths(radius * std::max(1.1, 1.08 * std::sqrt(error / limit)));
      continue;
    }
    if (too_narrow == 0 || error > 0.6 * limit) return radius;
    const double between = hundredths((too_narrow + 2 * radius) / 3);
    return topographic_error(trial, between) > limit ? radius : between;
  }
  return widest;
}

/// A narrow neighborhood fits the rows closely but tears the map, and how soon depends on the data.
/// So it is widened until a trial's topographic error is under 0.1, with more room for a model's.
double automatic_final_radius(const Params& params, const Dataset& data, std::uint32_t seed) {
  constexpr double narrowest = 0.25;
  if (data.picture && params.features == Features::blocks) return 0.1;
  if (params.neighborhood == Falloff::bubble) return 1;
  if (data.cities) return ring_final_radius;
  if (data.picture || *params.epochs == 0) return 0.5;
  if (*params.radius <= narrowest) return narrowest;

  const Trial trial = plan_trial(params, data, seed);
  const bool is_model = trial.rows.rows() < data.training.size() ||
                        trial.lattice.size() < *params.rows * *params.columns;
  if (!is_model) return narrowest_in_order(trial, narrowest, 0.095);
  // A larger map tears a little sooner than its model.
  const double scale = static_cast<double>(*params.rows * *params.columns) /
                       static_cast<double>(trial.lattice.size());
  return hundredths(narrowest_in_order(trial, 0.6, 0.05) * std::pow(scale, 0.1));
}

/// Which way a ring settles is partly chance. So where it trains in a moment, eight radii near an
/// eighth of its length are tried, and the one that gives the shortest tour is taken.
double automatic_ring_radius(const Params& params, const Dataset& data, std::uint32_t seed) {
  const double usual = half_the_grid(*params.rows, *params.columns) / 4;
  const Lattice ring(*params.rows, *params.columns, params.lattice, params.toroidal);
  if (ring.size() > 1000 || data.training.size() > 300) return usual;
  const Trial trial{.lattice = ring,
                    .rows = data.training.scaled,
                    .start = pca_start(ring, data.components()),
                    .algorithm = Algorithm::online,
                    .epochs = ring_epochs,
                    .rate = Decay::exponential(ring_rate, ring_final_rate),
                    .seed = seed};
  double best = usual;
  double shortest = infinity;
  for (const double factor : {1.0, 0.9, 1.1, 0.8, 1.2, 0.7, 1.3, 0.6}) {
    const double radius = hundredths(factor * usual);
    const PointSet units =
        trial.train(Decay::exponential(radius, std::min(radius, ring_final_radius)));
    const double length = data.cities->length(ring_tour(units.points(), trial.rows));
    if (length >= shortest) continue;
    shortest = length;
    best = radius;
  }
  return best;
}

}  // namespace

Params choose_automatic(Params params, const Dataset& data, std::uint32_t seed) {
  params.scaling = data.scaler.scaling();
  choose_size(params, data);
  if (!params.radius) {
    params.radius = data.cities ? automatic_ring_radius(params, data, seed)
                                : half_the_grid(*params.rows, *params.columns);
  }
  if (!params.epochs) {
    params.epochs = data.cities ? ring_epochs
                                : automatic_epochs(params.algorithm, *params.rows * *params.columns,
                                                   data.training.scaled);
  }
  if (!params.final_radius) {
    params.final_radius = std::min(*params.radius, automatic_final_radius(params, data, seed));
  }
  params.clusters = params.clusters.value_or(0);
  return params;
}

}  // namespace trefoil::som
