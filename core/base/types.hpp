#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <limits>

namespace trefoil {

using Index = Eigen::Index;

/// The number of events since a run began.
using Step = std::int64_t;

/// Matrices hold one data row, center or unit in each row.
using Matrix = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using Vector = Eigen::VectorXd;

/// Floats are for bulk distances. Center the data in double first, or large offsets eat the digits.
using FloatMatrix = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using FloatVector = Eigen::VectorXf;

/// A blank cell, or a number that has not been computed yet.
inline constexpr double blank = std::numeric_limits<double>::quiet_NaN();
inline constexpr double infinity = std::numeric_limits<double>::infinity();

}  // namespace trefoil
