#include "clustering.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <gromlet/error.hpp>
#include <gromlet/memory.hpp>
#include <gromlet/toolkit/scores.hpp>

#include "coordinates.hpp"
#include "k_means.hpp"

namespace gromlet::cluster {
namespace {

constexpr Index kClustersWithoutTruth = 8;
/// Beyond this, labels are names rather than kinds, and k-means would take hours.
constexpr Index kMostAutomaticClusters = 1000;

}  // namespace

void Clustering::declare(Schema& schema) {
  schema
      .parameter("clusters", clusters_,
                 "How many. auto is one per class, or per node label; 8 if there are none.")
      .at_least(1);
  schema.parameter("algorithm", algorithm_, "k-means on the affinity's eigenvectors, or directly.")
      .one_of({"spectral", "k-means"});
  schema.parameter("starts", starts_, "Runs of k-means, of which the tightest is kept.")
      .at_least(1);
}

std::vector<DeclaredScore> Clustering::declared_scores(const Value& metrics) const {
  if (metrics.find("rand_index") == nullptr) {
    return {};
  }
  return {{.metric = "rand_index",
           .chance = metrics.at("rand_index_chance").real(),
           .baselines = {"rand_index_chance"}},
          {.metric = "ari", .chance = 0.0},
          {.metric = "nmi"}};
}

Index Clustering::cluster_count(const Truth& truth) const {
  const Index items = std::ssize(truth.of_item);
  if (clusters_ && *clusters_ > items) {
    throw InputError(fmt::format("{} {} cannot fill {} clusters; lower 'clusters'", items,
                                 truth.items, *clusters_));
  }
  if (clusters_) {
    return *clusters_;
  }
  if (truth.count == 0) {
    return std::min(items, kClustersWithoutTruth);
  }
  if (truth.count == 1 || truth.count > kMostAutomaticClusters) {
    throw InputError(
        fmt::format("the number of {} is {}, which is no number of clusters to look "
                    "for; set 'clusters'",
                    truth.kinds, truth.count));
  }
  return truth.count;
}

std::vector<int> Clustering::find_clusters(const Representation& items, Index count,
                                           Context& context) const {
  if (items.kind != Representation::Kind::kEmbedding) {
    require_memory(items.values.values().size_bytes(), "the affinities between all graphs",
                   "keep fewer graphs with data.limit, or use a dictionary");
  }
  return k_means(algorithm_ == "spectral" ? spectral_coordinates(items, count)
                                          : euclidean_coordinates(items, count),
                 count, starts_, context);
}

Value cluster_metrics(const Truth& truth, std::span<const int> found, Index count) {
  std::vector<int> kinds;
  std::vector<int> clusters;
  std::vector<long> sizes(count);
  for (std::size_t i = 0; i < found.size(); ++i) {
    ++sizes[found[i]];
    if (truth.of_item[i] >= 0) {
      kinds.push_back(truth.of_item[i]);
      clusters.push_back(found[i]);
    }
  }
  Value metrics = Value::map();
  if (truth.count > 1) {
    const ClusterScores scored = cluster_scores(contingency(kinds, truth.count, clusters, count));
    metrics = Value::map({{"rand_index", scored.rand_index},
                          {"rand_index_chance", scored.rand_index_chance},
                          {"ari", scored.ari},
                          {"nmi", scored.nmi}});
  }
  metrics.set("clusters", count);
  metrics.set("cluster_sizes", sizes);
  return metrics;
}

}  // namespace gromlet::cluster
