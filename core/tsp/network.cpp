#include "tsp/network.hpp"

#include <algorithm>

#include "fast/weighted_sum.hpp"

namespace trefoil::tsp {
namespace {

double squares(const FloatMatrix& numbers) { return numbers.cast<double>().squaredNorm(); }

/// Twice the length of the tour, if the outputs are one.
double twice_length(const TourInputs& in, const FloatMatrix& outputs) {
  return in.legs.cwiseProduct(outputs).cast<double>().sum();
}

}  // namespace

/// Most outputs are soon exactly 0, and cost nothing here.
TourInputs tour_inputs(const FloatMatrix& distances, const FloatMatrix& outputs) {
  const Index n = outputs.rows();
  TourInputs in{FloatVector::Zero(n), FloatVector::Zero(n), FloatMatrix(n, n)};
  FloatMatrix to_position(n, n);  // (i, x): sum_y d_xy V(y, i)
  std::vector<Weighted<float>> visitors(n);
  for (Index i = 0; i < n; ++i) {
    auto last = visitors.begin();
    float sum = 0;
    for (Index y = 0; y < n; ++y) {
      const float output = outputs(y, i) < 1e-12F ? 0 : outputs(y, i);
      in.row_sums(y) += output;
      sum += output;
      *last = {output, &distances(y, 0)};
      last += output > 0 ? 1 : 0;
    }
    in.column_sums(i) = sum;
    weighted_sum<float>({visitors.begin(), last}, n, &to_position(i, 0));
  }
  for (Index i = 0; i < n; ++i) {
    const float* next = &to_position((i + 1) % n, 0);
    const float* previous = &to_position((i + n - 1) % n, 0);
    float* legs = &in.legs(0, i);
    for (Index x = 0; x < n; ++x) legs[x * n] = next[x] + previous[x];
  }
  in.total = in.row_sums.sum();
  return in;
}

/// Every output moves down the slope of the energy, and is kept between 0 and 1.
void Annealed::update(const FloatMatrix& distances, FloatMatrix& outputs) const {
  const Index n = outputs.rows();
  const TourInputs in = tour_inputs(distances, outputs);
  const Annealed network = *this;  // A copy, which no write to an output can change.
  for (Index x = 0; x < n; ++x) {
    float* __restrict row = &outputs(x, 0);
    for (Index i = 0; i < n; ++i) {
      const float moved = row[i] + rate(n) * network.drive(in, row[i], x, i).sum();
      row[i] = std::min(std::max(moved, 0.F), 1.F);
    }
  }
}

/// One step of Euler's method for every potential.
void Classic::update(const FloatMatrix& distances, FloatMatrix& potentials) const {
  const FloatMatrix outputs = potentials.unaryExpr(&output);
  const TourInputs in = tour_inputs(distances, outputs);
  for (Index x = 0; x < outputs.rows(); ++x) {
    for (Index i = 0; i < outputs.rows(); ++i) {
      potentials(x, i) += time_step * drive(in, potentials(x, i), outputs(x, i), x, i).sum();
    }
  }
}

/// sum_i V(x, i) (V(y, i + 1) + V(y, i - 1)).
FloatMatrix link_strengths(const FloatMatrix& outputs) {
  const Index n = outputs.rows();
  const FloatMatrix beside = tour_inputs(FloatMatrix::Identity(n, n), outputs).legs;
  FloatMatrix links(n, n);
  for (Index x = 0; x < n; ++x) {
    for (Index y = 0; y < n; ++y) links(x, y) = x == y ? 0 : outputs.row(x).dot(beside.row(y));
  }
  return links;
}

double Annealed::energy(const TourInputs& in, const FloatMatrix& outputs) const {
  return squares(in.row_sums.array() - 1) + squares(in.column_sums.array() - 1) +
         distance_weight / 2 * twice_length(in, outputs) - coupling / 2 * squares(outputs) -
         bias * in.total;
}

double Classic::energy(const TourInputs& in, const FloatMatrix& outputs) const {
  const double excess = in.total - wanted(outputs.rows());
  return penalty / 2 * (squares(in.row_sums) + squares(in.column_sums) - 2 * squares(outputs)) +
         count_penalty / 2 * excess * excess + distance_weight / 2 * twice_length(in, outputs);
}

double decided(const FloatMatrix& outputs) {
  const double sum = outputs.sum();
  return sum > 0 ? outputs.squaredNorm() / sum : 0;
}

TourReading read_tour(const FloatMatrix& outputs) {
  const Index n = outputs.rows();
  TourReading reading{std::vector<Index>(n), std::vector<Index>(n), std::nullopt};
  Tour tour(n);
  for (Index x = 0; x < n; ++x) {
    for (Index i = 0; i < n; ++i) {
      if (outputs(x, i) <= 0.5F) continue;
      ++reading.per_city[x];
      ++reading.per_position[i];
      tour[i] = x;
    }
  }
  const std::vector<Index> ones(n, 1);
  const bool valid = reading.per_city == ones && reading.per_position == ones;
  if (valid) reading.tour = tour;
  return reading;
}

}  // namespace trefoil::tsp
