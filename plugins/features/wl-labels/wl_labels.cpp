#include <fmt/core.h>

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
std::vector<std::vector<std::string>> words_by_round(const Graph& graph, int iterations) {
  std::vector<Hash> hashes(graph.nodes());
  for (const std::vector<std::string>& column : graph.labels) {
    for (Index node = 0; node < graph.nodes(); ++node) {
      hashes[node] = mix(hashes[node], column[node]);
    }
  }
  std::vector<std::vector<std::string>> words(iterations + 1);
  for (std::vector<std::string>& round : words) {
    for (const Hash hash : hashes) {
      round.push_back(fmt::format("#{:016x}", hash));
    }
    hashes = refined_hashes(graph.adjacency, hashes);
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
  }

  Archive fit(const GraphStream& graphs, Context& /*context*/) const override {
    std::vector<std::unordered_set<std::string>> seen(iterations_ + 1);
    Index label_columns = 0;
    graphs.for_each([&](const Graph& graph) {
      label_columns = std::ssize(graph.labels);
      auto into = seen.begin();
      for (const auto& words : words_by_round(graph, iterations_)) {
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
    return [rounds = std::move(rounds), iterations = iterations_,
            label_columns = fitted.value("label_columns").integer()](Graph& graph) {
      if (std::ssize(graph.labels) != label_columns) {
        throw InputError(
            fmt::format("graph {} has {} label columns, but 'wl-labels' was fitted on {}",
                        in_quotes(graph.id), graph.labels.size(), label_columns));
      }
      const auto words = words_by_round(graph, iterations);
      for (int round = 0; round <= iterations; ++round) {
        rounds[round].append_columns(words[round], graph.features);
      }
    };
  }

 private:
  int iterations_ = 2;
};

GROMLET_COMPONENT(WlLabels, "wl-labels",
                  "The nodes' labels after each Weisfeiler-Lehman round, as one-hot columns.");

}  // namespace
}  // namespace gromlet
