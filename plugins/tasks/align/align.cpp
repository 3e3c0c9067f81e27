#include <fmt/core.h>

#include <gromlet/data_outline.hpp>
#include <gromlet/interfaces/distance.hpp>
#include <gromlet/interfaces/task.hpp>
#include <gromlet/memory.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/toolkit/graph_pairs.hpp>
#include <gromlet/toolkit/scores.hpp>
#include <gromlet/words.hpp>

#include "alignment_figure.hpp"
#include "known_pairs.hpp"

namespace gromlet::align {
namespace {

void list_partners(const Alignment& alignment, CsvWriter& file) {
  const Graph& first = *alignment.first;
  const Graph& second = *alignment.second;
  for (Index node = 0; node < first.nodes(); ++node) {
    if (const int partner = alignment.partners[node]; partner != Alignment::kUnmatched) {
      file.text(first.id).text(second.id).text(first.node_id(node)).text(second.node_id(partner));
      file.number(alignment.confidence[node]).end_row();
    }
  }
}

Value metrics_of(const Alignment& alignment) {
  const Index matched = std::min(alignment.first->nodes(), alignment.second->nodes());
  return Value::map({{"first", alignment.first->id},
                     {"second", alignment.second->id},
                     {"matched_nodes", matched},
                     {"edges_conserved", alignment.conserved_share()},
                     {"first_edges", std::ssize(alignment.edges)},
                     {"second_edges", alignment.second_edges},
                     {"common_edges", alignment.conserved_edges()},
                     {"mean_confidence", sum_of(alignment.confidence) / matched}});
}

class Align final : public Task {
 public:
  void declare(Schema& schema) override {
    pairs_.declare(schema);
    schema.parameter("known", known_, "Pairs of node ids that must match, as [[a, x], [b, y]].");
    schema
        .parameter("known_file", known_file_,
                   "The same as a table, with the columns first_node and second_node.")
        .path();
    schema
        .parameter("feature_weight", settings_.feature_weight,
                   "How many edges the features of a random pair of nodes cost. Data without "
                   "labels and attributes has no features here.")
        .at_least(0)
        .at_most(1000);
    schema
        .parameter("starts", settings_.starts,
                   "The most starts; the best is kept. auto: more for smaller graphs.")
        .at_least(1);
  }

  void validate(std::vector<Objection>& objections) const override {
    pairs_.validate(objections);
    if (!lists_pairs(known_)) {
      objections.push_back(
          {"known", "'known' must list pairs of node ids, as [[a, x], [b, y]], not " +
                        known_.brief() + "; a table goes under 'known_file'"});
    }
  }

  bool yields_its_name() const override { return true; }

  std::optional<std::string> refuses(const Component& /*method*/) const override {
    return std::nullopt;
  }

  void check_data(const DataOutline& data) const override {
    const auto pairs = pairs_.among(data.graphs.all());
    if (data.graphs.size() == 1) {
      throw InputError("'align' needs two graphs, but the data holds one; give a folder with both");
    }
    const std::vector<TableRow> known = known_rows(known_, known_file_);
    for (const auto& [first, second] : pairs) {
      known_pairs(known, *first, *second);
      const auto [smaller, larger] = std::minmax({first->nodes(), second->nodes()});
      require_memory(search_bytes(smaller, larger),
                     fmt::format("aligning {} nodes to {}", smaller, larger),
                     "align parts of them, such as their largest components");
    }
  }

  std::vector<DeclaredScore> declared_scores(const Value& /*metrics*/) const override {
    return {{.metric = "edges_conserved"}};
  }

  Value run(Job& job) const override {
    const auto pairs = pairs_.among(job.graphs().all());
    const std::vector<TableRow> known = known_rows(known_, known_file_);
    CsvWriter file(job.outputs(), "alignment.csv",
                   {"first_graph", "second_graph", "first_node", "second_node", "confidence"});
    std::vector<Alignment> alignments;
    Value listed = Value::list();
    double shares = 0;
    // One at a time: a large pair takes all threads, and much of the memory.
    for (const auto& [first, second] : pairs) {
      alignments.push_back(align_pair(*first, *second, known_pairs(known, *first, *second),
                                      settings_, job.context()));
      list_partners(alignments.back(), file);
      listed.append(metrics_of(alignments.back()));
      shares += alignments.back().conserved_share();
    }
    file.commit();
    job.outputs().add_figure(
        [alignments = std::move(alignments)] { return alignment_figure(alignments); });
    return Value::map({{"edges_conserved", shares / std::ssize(pairs)}, {"pairs", listed}});
  }

 private:
  GraphPairs pairs_;
  Value known_ = Value::list();
  std::string known_file_;
  SearchSettings settings_;
};

GROMLET_COMPONENT(Align, "align", "Matches the nodes of two networks one to one.");

}  // namespace
}  // namespace gromlet::align
