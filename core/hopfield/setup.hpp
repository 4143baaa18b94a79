#pragma once

#include "hopfield/modern.hpp"
#include "hopfield/recall.hpp"
#include "hopfield/storage.hpp"

namespace trefoil::hopfield {

/// A validated recipe. Its data has `patterns` or `weights`, and may have a `probe`, the patterns'
/// `names`, `neuronNames`, the `shape` [rows, columns] in which to draw them, and `tests` with
/// their `answers`.
struct Setup {
  explicit Setup(const Ingredients& ingredients);

  std::uint32_t seed;
  Params params;
  Index neurons = 0;
  Index rows = 0;
  Index columns = 0;
  std::vector<std::string> names;
  std::vector<std::string> neuron_names;  ///< Empty where none are given.

  Object bounds;  ///< See base/bounds.hpp.

  ModernMemory modern;  ///< The patterns as given. The continuous rule stores these.
  double low = -1;      ///< The range of those gray levels.
  double high = 1;
  bool two_valued = true;  ///< Whether the patterns hold nothing in between.
  Coding coding;
  Patterns patterns;  ///< The same as spins, under every other rule.
  Value weights;      ///< Where they are given.
  Vector thresholds;  ///< One for each neuron, or none for the default.
  Schedule schedule;

  Value tests;     ///< Probes that were never stored.
  Vector answers;  ///< The pattern that each test should recall.

  /// The damaged probe. Here and below, a state is spins or gray levels, with blanks for unknowns.
  Vector probe;
  /// The pattern that the probe came from or else lies nearest to, and the next nearest one.
  Index target = 0;
  Index rival = 0;

  [[nodiscard]] bool continuous() const { return params.rule == Rule::modern; }
  [[nodiscard]] bool has_pair_weights() const {
    return params.rule != Rule::dense && !continuous();
  }
  [[nodiscard]] const Matrix& gray_patterns() const { return modern.rows(); }
  [[nodiscard]] Index pattern_count() const { return std::ssize(names); }
  /// How many patterns the storage phase takes.
  [[nodiscard]] Index to_store() const { return params.rule == Rule::given ? 0 : pattern_count(); }

  [[nodiscard]] Vector pattern(Index k) const;
  /// A spin as the output that the person sees. An unknown one lies halfway.
  [[nodiscard]] double output(double spin) const {
    return params.encoding == Encoding::binary ? (spin + 1) / 2 : spin;
  }
  [[nodiscard]] Vector outputs(std::span<const Spin> spins) const;

  /// A cue is a test where there are any, and else a stored pattern.
  [[nodiscard]] Index cue_count() const;
  [[nodiscard]] Vector cue(Index k) const;
  [[nodiscard]] Index answer(Index k) const;

  /// The network that holds what has been stored.
  [[nodiscard]] std::shared_ptr<const Network> network(const Storage& storage) const;

  /// Converts a row from the person, which was read from `source`.
  [[nodiscard]] Vector read_state(const Vector& row, const Field& source) const;
};

Spins to_spins(const Vector& state);

}  // namespace trefoil::hopfield
