#pragma once

#include "base/process.hpp"
#include "base/record.hpp"
#include "hopfield/patterns.hpp"

namespace trefoil::hopfield {

/// What a state is, in terms of the stored patterns.
struct Verdict {
  enum class Kind { pattern, complement, mixture, spurious, blend, stable, cycle, unsettled };

  /// `blend`: gray levels between patterns. `stable`: a network that has no patterns.
  OneOf<"pattern", "complement", "mixture", "spurious", "blend", "stable", "cycle", "unsettled">
      kind;
  std::vector<Index> patterns{};  ///< The one it equals or is nearest to, or the three it mixes.
  std::vector<Index> signs{};     ///< -1 where it is that pattern's complement.
  Index differences = 0;          ///< The neurons that differ from the first of them.
  Index period = 0;               ///< Of a cycle, in sweeps.
  TREFOIL_RECORD(Verdict, kind, patterns, signs, differences, period)

  [[nodiscard]] bool is_pattern() const { return kind.word == std::string_view("pattern"); }
  /// The same for a run that has ended with this status.
  [[nodiscard]] Verdict ended(Status status, Index sweeps) const;
};

/// Judges a stable state. One of a network without patterns is simply `stable`.
Verdict judge(const Patterns& patterns, const Spins& state);

/// The same for gray levels: a pattern holds all but a thousandth of the shares, or they are mixed.
Verdict judge(const Matrix& patterns, const Vector& shares);

}  // namespace trefoil::hopfield
