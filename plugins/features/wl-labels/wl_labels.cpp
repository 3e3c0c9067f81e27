#include <fmt/core.h>

#include <gromlet/data_outline.hpp>
#include <gromlet/interfaces/feature_step.hpp>
#include <gromlet/numerics/graph_hashes.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/random.hpp>
#include <gromlet/text.hpp>
#include <gromlet/toolkit/vocabulary.hpp>
#include <unordered_set>

namespace gromlet {
namespace {

/// words[round][node], for the rounds 0 to `iterations`. Nodes without labels start out alike.
std::vector<std::vector<std::string>> words_by_round(const Graph& graph, GraphParts parts,
                                                     int iterations) {
  std::vector<Hash> hashes(graph.nodes());
  for (const std::vector<std::string>& column : graph.labels) {
    for (Index node = 0; node < graph.nodes(); ++node) {
      hashes[node] = mix(hashes[node], column[node]);
    }
  }
  std::vector<std::vector<std::string>> words;
  for (const std::vector<Hash>& round : refinement_rounds(graph, parts, hashes, iterations)) {
    words.emplace_back();
    for (const Hash hash : round) {
      words.back().push_back(fmt::format("#{:016x}", hash));
    }
  }
  return words;
}

class WlLabels final : public FeatureStep {
 public:
  void declare(Schema& schema) override {
    schema
        .parameter("iterations", iterations_,
                   "Rounds of relabelling. Each adds a block of columns to that of the labels.")
        .at_least(0)
        .at_most(100);
    schema.parameter("edge_labels", edge_labels_,
                     "A neighbour counts together with the edge's label.");
  }

  GraphParts parts_used() const override {
    return {.edge_labels = edge_labels_, .arcs = true, .loops = true};
  }

  void check_data(const DataOutline& data) const override {
    if (edge_labels_) {
      data.require_edge_labels();
    }
  }

  Archive fit(const GraphStream& graphs, Context& /*context*/) const override {
    std::vector<std::unordered_set<std::string>> seen(iterations_ + 1);
    Index label_columns = 0;
    graphs.for_each([&](const Graph& graph) {
      label_columns = std::ssize(graph.labels);
      auto into = seen.begin();
      for (const auto& words : words_by_round(graph, parts_used(), iterations_)) {
        (into++)->insert(words.begin(), words.end());
      }
    });
    Archive fitted;
    fitted.put_value("label_columns", label_columns);
    for (int round = 0; round <= iterations_; ++round) {
      const Vocabulary vocabulary({seen[round].begin(), seen[round].end()});
      fitted.put_value(fmt::format("round{}", round), vocabulary.words());
    }
    return fitted;
  }

  Transform transform(const Archive& fitted) const override {
    std::vector<Vocabulary> rounds;
    for (int round = 0; round <= iterations_; ++round) {
      rounds.emplace_back(fitted.texts(fmt::format("round{}", round)));
    }
    return [rounds = std::move(rounds), iterations = iterations_, parts = parts_used(),
            label_columns = fitted.value("label_columns").integer()](Graph& graph) {
      if (std::ssize(graph.labels) != label_columns) {
        throw InputError(
            fmt::format("graph {} has {} label columns, but 'wl-labels' was fitted on {}",
                        in_quotes(graph.id), graph.labels.size(), label_columns));
      }
      const auto words = words_by_round(graph, parts, iterations);
      for (int round = 0; round <= iterations; ++round) {
        rounds[round].append_columns(words[round], graph.features);
      }
    };
  }

 private:
  int iterations_ = 2;
  bool edge_labels_ = false;
};

GROMLET_COMPONENT(WlLabels, "wl-labels",
                  "The nodes' labels after each Weisfeiler-Lehman round, as one-hot columns.");

}  // namespace
}  // namespace gromlet
