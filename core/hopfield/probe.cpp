#include "hopfield/probe.hpp"

#include <cmath>

namespace trefoil::hopfield {
namespace {

Index share_of(double share, Index whole) {
  return static_cast<Index>(std::floor(share * static_cast<double>(whole) + 0.5));
}

/// Draws the chosen neurons afresh, anywhere in the range of the patterns' gray levels. Scaled
/// neurons each have a range of their own.
void scramble(const Setup& setup, Vector& state, const std::vector<Index>& chosen, Random& random) {
  for (const Index i : chosen) {
    if (std::isnan(state(i))) continue;
    const auto own = setup.gray_patterns().col(i);
    state(i) = setup.params.scaling == Scaling::none
                   ? random.uniform(setup.low, setup.high)
                   : random.uniform(own.minCoeff(), own.maxCoeff());
  }
}

Vector random_state(const Setup& setup) {
  Random random(setup.seed, Stream::initialization);
  Vector state = Vector::Zero(setup.neurons);
  if (setup.continuous()) {
    scramble(setup, state, first_indices(setup.neurons), random);
  } else {
    for (double& spin : state) spin = random.uniform() < 0.5 ? -1 : 1;
  }
  return state;
}

/// The majority of three cues, or for gray levels their mean.
Vector mixture_of_three(const Setup& setup) {
  Vector sum = Vector::Zero(setup.neurons);
  for (Index k = 0; k < 3; ++k) sum += setup.cue((setup.params.cue + k) % setup.cue_count());
  if (setup.continuous()) return sum / 3;
  return sum.unaryExpr([](double votes) { return votes > 0 ? 1.0 : -1.0; });
}

void hide(const Setup& setup, Vector& probe) {
  Eigen::Map<Matrix> picture(probe.data(), setup.rows, setup.columns);
  const Index rows = share_of(setup.params.mask_share, setup.rows);
  const Index columns = share_of(setup.params.mask_share, setup.columns);
  switch (setup.params.mask) {
    case Mask::bottom:
      picture.bottomRows(rows).fill(blank);
      break;
    case Mask::top:
      picture.topRows(rows).fill(blank);
      break;
    case Mask::left:
      picture.leftCols(columns).fill(blank);
      break;
    case Mask::right:
      picture.rightCols(columns).fill(blank);
      break;
    case Mask::none:
      break;
  }
}

}  // namespace

Vector choose_probe(const Setup& setup) {
  if (setup.params.start == Start::random || setup.cue_count() == 0) return random_state(setup);
  if (setup.params.start == Start::mixture) return mixture_of_three(setup);
  return setup.cue(setup.params.cue);
}

Vector damage(const Setup& setup, Vector probe, Index cue) {
  if (setup.params.noise > 0) {
    Random random(setup.seed + static_cast<std::uint32_t>(cue) * 0x9e3779b9U, Stream::noise);
    const auto chosen = random.sample(setup.neurons, share_of(setup.params.noise, setup.neurons));
    if (setup.two_valued) {
      for (const Index i : chosen) probe(i) = setup.low + setup.high - probe(i);
    } else {
      scramble(setup, probe, chosen, random);
    }
  }
  hide(setup, probe);
  return probe;
}

}  // namespace trefoil::hopfield
