#include "subgraph.hpp"

#include <algorithm>
#include <bit>
#include <gromlet/numerics/canonical.hpp>
#include <gromlet/random.hpp>
#include <numeric>

namespace gromlet::laplacian {

SubgraphCutter::SubgraphCutter(const Adjacency& adjacency, std::span<const Hash> colors)
    : adjacency_(adjacency), colors_(colors), positions_(adjacency.nodes(), -1) {
  ranked_.reserve(adjacency.nodes());
  subgraph_.nodes.reserve(adjacency.nodes());
  subgraph_.edges.reserve(adjacency.edge_count());
}

const Subgraph& SubgraphCutter::around(Index center, int radius) {
  gather(center, radius);
  return finish();
}

std::span<const int> SubgraphCutter::gather(Index center, int radius) {
  std::vector<int>& nodes = subgraph_.nodes;
  nodes.assign(1, static_cast<int>(center));
  positions_[center] = 0;
  std::size_t next = 0;
  for (int hops = 0; hops < radius && next < nodes.size(); ++hops) {
    for (const std::size_t end = nodes.size(); next < end && nodes.size() < positions_.size();
         ++next) {
      const auto neighbors = adjacency_.neighbors(nodes[next]);
      const auto weights = adjacency_.weights(nodes[next]);
      for (std::size_t at = 0; at < neighbors.size(); ++at) {
        if (positions_[neighbors[at]] < 0 && weights[at] != 0) {
          positions_[neighbors[at]] = 0;
          nodes.push_back(neighbors[at]);
        }
      }
    }
  }
  return nodes;
}

void SubgraphCutter::drop() {
  for (const int node : subgraph_.nodes) {
    positions_[node] = -1;
  }
}

const Subgraph& SubgraphCutter::whole() {
  subgraph_.nodes.resize(adjacency_.nodes());
  std::iota(subgraph_.nodes.begin(), subgraph_.nodes.end(), 0);
  std::ranges::fill(positions_, 0);
  return finish();
}

const Subgraph& SubgraphCutter::finish() {
  auto& [nodes, edges, hash] = subgraph_;
  edges.clear();
  ranked_.clear();
  for (const int node : nodes) {
    const auto neighbors = adjacency_.neighbors(node);
    const auto weights = adjacency_.weights(node);
    Hash degree = 0;
    Hash surroundings = 0;
    for (std::size_t at = 0; at < neighbors.size(); ++at) {
      if (positions_[neighbors[at]] >= 0 && weights[at] != 0) {
        ++degree;
        surroundings += colors_[neighbors[at]];
        if (node < neighbors[at]) {
          edges.push_back({node, neighbors[at], weights[at]});
        }
      }
    }
    ranked_.emplace_back(degree << 44U | mix(colors_[node], surroundings) >> 20U, node);
  }
  std::ranges::sort(ranked_);
  std::ranges::transform(ranked_, nodes.begin(), &std::pair<Hash, int>::second);
  return number_and_hash();
}

const Subgraph& SubgraphCutter::canonical() {
  const std::vector<int> nodes = subgraph_.nodes;
  const auto less = [&](int a, int b) { return colors_[nodes[a]] < colors_[nodes[b]]; };
  const std::vector<int> order = canonical_order(Adjacency(subgraph_.size(), subgraph_.edges),
                                                 colors_by(subgraph_.size(), less));
  std::ranges::transform(order, subgraph_.nodes.begin(), [&](int at) { return nodes[at]; });
  for (Edge& edge : subgraph_.edges) {
    edge = {nodes[edge.from], nodes[edge.to], edge.weight};
  }
  return number_and_hash();
}

const Subgraph& SubgraphCutter::number_and_hash() {
  auto& [nodes, edges, hash] = subgraph_;
  hash = 0;  // A sum of independent terms is quicker than a chain.
  for (int position = 0; position < std::ssize(nodes); ++position) {
    positions_[nodes[position]] = position;
    hash += mix(colors_[nodes[position]], position);
  }
  for (auto& [from, to, weight] : edges) {
    std::tie(from, to) = std::minmax(positions_[from], positions_[to]);
    hash += mix(mix(from, to), std::bit_cast<Hash>(weight));
  }
  drop();
  return subgraph_;
}

std::span<const Entry> indicators_of(const Features& features, int node) {
  const auto first = std::ranges::lower_bound(features.indicators, node, {}, &Entry::row);
  return {first, std::find_if(first, features.indicators.end(),
                              [&](const Entry& entry) { return entry.row != node; })};
}

void append_rows(const Features& features, std::span<const int> nodes, Features& target) {
  target.indicator_columns = features.indicator_columns;
  for (const int node : nodes) {
    for (const Entry& entry : indicators_of(features, node)) {
      target.indicators.push_back(
          {static_cast<int>(target.dense.rows()), entry.column, entry.value});
    }
    target.dense.append_row(features.dense.row(node));
  }
}

}  // namespace gromlet::laplacian
