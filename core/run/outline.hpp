#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/process.hpp"

namespace trefoil {

/// The end of the next round or phase after step `from`, or of the last one before it.
struct Boundary {
  enum class Of { round, phase };
  Of of;
  Step from;
  bool forward;
};

/// A point that means the same in runs of different lengths.
struct ShareOfPhase {
  std::string phase;
  double share;
};

/// A phase's step number `step`, or its last. It comes `after` some other phases, whose
/// end stands in for it in a run that has no such phase.
struct StepOfPhase {
  std::string phase;
  Step step;
  std::vector<std::string> after;
};

/// Where to seek to. A step past the end means the end.
using Target = std::variant<Step, Boundary, ShareOfPhase, StepOfPhase>;

inline constexpr Step the_end = Step{1} << 52;

/// Reads a step, `{by, from, forward}`, `{phase, share}` or `{phase, step, after}`.
Target read_target(const Input& input);

/// The shape of a run as far as it has been played: its rounds, its phases and its length.
class Outline {
 public:
  /// Notes where the next step fell.
  void extend(const Position& position);
  void end() { ended_ = true; }

  [[nodiscard]] Step reached() const { return reached_; }

  /// The step that `target` means, or nothing while the run has not been played far enough to say.
  [[nodiscard]] std::optional<Step> find(const Target& target) const;

  /// `{reached, ended, length, phases: [{name, start, end}]}`. Until the run has ended, `length`
  /// and the last `end` are the best guess.
  [[nodiscard]] Object describe() const;

 private:
  /// Covers the steps after `start`, up to the next phase's `start`.
  struct Phase {
    std::string_view name;
    Step start;
    Step planned;
  };

  [[nodiscard]] std::optional<Step> find_boundary(const Boundary& boundary) const;
  [[nodiscard]] std::optional<Step> find_share(const ShareOfPhase& point) const;
  [[nodiscard]] std::optional<Step> find_step(const StepOfPhase& point) const;
  [[nodiscard]] std::optional<Step> end_if_known() const;
  [[nodiscard]] Step end_of(std::size_t phase) const;

  std::vector<Phase> phases_;
  std::vector<Step> phase_starts_;
  std::vector<Step> round_starts_;
  Step round_ = 0;
  Step reached_ = 0;
  bool ended_ = false;
};

}  // namespace trefoil
