#include <fmt/core.h>

#include <algorithm>
#include <gromlet/toolkit/graph_pairs.hpp>
#include <gromlet/words.hpp>

namespace gromlet {
namespace {

const Graph& graph_with_id(std::span<const Graph> graphs, const Value& id) {
  const auto found = std::ranges::find(graphs, id.text(), &Graph::id);
  if (found == graphs.end()) {
    throw InputError(
        id.where, fmt::format("no graph has the id {}; ids run from {} to {}", in_quotes(id.text()),
                              in_quotes(graphs.front().id), in_quotes(graphs.back().id)));
  }
  return *found;
}

}  // namespace

bool lists_pairs(const Value& value) {
  return value.is_list() && std::ranges::all_of(value.items(), [](const Value& pair) {
           return pair.items().size() == 2 && std::ranges::all_of(pair.items(), &Value::is_scalar);
         });
}

void GraphPairs::declare(Schema& schema) {
  schema.parameter("pairs", pairs_,
                   "Pairs of graph ids, as [[1, 2], [1, 5]]. Empty: the first two graphs.");
}

void GraphPairs::validate(std::vector<Objection>& objections) const {
  if (!lists_pairs(pairs_)) {
    objections.push_back(
        {"pairs",
         "'pairs' must list pairs of graph ids, as [[1, 2], [1, 5]], not " + pairs_.brief()});
  }
}

std::vector<GraphPairs::Pair> GraphPairs::among(std::span<const Graph> graphs) const {
  std::vector<Pair> pairs;
  for (const Value& pair : pairs_.items()) {
    pairs.emplace_back(&graph_with_id(graphs, pair.items()[0]),
                       &graph_with_id(graphs, pair.items()[1]));
  }
  if (pairs.empty()) {
    pairs.emplace_back(&graphs.front(), &graphs[graphs.size() > 1 ? 1 : 0]);
  }
  return pairs;
}

}  // namespace gromlet
