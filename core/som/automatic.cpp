#include "som/automatic.hpp"

#include <algorithm>
#include <cmath>

#include "base/limits.hpp"

namespace trefoil::som {
namespace {

constexpr double most_units = 40'000;

Index at_least_one(double x) { return std::max<Index>(1, static_cast<Index>(std::lround(x))); }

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
Index automatic_epochs(const Params& params, const Dataset& data) {
  if (params.algorithm == Algorithm::batch) return data.cities ? 100 : 30;
  const auto units = static_cast<double>(*params.rows * *params.columns);
  const double wanted = data.cities ? 100 * static_cast<double>(data.training.size()) : 300 * units;
  const double affordable = 2e10 / (units * static_cast<double>(data.columns() + 2));
  const double epochs = std::min(wanted, affordable) / static_cast<double>(data.training.size());
  return at_least_one(std::min(epochs, 10'000.0));
}

double automatic_final_radius(const Params& params, const Dataset& data) {
  if (data.cities) return 0.5;
  if (data.picture && params.features == Features::blocks) return 0.1;
  return params.neighborhood == Falloff::bubble ? 1 : 0.5;
}

}  // namespace

Params choose_automatic(Params params, const Dataset& data) {
  choose_size(params, data);
  const auto longer_side = static_cast<double>(std::max(*params.rows, *params.columns));
  if (!params.radius) params.radius = longer_side / (data.cities ? 8 : 2);
  if (!params.final_radius) {
    params.final_radius = std::min(*params.radius, automatic_final_radius(params, data));
  }
  if (!params.epochs) params.epochs = automatic_epochs(params, data);
  const Index classes = std::ssize(data.classes);
  if (!params.clusters) params.clusters = classes >= 2 && classes <= 12 ? classes : 3;
  return params;
}

}  // namespace trefoil::som
