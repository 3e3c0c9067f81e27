#include <algorithm>
#include <gromlet/graph_details.hpp>

namespace gromlet {
namespace {

/// What two listings of one edge are compared by. The choice then depends on no numbering.
auto values_of_edge(const EdgeTable& table, int edge) {
  std::vector<std::string_view> labels;
  for (const auto& column : table.labels) {
    labels.emplace_back(column[edge]);
  }
  const auto row = table.attributes.row(table.attributes.empty() ? 0 : edge);
  return std::tuple(table.edges[edge].weight, labels, std::vector(row.begin(), row.end()));
}

}  // namespace

GraphParts EdgeTable::parts() const {
  return {
      .edge_labels = !labels.empty(),
      .edge_attributes = attributes.columns() > 0,
      .arcs = directed,
      .loops = std::ranges::any_of(edges, [](const Edge& edge) { return edge.from == edge.to; })};
}

std::string EdgeTable::joined_label(std::size_t edge) const {
  std::string joined;
  for (const auto& column : labels) {
    joined += (&column == labels.data() ? "" : "\t") + column[edge];
  }
  return joined;
}

void EdgeTable::append_label(const std::string& joined) {
  if (labels.empty()) {
    labels.resize(1 + std::ranges::count(joined, '\t'));
  }
  std::size_t start = 0;
  for (auto& column : labels) {
    const std::size_t end = std::min(joined.find('\t', start), joined.size());
    column.push_back(joined.substr(start, end - start));
    start = std::min(end + 1, joined.size());
  }
}

EdgeTable EdgeTable::select(std::span<const int> indices) const {
  EdgeTable chosen{.directed = directed, .attributes = Matrix(0, attributes.columns())};
  chosen.labels.resize(labels.size());
  for (const int edge : indices) {
    chosen.edges.push_back(edges[edge]);
    for (std::size_t column = 0; column < labels.size(); ++column) {
      chosen.labels[column].push_back(labels[column][edge]);
    }
    if (!attributes.empty()) {
      chosen.attributes.append_row(attributes.row(edge));
    }
  }
  return chosen;
}

EdgeTable EdgeTable::tidied(GraphParts kept, Conflicts* conflicts) const {
  EdgeTable table{edges, directed && kept.arcs, kept.edge_labels ? labels : decltype(labels)(),
                  kept.edge_attributes ? attributes : Matrix()};
  std::vector<int> order;
  for (int index = 0; index < std::ssize(edges); ++index) {
    Edge& edge = table.edges[index];
    if (!table.directed && edge.from > edge.to) {
      std::swap(edge.from, edge.to);
    }
    if (edge.from != edge.to || kept.loops) {
      order.push_back(index);
    }
  }
  const auto ends = [&](int edge) {
    return std::pair(table.edges[edge].from, table.edges[edge].to);
  };
  std::ranges::sort(order, {}, ends);

  std::vector<int> distinct;
  for (const int edge : order) {
    if (distinct.empty() || ends(distinct.back()) != ends(edge)) {
      distinct.push_back(edge);
      continue;
    }
    const auto first = values_of_edge(table, distinct.back());
    const auto again = values_of_edge(table, edge);
    if (conflicts != nullptr) {
      conflicts->weights += std::get<0>(first) != std::get<0>(again) ? 1 : 0;
      conflicts->labels += std::get<1>(first) != std::get<1>(again) ? 1 : 0;
      conflicts->attributes += std::get<2>(first) != std::get<2>(again) ? 1 : 0;
    }
    distinct.back() = first < again ? edge : distinct.back();
  }
  return table.select(distinct);
}

}  // namespace gromlet
