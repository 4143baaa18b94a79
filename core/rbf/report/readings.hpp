#pragma once

#include "rbf/report/report.hpp"

/// What a trained network says about the table that it learned from. Each view does a bounded
/// amount of work, and tells how many rows that reached.
namespace trefoil::rbf {

/// The rows that the network answers worst, the worst first.
struct WorstRows {
  std::vector<Index> rows{};
  std::vector<Index> held_out{};  ///< 1 for a row that is.
  Matrix inputs{};
  std::vector<double> targets{};  ///< The true value, or the true class.
  std::vector<double> answers{};
  /// |y - t|, or for classes how far the best other output leads the true class's.
  std::vector<double> errors{};
  Nullable<Index> next{};  ///< The row from which to go on, where the table has more.
  TREFOIL_RECORD(WorstRows, rows, held_out, inputs, targets, answers, errors, next)
};

/// Reads `{count, output, heldOut, from}`. With `heldOut`, training rows do not count.
Nullable<WorstRows> worst_view(const Report& at, const Input& request);

/// A unit's center is a prototype of the training rows that are nearer to it than to any other.
struct Prototypes {
  Index rows;      ///< How many training rows were looked at: all, or an even sample.
  Matrix centers;  ///< In the table's own units.
  std::vector<Index> members;
  Matrix means;                ///< Of their targets: for classes, each one's share.
  std::vector<Index> nearest;  ///< The row that is nearest to each center.
  Matrix nearest_inputs{};
  TREFOIL_RECORD(Prototypes, rows, centers, members, means, nearest, nearest_inputs)
};

Prototypes prototypes_view(const Report& at);

/// Partial dependence: the mean output when an input is set to one value in every training row.
struct Dependence {
  Index rows;  ///< How many rows the means are over: all, or an even sample.
  /// The input's own values if it has at most 20, and else 20 from its 5th to its 95th percentile.
  std::vector<double> values;
  Matrix outputs;  ///< A row for each value.
  TREFOIL_RECORD(Dependence, rows, values, outputs)
};

/// Reads `{columns}`: one input, or the several that code a category, which are set to 1 in turn.
Nullable<Dependence> dependence_view(const Report& at, const Input& request);

}  // namespace trefoil::rbf
