#include "run/outline.hpp"

#include <algorithm>
#include <cmath>

namespace trefoil {
namespace {

Step read_step(const Input& input) {
  if (input.value() == infinity) return the_end;
  return static_cast<Step>(std::min(input.whole_number(0, infinity), double{the_end}));
}

/// Asked at every step, and nearly always about the very same literal.
bool same_name(std::string_view a, std::string_view b) {
  return (a.data() == b.data() && a.size() == b.size()) || a == b;
}

}  // namespace

Target read_target(const Input& input) {
  if (input.value().get_if<Object>() == nullptr) return read_step(input);
  if (input["step"].given()) {
    input.allow_only({"phase", "step", "after"});
    const Input after = input["after"];
    return StepOfPhase{input["phase"].string(), read_step(input["step"]),
                       after.given() ? after.strings() : std::vector<std::string>()};
  }
  if (input["phase"].given()) {
    input.allow_only({"phase", "share"});
    return ShareOfPhase{input["phase"].string(), input["share"].number(0, 1)};
  }
  input.allow_only({"by", "from", "forward"});
  return Boundary{.of = static_cast<Boundary::Of>(input["by"].choice({"round", "phase"})),
                  .from = read_step(input["from"]),
                  .forward = input["forward"].flag()};
}

void Outline::extend(const Position& position) {
  const bool new_phase = phases_.empty() || !same_name(phases_.back().name, position.phase);
  if (new_phase) {
    phases_.push_back({position.phase, reached_, position.planned});
    phase_starts_.push_back(reached_);
  }
  if (new_phase || position.round != round_) round_starts_.push_back(reached_);
  round_ = position.round;
  ++reached_;
}

std::optional<Step> Outline::end_if_known() const {
  return ended_ ? std::optional(reached_) : std::nullopt;
}

Step Outline::end_of(std::size_t phase) const {
  if (phase + 1 < phases_.size()) return phases_[phase + 1].start;
  return ended_ ? reached_ : std::max(reached_, phases_[phase].start + phases_[phase].planned);
}

std::optional<Step> Outline::find_boundary(const Boundary& boundary) const {
  const auto& starts = boundary.of == Boundary::Of::round ? round_starts_ : phase_starts_;
  if (boundary.forward) {
    const auto next = std::ranges::upper_bound(starts, boundary.from);
    return next != starts.end() ? *next : end_if_known();
  }
  if (boundary.from > reached_ && !ended_) return std::nullopt;
  const auto next = std::ranges::lower_bound(starts, std::min(boundary.from, reached_));
  return next == starts.begin() ? 0 : *std::prev(next);
}

std::optional<Step> Outline::find_share(const ShareOfPhase& point) const {
  const auto phase = std::ranges::find(phases_, point.phase, &Phase::name);
  if (phase == phases_.end()) return end_if_known();
  const auto index = static_cast<std::size_t>(phase - phases_.begin());
  const bool still_open = index + 1 == phases_.size() && !ended_;
  if (still_open && phase->planned == 0) return std::nullopt;
  const auto steps = static_cast<double>(end_of(index) - phase->start);
  return phase->start + std::max<Step>(1, std::llround(point.share * steps));
}

std::optional<Step> Outline::find_step(const StepOfPhase& point) const {
  Step earlier_end = 0;
  for (std::size_t i = 0; i < phases_.size(); ++i) {
    const bool last = i + 1 == phases_.size();
    const Step end = last ? reached_ : phases_[i + 1].start;
    if (phases_[i].name == point.phase) {
      const Step step = phases_[i].start + point.step;
      if (last && !ended_ && step > end) return std::nullopt;
      return std::min(step, end);
    }
    if (std::ranges::find(point.after, phases_[i].name) != point.after.end()) earlier_end = end;
  }
  return ended_ ? std::optional(earlier_end) : std::nullopt;
}

std::optional<Step> Outline::find(const Target& target) const {
  if (const auto* boundary = std::get_if<Boundary>(&target)) return find_boundary(*boundary);
  if (const auto* point = std::get_if<ShareOfPhase>(&target)) return find_share(*point);
  if (const auto* point = std::get_if<StepOfPhase>(&target)) return find_step(*point);
  return std::get<Step>(target);
}

Object Outline::describe() const {
  List phases;
  for (std::size_t i = 0; i < phases_.size(); ++i) {
    phases.emplace_back(Object{
        {"name", std::string(phases_[i].name)}, {"start", phases_[i].start}, {"end", end_of(i)}});
  }
  return {{"reached", reached_},
          {"ended", ended_},
          {"length", phases_.empty() ? 0 : end_of(phases_.size() - 1)},
          {"phases", phases}};
}

}  // namespace trefoil
