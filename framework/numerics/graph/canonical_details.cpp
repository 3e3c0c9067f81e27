// nauty knows only undirected edges and coloured nodes. So whatever else joins two nodes becomes a
// short path of new nodes between them, whose colours say what it was.

#include <algorithm>
#include <gromlet/graph_details.hpp>
#include <gromlet/numerics/canonical.hpp>

namespace gromlet {
namespace {

struct NodeLink {
  int from = 0;
  int to = 0;
  bool directed = false;
  /// Whether it is an edge or else an entry of the structure; its numbers; its labels.
  std::tuple<bool, std::vector<double>, std::vector<std::string>> content;
};

void add_edge_links(const EdgeTable& table, std::vector<NodeLink>& links) {
  for (Index index = 0; index < std::ssize(table.edges); ++index) {
    const auto& [from, to, weight] = table.edges[index];
    std::vector<double> numbers = {weight};
    for (Index column = 0; column < table.attributes.columns(); ++column) {
      numbers.push_back(table.attributes(index, column));
    }
    std::vector<std::string> labels;
    for (const auto& column : table.labels) {
      labels.push_back(column[index]);
    }
    links.push_back({from, to, table.directed, {true, numbers, labels}});
  }
}

void add_structure_links(const Matrix& structure, std::vector<NodeLink>& links) {
  for (int from = 0; from < structure.rows(); ++from) {
    for (int to = 0; to < structure.columns(); ++to) {
      const bool is_symmetric = structure(from, to) == structure(to, from);
      if (structure(from, to) != 0 && (from <= to || !is_symmetric)) {
        links.push_back({from, to, !is_symmetric, {false, {structure(from, to)}, {}}});
      }
    }
  }
}

/// Most measured structures tell all nodes apart by this alone.
std::vector<int> colors_with_structure(const GraphDetails& details, std::span<const int> colors) {
  std::vector<std::vector<double>> keys(colors.size());
  for (Index node = 0; node < std::ssize(colors); ++node) {
    std::vector<double>& key = keys[node];
    if (!details.structure.empty()) {
      key.assign(details.structure.row(node).begin(), details.structure.row(node).end());
      std::ranges::sort(key);
    }
    if (!details.coordinates.empty()) {
      key.insert(key.end(), details.coordinates.row(node).begin(),
                 details.coordinates.row(node).end());
    }
  }
  return colors_by(std::ssize(colors), [&](int a, int b) {
    return std::tie(colors[a], keys[a]) < std::tie(colors[b], keys[b]);
  });
}

}  // namespace

std::vector<int> canonical_order(const Graph& graph, std::span<const int> colors) {
  if (!graph.parts().without({.responses = true}).any()) {
    return canonical_order(graph.adjacency, colors);
  }
  const int nodes = static_cast<int>(graph.nodes());
  std::vector<int> all_colors = colors_with_structure(*graph.details, colors);
  std::vector<NodeLink> links;
  if (std::ranges::max(all_colors) + 1 < nodes) {
    add_edge_links(graph.edge_table(), links);
    add_structure_links(graph.details->structure, links);
  }
  const std::vector<int> kinds = colors_by(
      std::ssize(links), [&](int a, int b) { return links[a].content < links[b].content; });
  std::vector<Edge> edges;
  for (std::size_t index = 0; index < links.size(); ++index) {
    const auto extend = [&](int from, int role) {
      const int added = static_cast<int>(all_colors.size());
      all_colors.push_back(nodes + 3 * kinds[index] + role);
      edges.push_back({from, added});
      return added;
    };
    constexpr int kMiddle = 0;
    constexpr int kTail = 1;
    constexpr int kHead = 2;
    const NodeLink& link = links[index];
    edges.push_back(
        {link.directed ? extend(extend(link.from, kTail), kHead) : extend(link.from, kMiddle),
         link.to});
  }
  std::vector<int> order = canonical_order(Adjacency(std::ssize(all_colors), edges), all_colors);
  std::erase_if(order, [&](int node) { return node >= nodes; });
  return order;
}

}  // namespace gromlet
