#include <algorithm>
#include <cmath>
#include <gromlet/error.hpp>
#include <gromlet/figures.hpp>
#include <gromlet/graph_details.hpp>
#include <gromlet/words.hpp>
#include <numeric>

#include "core/hash.hpp"

namespace gromlet {
namespace {

bool are_usable(std::span<const double> values) {
  return std::ranges::all_of(values,
                             [](double value) { return std::abs(value) <= Graph::kLargestValue; });
}

}  // namespace

GraphParts GraphDetails::parts() const {
  GraphParts found = edge_table ? edge_table->parts() : GraphParts();
  found.structure = !structure.empty() || !coordinates.empty();
  found.responses = !responses.empty() || !group.empty() || importance != 1;
  return found;
}

std::uint64_t GraphDetails::fingerprint() const {
  std::uint64_t hash = hash_array(hash_array(0, structure.values()), coordinates.values());
  if (edge_table) {
    hash = hash_array(hash + (edge_table->directed ? 1 : 0), edge_table->edges);
    hash = hash_array(hash, edge_table->attributes.values());
    for (const auto& column : edge_table->labels) {
      for (const std::string& label : column) {
        hash = hash_text(hash, label);
      }
    }
  }
  return hash;
}

void GraphDetails::renumber(std::span<const int> order, std::span<const int> position) {
  if (edge_table) {
    for (Edge& edge : edge_table->edges) {
      edge = {position[edge.from], position[edge.to], edge.weight};
    }
    edge_table = edge_table->tidied(GraphParts::all());
  }
  if (!structure.empty()) {
    structure = submatrix(structure, order, order);
  }
  if (!coordinates.empty()) {
    std::vector<int> columns(coordinates.columns());
    std::iota(columns.begin(), columns.end(), 0);
    coordinates = submatrix(coordinates, order, columns);
  }
}

void GraphDetails::require_valid(const Graph& graph) const {
  const auto require = [&](bool holds, const std::string& otherwise) {
    if (!holds) {
      throw InputError("graph " + in_quotes(graph.id) + ": " + otherwise);
    }
  };
  const Index nodes = graph.nodes();
  const std::string must_be_finite =
      " must be finite, and below " + format_real(Graph::kLargestValue);
  require(structure.empty() || (structure.rows() == nodes && structure.columns() == nodes),
          "its structure needs a row and a column for each of its " + counted(nodes, "node"));
  require(coordinates.empty() || coordinates.rows() == nodes,
          "its coordinates need a row for each of its " + counted(nodes, "node"));
  require(are_usable(structure.values()) && are_usable(coordinates.values()),
          "its structure" + must_be_finite);
  for (const GraphResponse& response : responses) {
    require(are_usable({&response.value, 1}),
            "its response " + in_quotes(response.name) + must_be_finite);
  }
  require(importance >= 0 && importance <= Graph::kLargestValue,
          "its weight in training must be finite, and not negative");
  if (!edge_table) {
    return;
  }
  const auto& [edges, directed, labels, attributes] = *edge_table;
  require(std::ranges::count(labels, edges.size(), &std::vector<std::string>::size) ==
                  std::ssize(labels) &&
              (attributes.columns() == 0 || attributes.rows() == std::ssize(edges)),
          "edge labels and attributes must each cover all of its " +
              counted(std::ssize(edges), "edge"));
  require(are_usable(attributes.values()), "its edge attributes" + must_be_finite);
  require(std::ranges::all_of(edges,
                              [](const Edge& edge) {
                                return are_usable({&edge.weight, 1});
                              }),
          "its edge weights" + must_be_finite);
  require(std::ranges::all_of(edges,
                              [&](const Edge& edge) {
                                return std::min(edge.from, edge.to) >= 0 &&
                                       std::max(edge.from, edge.to) < nodes;
                              }),
          "its edge table names a node that it does not have");
}

GraphParts Graph::parts() const { return details ? details->parts() : GraphParts(); }

GraphDetails& Graph::edit_details() {
  const auto own =
      details ? std::make_shared<GraphDetails>(*details) : std::make_shared<GraphDetails>();
  details = own;
  return *own;
}

EdgeTable Graph::edge_table(GraphParts kept) const {
  return (parts() & kept).of_edges() ? details->edge_table->tidied(kept)
                                     : EdgeTable{adjacency.edges()};
}

void Graph::keep_parts(GraphParts kept) {
  const GraphParts left = parts() & kept;
  if (!left.any()) {
    details.reset();
  } else if (left != parts()) {
    details = std::make_shared<GraphDetails>(GraphDetails{
        .edge_table = left.of_edges() ? std::optional(edge_table(kept)) : std::nullopt,
        .structure = left.structure ? details->structure : Matrix(),
        .coordinates = left.structure ? details->coordinates : Matrix(),
        .responses = left.responses ? details->responses : std::vector<GraphResponse>(),
        .group = left.responses ? details->group : "",
        .importance = left.responses ? details->importance : 1});
  }
}

void Graph::drop_details_of_removed_edges() {
  if (!details || !details->edge_table) {
    return;
  }
  const std::vector<Edge>& edges = details->edge_table->edges;
  std::vector<int> present;
  for (int index = 0; index < std::ssize(edges); ++index) {
    const auto& [from, to, weight] = edges[index];
    if (std::max(from, to) < nodes() &&
        (from == to || std::ranges::binary_search(adjacency.neighbors(from), to))) {
      present.push_back(index);
    }
  }
  if (present.size() < edges.size()) {
    EdgeTable rest = details->edge_table->select(present);
    edit_details().edge_table = std::move(rest);
  }
}

}  // namespace gromlet
