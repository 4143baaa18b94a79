#include "run/trace.hpp"

namespace trefoil {
namespace {

constexpr Step most_points = 256;

}  // namespace

bool Trace::wants(Step step, Step planned) const {
  Step stride = stride_;
  while (planned > stride * most_points) stride *= 2;
  return step % stride == 0;
}

void Trace::add(Step step, std::vector<double> values) {
  while (std::ssize(points_) > most_points) {
    stride_ *= 2;
    std::erase_if(points_, [&](const Point& point) { return point.step % stride_ != 0; });
  }
  points_.push_back({step, std::move(values)});
}

Object Trace::describe() const {
  std::vector<Step> steps;
  steps.reserve(points_.size());
  for (const Point& point : points_) steps.push_back(point.step);
  Object curves;
  for (std::size_t k = 0; k < names_.size(); ++k) {
    std::vector<double> curve;
    curve.reserve(points_.size());
    for (const Point& point : points_) curve.push_back(point.values.at(k));
    curves.set(names_[k], curve);
  }
  return {{"steps", steps}, {"curves", curves}};
}

}  // namespace trefoil
