#include <algorithm>
#include <cmath>
#include <gromlet/numerics/canonical.hpp>
#include <numeric>

#include "nauty_search.hpp"
#include "pieces.hpp"

namespace gromlet {
namespace {

/// nauty knows no edge weights. So an edge whose weight is not the most common one becomes a vertex
/// between its ends, with a colour for that weight.
Adjacency without_weights(const Adjacency& adjacency, std::vector<int>& colors) {
  std::vector<Edge> edges = adjacency.edges();
  std::erase_if(edges, [](const Edge& edge) { return edge.weight == 0; });
  std::ranges::sort(edges, {}, &Edge::weight);
  std::span<const Edge> most_common;
  for (auto first = edges.begin(); first != edges.end();) {
    const auto last =
        std::ranges::upper_bound(first, edges.end(), first->weight, {}, &Edge::weight);
    most_common = last - first > std::ssize(most_common) ? std::span(first, last) : most_common;
    first = last;
  }
  std::vector<Edge> plain;
  int color = *std::ranges::max_element(colors);
  double last_weight = 0;
  for (const Edge& edge : edges) {
    if (edge.weight == most_common.front().weight) {
      plain.push_back({edge.from, edge.to});
      continue;
    }
    color += edge.weight != last_weight ? 1 : 0;
    last_weight = edge.weight;
    const int middle = static_cast<int>(colors.size());
    colors.push_back(color);
    plain.push_back({edge.from, middle});
    plain.push_back({edge.to, middle});
  }
  return {std::ssize(colors), plain};
}

/// Among distances, a node's least and largest weight nearly always tell it from all others, which
/// spares nauty a vertex for each edge. Empty if they do not.
std::vector<int> order_by_extreme_weights(const Adjacency& adjacency, std::span<const int> colors) {
  std::vector<std::tuple<int, double, double>> keys;
  for (Index node = 0; node < adjacency.nodes(); ++node) {
    auto& [color, least, largest] = keys.emplace_back(colors[node], INFINITY, -INFINITY);
    for (const double weight : adjacency.weights(node)) {
      least = weight != 0 ? std::min(least, weight) : least;
      largest = weight != 0 ? std::max(largest, weight) : largest;
    }
  }
  std::vector<int> order =
      sorted_nodes(adjacency.nodes(), [&](int a, int b) { return keys[a] < keys[b]; });
  const auto tie = std::ranges::adjacent_find(order, {}, [&](int node) { return keys[node]; });
  return tie == order.end() ? order : std::vector<int>();
}

/// Orders a graph by folding its trees into the colours of what they hang from, a round of leaves
/// at a time. Only the core is left to nauty, whose search is cubic in a tree's symmetries.
class TreeFolder {
 public:
  TreeFolder(const Adjacency& adjacency, std::vector<int> colors)
      : adjacency_(adjacency),
        colors_(std::move(colors)),
        degrees_(colors_.size()),
        children_(colors_.size()) {
    std::vector<int> leaves;
    for (int node = 0; node < adjacency.nodes(); ++node) {
      degrees_[node] = adjacency.degree(node);
      if (degrees_[node] == 1) {
        leaves.push_back(node);
      }
    }
    while (!leaves.empty()) {
      leaves = fold(leaves);
    }
  }

  std::vector<int> order() {
    std::vector<int> core;
    std::vector<int> positions(colors_.size());
    for (int node = 0; node < adjacency_.nodes(); ++node) {
      if (degrees_[node] != kFolded) {
        positions[node] = static_cast<int>(core.size());
        core.push_back(node);
      }
    }
    std::vector<Edge> edges;
    for (const Edge& edge : adjacency_.edges()) {
      if (degrees_[edge.from] != kFolded && degrees_[edge.to] != kFolded) {
        edges.push_back({positions[edge.from], positions[edge.to]});
      }
    }
    std::vector<int> result = order_in_pieces({std::ssize(core), edges}, rank(core));
    for (int& node : result) {
      node = core[node];
    }
    for (std::size_t at = 0; at < result.size(); ++at) {
      const std::vector<int>& children = children_[result[at]];
      result.insert(result.end(), children.begin(), children.end());
    }
    return result;
  }

 private:
  static constexpr Index kFolded = -1;

  /// Equal for nodes that have the same colour and the same trees below them.
  std::vector<int> rank(const std::vector<int>& nodes) {
    const auto color_of = [&](int node) { return colors_[node]; };
    for (const int node : nodes) {
      std::ranges::sort(children_[node], {}, color_of);
    }
    return colors_by(std::ssize(nodes), [&](int a, int b) {
      return colors_[nodes[a]] != colors_[nodes[b]]
                 ? colors_[nodes[a]] < colors_[nodes[b]]
                 : std::ranges::lexicographical_compare(children_[nodes[a]], children_[nodes[b]],
                                                        {}, color_of, color_of);
    });
  }

  /// Returns the next round's leaves.
  std::vector<int> fold(const std::vector<int>& leaves) {
    const std::vector<int> ranks = rank(leaves);
    std::vector<int> next;
    // By rank, so that of two leaves that are joined to each other, the lower hangs from the
    // higher.
    for (const int at :
         sorted_nodes(std::ssize(leaves), [&](int a, int b) { return ranks[a] < ranks[b]; })) {
      const int leaf = leaves[at];
      if (degrees_[leaf] != 1) {
        continue;
      }
      const int parent = *std::ranges::find_if(adjacency_.neighbors(leaf),
                                               [&](int node) { return degrees_[node] != kFolded; });
      degrees_[leaf] = kFolded;
      colors_[leaf] = ranks_used_ + ranks[at];
      children_[parent].push_back(leaf);
      if (--degrees_[parent] == 1) {
        next.push_back(parent);
      }
    }
    ranks_used_ += static_cast<int>(leaves.size());
    std::erase_if(next, [&](int node) { return degrees_[node] != 1; });
    return next;
  }

  const Adjacency& adjacency_;
  std::vector<int> colors_;  // A folded node's stands for its whole tree.
  std::vector<Index> degrees_;
  std::vector<std::vector<int>> children_;
  int ranks_used_ = 0;
};

}  // namespace

std::vector<int> sorted_nodes(Index nodes, const std::function<bool(int, int)>& less) {
  std::vector<int> order(nodes);
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), less);
  return order;
}

std::vector<int> colors_by(Index nodes, const std::function<bool(int, int)>& less) {
  const std::vector<int> order = sorted_nodes(nodes, less);
  std::vector<int> colors(nodes, 0);
  for (Index i = 1; i < nodes; ++i) {
    colors[order[i]] = colors[order[i - 1]] + (less(order[i - 1], order[i]) ? 1 : 0);
  }
  return colors;
}

std::vector<int> feature_colors(const Features& features, std::span<const double> mass) {
  std::vector<std::vector<double>> keys(mass.size());
  for (Index node = 0; node < std::ssize(mass); ++node) {
    keys[node] = {mass[node]};
    if (!features.dense.empty()) {
      const auto row = features.dense.row(node);
      keys[node].insert(keys[node].end(), row.begin(), row.end());
    }
  }
  for (const Entry& entry : features.indicators) {
    keys[entry.row].push_back(entry.column);
    keys[entry.row].push_back(entry.value);
  }
  return colors_by(std::ssize(mass), [&](int a, int b) { return keys[a] < keys[b]; });
}

std::vector<int> canonical_order(const Adjacency& adjacency, std::span<const int> colors) {
  const Index nodes = adjacency.nodes();
  std::vector<int> order = sorted_nodes(nodes, [&](int a, int b) { return colors[a] < colors[b]; });
  if (std::ranges::adjacent_find(order, {}, [&](int node) { return colors[node]; }) ==
      order.end()) {
    return order;
  }
  std::vector<int> all_colors(colors.begin(), colors.end());
  if (!adjacency.weighted()) {
    return TreeFolder(adjacency, all_colors).order();
  }
  constexpr Index kLeastDenseDegree = 16;
  const auto weighs = [&](int node) {
    return std::ranges::count_if(adjacency.weights(node),
                                 [](double weight) { return weight != 0; });
  };
  if (std::ranges::all_of(order, [&](int node) { return weighs(node) >= kLeastDenseDegree; })) {
    if (order = order_by_extreme_weights(adjacency, colors); !order.empty()) {
      return order;
    }
  }
  const Adjacency plain = without_weights(adjacency, all_colors);
  order = TreeFolder(plain, all_colors).order();
  std::erase_if(order, [&](int node) { return node >= nodes; });
  return order;
}

}  // namespace gromlet
