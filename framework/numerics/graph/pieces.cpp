#include "pieces.hpp"

#include <algorithm>
#include <gromlet/context.hpp>
#include <gromlet/numerics/canonical.hpp>
#include <map>
#include <numeric>

#include "nauty_search.hpp"

namespace gromlet {
namespace {

// Saved models depend on the order that graphs get, so a graph is taken apart only where it must
// be.
constexpr Index kMostNodesSearchedWhole = 48;
constexpr Index kMostEqualPiecesSearchedWhole = 64;

using NodeSets = std::vector<std::vector<int>>;

/// Union-find.
class Components {
 public:
  explicit Components(Index nodes) : parents_(nodes), sizes_(nodes, 1) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  int root(int node) {
    while (parents_[node] != node) {
      node = parents_[node] = parents_[parents_[node]];
    }
    return node;
  }
  int size_around(int node) { return sizes_[root(node)]; }
  void join(int first, int second) {
    const int kept = root(first);
    if (const int other = root(second); other != kept) {
      parents_[other] = kept;
      sizes_[kept] += sizes_[other];
    }
  }

 private:
  std::vector<int> parents_;
  std::vector<int> sizes_;
};

/// The nodes of each number. Numbers that no node has are left out.
NodeSets grouped_by(std::span<const int> numbers) {
  NodeSets groups(numbers.size());
  for (int node = 0; node < std::ssize(numbers); ++node) {
    groups[numbers[node]].push_back(node);
  }
  std::erase_if(groups, [](const std::vector<int>& group) { return group.empty(); });
  return groups;
}

/// Between two refined colours, the edges or else the missing edges, whichever are fewer. With the
/// colours they say all that the graph does, but a hub no longer holds its pieces together.
Adjacency without_implied_edges(const Adjacency& adjacency, std::span<const int> colors) {
  const NodeSets cells = grouped_by(colors);
  std::vector<Edge> edges;
  std::vector<Index> met(cells.size(), 0);
  for (int node = 0; node < adjacency.nodes(); ++node) {
    const auto neighbors = adjacency.neighbors(node);
    for (const int neighbor : neighbors) {
      ++met[colors[neighbor]];
    }
    const auto is_dense = [&](int color) {
      return 2 * met[color] > std::ssize(cells[color]) - (color == colors[node] ? 1 : 0);
    };
    for (const int neighbor : neighbors) {
      if (node < neighbor && !is_dense(colors[neighbor])) {
        edges.push_back({node, neighbor});
      }
    }
    for (const int neighbor : neighbors) {
      if (is_dense(colors[neighbor])) {
        for (const int other : cells[colors[neighbor]]) {
          if (node < other && !std::ranges::binary_search(neighbors, other)) {
            edges.push_back({node, other});
          }
        }
      }
      met[colors[neighbor]] = 0;
    }
  }
  return {adjacency.nodes(), edges};
}

/// For pieces on hubs that look alike too. It adds the colours from the commonest on, so that hubs
/// come last, and splits each by the size of the component that its nodes are then in.
std::vector<int> split_by_piece_size(const Adjacency& adjacency, std::span<const int> colors) {
  NodeSets cells = grouped_by(colors);
  std::ranges::stable_sort(cells, std::greater<>(), &std::vector<int>::size);
  Components components(adjacency.nodes());
  std::vector<int> sizes(adjacency.nodes(), 0);  // 0 until the node is added.
  for (const std::vector<int>& cell : cells) {
    for (const int node : cell) {
      sizes[node] = 1;
      for (const int neighbor : adjacency.neighbors(node)) {
        if (sizes[neighbor] > 0) {
          components.join(neighbor, node);
        }
      }
    }
    for (const int node : cell) {
      sizes[node] = components.size_around(node);
    }
  }
  return colors_by(adjacency.nodes(), [&](int a, int b) {
    return std::pair(colors[a], sizes[a]) < std::pair(colors[b], sizes[b]);
  });
}

NodeSets components_of(const Adjacency& adjacency) {
  Components components(adjacency.nodes());
  for (const Edge& edge : adjacency.edges()) {
    components.join(edge.from, edge.to);
  }
  std::vector<int> roots(adjacency.nodes());
  for (int node = 0; node < adjacency.nodes(); ++node) {
    roots[node] = components.root(node);
  }
  return grouped_by(roots);
}

/// A component in its own canonical order.
struct Piece {
  /// `places` is scratch, with an entry for each node of the whole graph.
  Piece(const Adjacency& whole, std::span<const int> whole_colors, std::vector<int> members,
        std::vector<int>& places)
      : nodes(std::move(members)) {
    take_form(whole, whole_colors, places);
    std::vector<Edge> own;
    for (const auto& [from, to] : edges) {
      own.push_back({from, to});
    }
    std::vector<int> order = canonical_order({std::ssize(nodes), own}, colors);
    for (int& node : order) {
      node = nodes[node];
    }
    nodes = std::move(order);
    take_form(whole, whole_colors, places);
  }

  void take_form(const Adjacency& whole, std::span<const int> whole_colors,
                 std::vector<int>& places) {
    colors.clear();
    edges.clear();
    for (const int node : nodes) {
      places[node] = static_cast<int>(colors.size());
      colors.push_back(whole_colors[node]);
    }
    for (const int node : nodes) {
      for (const int neighbor : whole.neighbors(node)) {
        edges.emplace_back(places[node], places[neighbor]);
      }
    }
    std::ranges::sort(edges);
  }

  /// Equal for isomorphic pieces.
  auto form() const { return std::tie(colors, edges); }

  std::vector<int> nodes;
  std::vector<int> colors;
  std::vector<std::pair<int, int>> edges;
};

/// Whether some pieces look alike and are not, which makes the search exponential; or are so many
/// that its cubic time shows.
bool slow_the_search(std::span<const Piece> pieces) {
  std::map<int, std::vector<const Piece*>> lookalikes;  // Pieces that share a colour share all.
  for (const Piece& piece : pieces) {
    if (piece.nodes.size() > 1) {
      lookalikes[std::ranges::min(piece.colors)].push_back(&piece);
    }
  }
  return std::ranges::any_of(lookalikes, [](const auto& entry) {
    const std::vector<const Piece*>& alike = entry.second;
    return std::ssize(alike) > kMostEqualPiecesSearchedWhole ||
           std::ranges::any_of(alike, [&](auto* each) { return each->form() != alike[0]->form(); });
  });
}

bool has_lookalikes(const NodeSets& components, std::span<const int> colors) {
  std::vector<int> owners(colors.size(), -1);
  for (const std::vector<int>& component : components) {
    for (const int node : component) {
      int& owner = owners[colors[node]];
      if (component.size() > 1 && owner >= 0 && owner != component.front()) {
        return true;
      }
      owner = component.front();
    }
  }
  return false;
}

}  // namespace

std::vector<int> order_in_pieces(const Adjacency& adjacency, const std::vector<int>& colors) {
  if (adjacency.nodes() <= kMostNodesSearchedWhole || adjacency.edge_count() == 0) {
    return nauty_order(adjacency, colors);
  }
  throw_if_interrupted();
  const std::vector<int> refined = refined_colors(adjacency, colors);
  const Adjacency sparse = without_implied_edges(adjacency, refined);
  if (NodeSets components = components_of(sparse); has_lookalikes(components, refined)) {
    std::vector<int> places(adjacency.nodes());
    std::vector<Piece> pieces;
    pieces.reserve(components.size());
    for (std::vector<int>& component : components) {
      pieces.emplace_back(sparse, refined, std::move(component), places);
    }
    if (slow_the_search(pieces)) {
      std::ranges::sort(pieces, {}, &Piece::form);
      std::vector<int> order;
      for (const Piece& piece : pieces) {
        order.insert(order.end(), piece.nodes.begin(), piece.nodes.end());
      }
      return order;
    }
  }
  const std::vector<int> split = split_by_piece_size(sparse, refined);
  return std::ranges::max(split) > std::ranges::max(refined) ? order_in_pieces(adjacency, split)
                                                             : nauty_order(adjacency, colors);
}

}  // namespace gromlet
