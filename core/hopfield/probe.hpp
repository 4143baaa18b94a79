#pragma once

#include "hopfield/setup.hpp"

namespace trefoil::hopfield {

/// The undamaged probe that the parameters ask for.
Vector choose_probe(const Setup& setup);

/// Applies the noise and the mask. Each cue has its own noise.
Vector damage(const Setup& setup, Vector probe, Index cue);

}  // namespace trefoil::hopfield
