// Counts of labelled simple paths, as in chemical fingerprints.

#include <fmt/core.h>

#include <gromlet/data_outline.hpp>
#include <gromlet/graph_details.hpp>
#include <gromlet/numerics/structure.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/random.hpp>
#include <gromlet/words.hpp>

#include "counting_kernel.hpp"

namespace gromlet::counting {
namespace {

/// About a second's work.
constexpr double kMostPathsInGraph = 2e7;

/// A path's labels as the digits of a number, read from either end.
struct Word {
  static constexpr Hash kBase = 0x9e3779b97f4a7c15U;

  Word followed_by(Hash label) const {
    return {forward * kBase + label, backward + label * power, power * kBase};
  }

  Hash forward = 0;
  Hash backward = 0;
  Hash power = 1;
};

class PathCounter {
 public:
  PathCounter(const EdgeTable& table, std::vector<Hash> labels, FeatureCounts& counts)
      : labels_(std::move(labels)),
        steps_(labels_.size()),
        is_on_path_(labels_.size()),
        counts_(counts) {
    const std::vector<Hash> edge_labels = edge_label_hashes(table);
    for (std::size_t edge = 0; edge < table.edges.size(); ++edge) {
      const auto& [from, to, weight] = table.edges[edge];
      if (weight != 0) {
        steps_[from].emplace_back(to, mix(1, edge_labels[edge]));
        if (!table.directed) {
          steps_[to].emplace_back(from, mix(1, edge_labels[edge]));
        }
      }
    }
    is_directed_ = table.directed;
  }

  void count_all(int length) {
    for (start_ = 0; start_ < std::ssize(labels_); ++start_) {
      throw_if_interrupted();
      extend(start_, Word(), length);
    }
  }

 private:
  void extend(int node, const Word& before, int edges_left) {
    const Word word = before.followed_by(mix(0, labels_[node]));
    if (is_directed_) {
      counts_.add(mix(word.forward, word.power));
    } else if (start_ <= node) {  // It is found from both ends.
      counts_.add(mix(std::min(word.forward, word.backward), word.power));
    }
    if (edges_left == 0) {
      return;
    }
    is_on_path_[node] = true;
    for (const auto& [next, label] : steps_[node]) {
      if (!is_on_path_[next]) {
        extend(next, word.followed_by(label), edges_left - 1);
      }
    }
    is_on_path_[node] = false;
  }

  std::vector<Hash> labels_;
  std::vector<std::vector<std::pair<int, Hash>>> steps_;  // The next node, and the edge's label.
  std::vector<bool> is_on_path_;
  FeatureCounts& counts_;
  bool is_directed_ = false;
  int start_ = 0;
};

class Paths final : public CountingKernel {
 public:
  Paths() { use_edge_labels_if_any(); }
  bool yields_its_name() const override { return true; }

  void declare(Schema& schema) override {
    schema.parameter("length", length_, "The most edges in a path.").at_least(0).at_most(100);
    CountingKernel::declare(schema);
  }

  GraphParts parts_used() const override {
    return CountingKernel::parts_used().without({.loops = true});
  }

  void check_data(const DataOutline& data) const override {
    int length = length_;
    std::string densest;
    data.graphs.for_each([&](const Graph& graph) {
      if (const int own = longest_for(graph); own < length) {
        length = own;
        densest = graph.id;
      }
    });
    require_length(length, densest);
  }

  void count(const Graph& graph, FeatureCounts& counts) const override {
    require_length(longest_for(graph), graph.id);
    PathCounter(graph.edge_table(parts_used()), label_hashes(graph.features), counts)
        .count_all(length_);
  }

 private:
  int longest_for(const Graph& graph) const {
    int length = length_;
    while (length > 1 && estimated_paths(graph.adjacency, length) > kMostPathsInGraph) {
      --length;
    }
    return length;
  }

  void require_length(int possible, const std::string& graph) const {
    if (possible < length_) {
      throw InputError(
          fmt::format("graph {} is so dense that it has too many paths of {} edges to count; set "
                      "'length: {}', or use 'wl-oa'",
                      in_quotes(graph), length_, possible));
    }
  }

  int length_ = 5;
};

GROMLET_COMPONENT(Paths, "paths", "Counts the simple paths with equal labels along them.");

}  // namespace
}  // namespace gromlet::counting
