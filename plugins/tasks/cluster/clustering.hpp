#pragma once

#include <gromlet/interfaces/task.hpp>
#include <gromlet/schema.hpp>

namespace gromlet::cluster {

/// What is known of the items: their kinds, numbered from 0.
struct Truth {
  const char* items = "";
  const char* kinds = "";
  Index count = 0;
  std::vector<int> of_item;  ///< Negative where unknown.
};

/// What clustering graphs and clustering nodes share.
class Clustering : public Task {
 public:
  void declare(Schema& schema) override;
  std::vector<DeclaredScore> declared_scores(const Value& metrics) const override;

 protected:
  bool count_is_automatic() const { return !clusters_; }
  /// Throws InputError if the items cannot fill that many, or the truth suggests no sensible count.
  Index cluster_count(const Truth& truth) const;
  /// Each item's cluster.
  std::vector<int> find_clusters(const Representation& items, Index count, Context& context) const;

 private:
  std::optional<int> clusters_;
  std::string algorithm_ = "spectral";
  int starts_ = 10;
};

/// The sizes of the `count` clusters and, if there are kinds to tell apart, the scores.
Value cluster_metrics(const Truth& truth, std::span<const int> found, Index count);

}  // namespace gromlet::cluster
