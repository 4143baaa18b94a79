#pragma once

#include <vector>

#include "base/random.hpp"
#include "fast/point_set.hpp"

namespace trefoil {

/// The k-means++ start: each next center is a row, drawn with a chance in proportion to its squared
/// distance from the centers so far. There are fewer than `count` when the different rows run out.
/// The first centers are the different rows of `first`, or else one row at random.
FloatMatrix kmeans_start(const FloatMatrix& rows, Index count, Random& random,
                         const FloatMatrix& first = {});

/// What one move of the centers did.
struct CenterMove {
  std::vector<Index> members;   ///< The number of rows that each center is the mean of.
  std::vector<Index> repaired;  ///< The centers that had no row, and were put on one.
};

/// Moves each center to the mean of the rows that it wins. A center without rows first takes over
/// the row that is farthest from its own center, and `winners` is updated to say so.
CenterMove move_to_means(const FloatMatrix& rows, std::vector<Nearest>& winners,
                         FloatMatrix& centers);

/// The number of rows whose winner differs.
Index count_changes(const std::vector<Nearest>& before, const std::vector<Nearest>& after);

/// The sum of the squared distances from the rows to their winners, which k-means lowers.
double squared_error(const std::vector<Nearest>& winners);

struct Clustering {
  FloatMatrix centers;
  std::vector<Nearest> winners;  ///< For each row, its cluster.
};

/// Lloyd's algorithm from `centers`, until no row changes cluster or `rounds` moves have been made.
Clustering kmeans(const FloatMatrix& rows, FloatMatrix centers, Index rounds = 100);

}  // namespace trefoil
