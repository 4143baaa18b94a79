#pragma once

#include "data/groups.hpp"
#include "som/report/report.hpp"

/// The views by which a person reads a trained map: its clusters, and what its rows are like.
namespace trefoil::som {

struct Clusters {
  std::vector<Index> clusters;  ///< Of each unit.
  Index count;
  Vector silhouettes;  ///< For 2 clusters, 3 and so on.
  Index best_count;
  std::vector<Index> leaves;        ///< The units that were clustered: all, or a sample of many.
  std::optional<Matrix> linkage{};  ///< Ward's merges of the leaves, in SciPy's form.
  TREFOIL_RECORD(Clusters, clusters, count, silhouettes, best_count, leaves, linkage)
};

Clusters clusters_view(const Report& at, const Input& request);

/// A number for each row of the data. A row of blanks has a blank in each.
struct RowFits {
  WithBlanks<Vector> winners;
  WithBlanks<Vector> distances;      ///< To the winner, in scaled units.
  WithBlanks<Vector> worst_columns;  ///< The column that adds most to that distance.
  WithBlanks<Vector> expected;       ///< The winner's weight in that column.
  std::vector<Index> worst_first;    ///< The 100 rows at the largest distances.
  TREFOIL_RECORD(RowFits, winners, distances, worst_columns, expected, worst_first)
};

RowFits fits_view(const Report& at);

/// Each row's position in `classes`.
WithBlanks<Vector> labels_view(const Report& at);

/// The rows, grouped by their winner or by its cluster.
struct Profiles {
  Vector sizes;
  Spread<std::optional<GroupMeans>> means{};
  std::optional<Matrix> counts{};  ///< For each group, its rows in each category.
  TREFOIL_RECORD(Profiles, sizes, means, counts)
};

/// The request may give `groups`, a number for each unit. It may also give a column of its own, as
/// `values` or as `categories`, in place of the inputs.
Profiles profiles_view(const Report& at, const Input& request);

}  // namespace trefoil::som
