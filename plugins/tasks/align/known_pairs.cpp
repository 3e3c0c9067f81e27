#include "known_pairs.hpp"

#include <fmt/core.h>

#include <gromlet/words.hpp>

namespace gromlet::align {
namespace {

class KnownNodes {
 public:
  explicit KnownNodes(const Graph& graph) : graph_(graph) {
    for (int node = 0; node < graph.nodes(); ++node) {
      numbers_.emplace(graph.node_id(node), node);
    }
  }

  /// Notes that the node `id` has this partner, and returns its number.
  int pair_up(const std::string& id, const std::string& partner, const Location& where) {
    const auto found = numbers_.find(id);
    if (found == numbers_.end()) {
      throw InputError(where,
                       fmt::format("graph {} has no node {}; its first is {}", in_quotes(graph_.id),
                                   in_quotes(id), in_quotes(graph_.node_id(0))));
    }
    if (const std::string& earlier = partners_.emplace(id, partner).first->second;
        earlier != partner) {
      throw InputError(
          where, fmt::format("node {} of graph {} is paired with both {} and {}", in_quotes(id),
                             in_quotes(graph_.id), in_quotes(earlier), in_quotes(partner)));
    }
    return found->second;
  }

 private:
  const Graph& graph_;
  std::map<std::string, int> numbers_;
  std::map<std::string, std::string> partners_;
};

}  // namespace

std::vector<TableRow> known_rows(const Value& listed, const std::string& file) {
  std::vector<TableRow> rows;
  if (!file.empty()) {
    rows = read_table(file, {"first_node", "second_node"});
  }
  for (const Value& pair : listed.items()) {
    rows.push_back({pair.where, {pair.items()[0].text(), pair.items()[1].text()}});
  }
  return rows;
}

std::vector<NodePair> known_pairs(std::span<const TableRow> rows, const Graph& first,
                                  const Graph& second) {
  KnownNodes left(first);
  KnownNodes right(second);
  std::map<std::string, NodePair> pairs;  // By id, so that the order of the rows does not matter.
  for (const auto& [where, ids] : rows) {
    pairs[ids[0]] = {left.pair_up(ids[0], ids[1], where), right.pair_up(ids[1], ids[0], where)};
  }
  std::vector<NodePair> result;
  result.reserve(pairs.size());
  for (const auto& entry : pairs) {
    result.push_back(entry.second);
  }
  return result;
}

}  // namespace gromlet::align
