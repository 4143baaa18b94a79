// What a map shows of each step: the picture, the step's own numbers and the curves.
#include "som/map.hpp"
#include "som/ring_tour.hpp"

namespace trefoil::som {
namespace {

/// A frame holds all the weights only up to this many. More are there for the asking, as a view.
constexpr Index most_weights_in_a_frame = 40'000;

template <class Enum, class... Names>
const char* name_of(Enum value, Names... names) {
  return std::array<const char*, sizeof...(names)>{names...}.at(static_cast<std::size_t>(value));
}

Vector as_vector(const Matrix& row) { return Eigen::Map<const Vector>(row.data(), row.size()); }

/// x - w, with 0 where they differ only by the rounding of w, which is a float about the mean.
Vector difference(const Vector& x, const Vector& w, const Vector& mean) {
  Vector gaps = x - w;
  for (Index j = 0; j < gaps.size(); ++j) {
    if (std::abs(gaps(j)) < 0x1p-23 * std::abs(w(j) - mean(j))) gaps(j) = 0;
  }
  return gaps;
}

}  // namespace

Value Map::stop_name(Stop stop) {
  return stop == Stop::not_yet ? Value() : name_of(stop, "", "epochs", "steady", "tolerance");
}

bool Map::fits_on_paper() const { return lattice_.size() * data_.columns() <= 2000; }

/// h for each unit.
std::vector<float> Map::strengths(Index center, double radius) const {
  Shares shares(lattice_);
  shares.spread(lattice_, center, {params_.neighborhood, radius}, 1);
  return {shares.data(), shares.data() + lattice_.size()};
}

Object Map::explain_input(const Progress& now) const {
  const Event& event = now.event;
  const FloatMatrix x = Eigen::Map<const FloatMatrix>(now.units.input().data(), 1, data_.columns());
  const bool from_data = event.kind == Event::Kind::sample;
  const Matrix input =
      from_data ? data_.inputs.get<Matrix>().row(event.row) : data_.scaler.unscale(x);
  Object numbers{
      {"input", as_vector(input)}, {"point", as_vector(data_.to_stage(x))}, {"rate", event.rate}};
  if (from_data) numbers.set("row", event.row);
  if (event.unit == no_unit) return numbers;

  std::vector<float> squared_distances(lattice_.size());
  now.units.before().squared_distances(x.data(), squared_distances.data());
  return numbers.merge({{"scaledInput", as_vector(x.cast<double>())},
                        {"squaredDistances", squared_distances},
                        {"strengths", strengths(event.unit, event.radius)}});
}

Object Map::explain_batch(const Progress& now) const {
  Object numbers{{"hits", now.replaced->hits},
                 {"mass", now.replaced->mass},
                 {"strengths", strengths(now.event.unit, now.event.radius)}};
  if (fits_on_paper() && data_.training.size() <= 100) {
    numbers.set("winners", find_winners(PointSet(now.replaced->before), data_.training.scaled));
  }
  return numbers;
}

Object Map::explain(const Progress& now, const FloatMatrix& after) const {
  using enum Event::Kind;
  const Event& event = now.event;
  Object numbers{{"kind", name_of(event.kind, "start", "sample", "batch", "present", "move")},
                 {"epoch", event.epoch},
                 {"place", event.place},
                 {"radius", event.radius},
                 {"unit", event.unit == no_unit ? Value() : event.unit}};
  const bool had_input = event.kind == sample || event.kind == present;
  if (had_input) numbers.merge(explain_input(now));
  if (event.kind == batch) numbers.merge(explain_batch(now));
  if (event.unit == no_unit) return numbers;

  const FloatMatrix before = had_input ? now.units.before().points() : now.replaced->before;
  const Vector was = as_vector(data_.scaler.unscale(before.row(event.unit)));
  const Vector is = as_vector(data_.scaler.unscale(after.row(event.unit)));
  numbers.merge({{"before", was}, {"after", is}});
  if (had_input)
    numbers.set("difference", difference(numbers["input"].get<Vector>(), was, data_.scaler.mean()));
  if (event.kind == batch) numbers.set("weightedSum", Vector(is * now.replaced->mass(event.unit)));
  if (fits_on_paper()) {
    numbers.merge({{"weightsBefore", data_.scaler.unscale(before)}, {"scaledBefore", before}});
  }
  return numbers;
}

Object Map::frame(const State& state) const {
  const Progress& now = state.now;
  const FloatMatrix weights = now.units.now().points();
  const bool small = weights.size() <= most_weights_in_a_frame;
  Object frame{{"points", data_.to_stage(weights)},
               {"weights", small ? Value(data_.scaler.unscale(weights)) : Value()},
               {"uMatrix", u_matrix(weights, lattice_)},
               {"rowsPerEpoch", steps_per_epoch()},
               {"stop", stop_name(now.stop)},
               {"event", explain(now, weights)}};
  return frame.merge(describe_tour(weights));
}

Object Map::describe_tour(const FloatMatrix& weights) const {
  if (!data_.cities) return {};
  const Tour tour = ring_tour(weights, data_.training.scaled);
  return {{"tour", tour}, {"length", data_.cities->length(tour)}};
}

std::vector<std::string> Map::trace_names() const {
  std::vector<std::string> names{"quantizationError", "topographicError", "rate", "radius"};
  if (data_.cities) names.emplace_back("length");
  return names;
}

std::vector<double> Map::measure(const State& state, Budget& budget) const {
  const PointSet units = state.now.units.now();
  Errors errors;
  match_rows(units, lattice_, traced_.scaled, 0, traced_.size(), errors);
  budget.spend(matching_work(units, traced_.size() + 40));
  const Step done = std::max<Step>(0, steps_done(state.now) - 1);
  std::vector<double> values{errors.quantization(), errors.topographic(),
                             is_online() ? rate(done) : blank, radius(done)};
  if (data_.cities) {
    values.push_back(describe_tour(units.points())["length"].get<double>());
    budget.spend(matching_work(units, data_.training.size()));
  }
  return values;
}

}  // namespace trefoil::som
