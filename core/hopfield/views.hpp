#pragma once

#include "hopfield/setup.hpp"

/// The pieces that frames and views share.
namespace trefoil::hopfield {

/// A value for each neuron, in the shape of the grid.
FloatMatrix as_picture(const Setup& setup, const Vector& values);

/// The damaged probe, as outputs.
Vector shown_probe(const Setup& setup);

/// The target pattern's own term in a Hebbian field, p_i (m - p_i o_i) / n, given their overlap m.
/// What the other patterns add is crosstalk.
double hebb_signal(const Setup& setup, const Spins& spins, Index m, Index i);

/// `{i, j, terms, weight, bits}`: what each stored pattern adds to w_ij, before any cut.
Object explain_weight(const Setup& setup, const Storage& storage, Index i, Index j);

}  // namespace trefoil::hopfield
