#include "hopfield/report/verdict.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace trefoil::hopfield {
namespace {

/// Whether the state is sgn(s_0 p_0 + s_1 p_1 + s_2 p_2): at each neuron, the majority of three.
bool is_majority(const Patterns& patterns, const Spins& state, const Verdict& mixture) {
  for (Index i = 0; i < patterns.neurons(); ++i) {
    Index votes = 0;
    for (Index k = 0; k < 3; ++k) votes += mixture.signs[k] * patterns[mixture.patterns[k]][i];
    if (votes * state[i] <= 0) return false;
  }
  return true;
}

/// Tries three patterns with every choice of signs.
std::optional<Verdict> signed_mixture(const Patterns& patterns, const Spins& state, Index a,
                                      Index b, Index c) {
  for (Index bits = 0; bits < 8; ++bits) {
    const auto sign = [&](Index bit) -> Index { return (bits & bit) == 0 ? 1 : -1; };
    Verdict mixture{Verdict::Kind::mixture, {a, b, c}, {sign(1), sign(2), sign(4)}};
    if (is_majority(patterns, state, mixture)) return mixture;
  }
  return std::nullopt;
}

/// Tries every three of the candidates.
std::optional<Verdict> find_mixture(const Patterns& patterns, const Spins& state,
                                    const std::vector<Index>& candidates) {
  for (auto c = candidates.begin(); c != candidates.end(); ++c) {
    for (auto b = candidates.begin(); b != c; ++b) {
      for (auto a = candidates.begin(); a != b; ++a) {
        if (auto mixture = signed_mixture(patterns, state, *a, *b, *c)) return mixture;
      }
    }
  }
  return std::nullopt;
}

/// The `count` patterns with the largest overlaps, whatever their sign.
std::vector<Index> strongest(const std::vector<Index>& overlaps, Index count) {
  // A pattern goes before a complement of the same size.
  std::vector<Index> ranks;
  ranks.reserve(overlaps.size());
  for (const Index m : overlaps) ranks.push_back(2 * std::abs(m) + static_cast<Index>(m > 0));
  std::vector<Index> chosen;
  while (std::ssize(chosen) < std::min(count, std::ssize(ranks))) {
    const auto best = std::ranges::max_element(ranks);
    chosen.push_back(best - ranks.begin());
    *best = -1;
  }
  return chosen;
}

}  // namespace

Verdict judge(const Matrix& patterns, const Vector& shares) {
  Index nearest = 0;
  shares.maxCoeff(&nearest);
  double share = 0;  // A pattern that is stored twice splits its share.
  for (Index k = 0; k < patterns.rows(); ++k) {
    if (patterns.row(k) == patterns.row(nearest)) share += shares(k);
  }
  return {share > 0.999 ? Verdict::Kind::pattern : Verdict::Kind::blend, {nearest}, {1}};
}

Verdict judge(const Patterns& patterns, const Spins& state) {
  if (patterns.count() == 0) return {Verdict::Kind::stable};
  const std::vector<Index> overlaps = patterns.overlaps(state);
  const std::vector<Index> candidates = strongest(overlaps, 8);
  const Index nearest = candidates.front();
  const Index m = overlaps[nearest];
  const Index differences = patterns.neurons() - (count_known(state) + std::abs(m)) / 2;
  Verdict verdict{Verdict::Kind::spurious, {nearest}, {m < 0 ? -1 : 1}, differences};
  if (differences == 0) {
    verdict.kind = m > 0 ? Verdict::Kind::pattern : Verdict::Kind::complement;
    return verdict;
  }
  return find_mixture(patterns, state, candidates).value_or(verdict);
}

Verdict Verdict::ended(Status status, Index sweeps) const {
  Verdict verdict = *this;
  if (status == Status::cycle) verdict.kind = Kind::cycle;
  if (status == Status::finished) verdict.kind = Kind::unsettled;
  verdict.period = sweeps;
  return verdict;
}

}  // namespace trefoil::hopfield
