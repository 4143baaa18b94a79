#include "som/clusters.hpp"

#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "som/analysis.hpp"

namespace trefoil::som {
namespace {

/// All units of an automatic map, unless it has so many columns that their distances take long. A
/// sample is drawn by chance, since evenly spaced units may all lie in a few columns of the
/// lattice.
std::vector<Index> sample_units(const FloatMatrix& weights) {
  const double affordable = std::sqrt(2e8 / static_cast<double>(weights.cols()));
  const auto count = static_cast<Index>(std::clamp(affordable, 256.0, 1200.0));
  if (weights.rows() <= count) return even_sample(weights.rows(), count);
  return Random(0, Stream::initialization).sample(weights.rows(), count);
}

}  // namespace

UnitClusters::UnitClusters(FloatMatrix weights, ClusterMethod method)
    : weights_(std::move(weights)),
      method_(method),
      sample_(sample_units(weights_)),
      distances_(pairwise_distances(take_rows(weights_, sample_))) {
  if (method == ClusterMethod::ward) merges_ = ward(distances_);
}

std::vector<Index> UnitClusters::into(Index count) const {
  if (method_ == ClusterMethod::kmeans) return cluster_units(weights_, count);
  std::vector<Index> of_sample = cut(merges_, count);
  if (std::ssize(sample_) == weights_.rows()) return of_sample;
  std::vector<Index> clusters = find_winners(PointSet(take_rows(weights_, sample_)), weights_);
  for (Index& cluster : clusters) cluster = of_sample[cluster];
  return number_in_order(clusters);
}

Vector UnitClusters::silhouettes() const {
  Vector scores(std::clamp<Index>(std::ssize(sample_) - 2, 0, most_tried - 1));
  for (Index k = 0; k < scores.size(); ++k) {
    std::vector<Index> of_sample = sample_;
    if (method_ == ClusterMethod::ward) {
      of_sample = cut(merges_, k + 2);
    } else {
      const std::vector<Index> clusters = into(k + 2);
      for (Index& unit : of_sample) unit = clusters[unit];
    }
    scores(k) = silhouette(distances_, of_sample);
  }
  return scores;
}

Index UnitClusters::best_count(const Vector& silhouettes) {
  Index best = 0;
  if (silhouettes.size() > 0) silhouettes.maxCoeff(&best);
  return best + 2;
}

std::vector<Index> find_clusters(const FloatMatrix& weights, ClusterMethod method, Index count) {
  if (count == 1 || (count > 0 && method == ClusterMethod::kmeans))
    return cluster_units(weights, count);
  const UnitClusters clusters(weights, method);
  return clusters.into(count > 0 ? count : UnitClusters::best_count(clusters.silhouettes()));
}

}  // namespace trefoil::som
