#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <gromlet/error.hpp>
#include <gromlet/graph_details.hpp>
#include <gromlet/memory.hpp>
#include <gromlet/numerics/simd.hpp>
#include <gromlet/numerics/structure.hpp>
#include <gromlet/numerics/symmetric_eigen.hpp>
#include <gromlet/words.hpp>
#include <limits>
#include <numeric>
#include <queue>

namespace gromlet {
namespace {

void dijkstra(const Adjacency& adjacency, int source, std::span<double> lengths) {
  using Visit = std::pair<double, int>;
  std::priority_queue<Visit, std::vector<Visit>, std::greater<>> queue;
  queue.emplace(lengths[source] = 0, source);
  while (!queue.empty()) {
    const auto [length, node] = queue.top();
    queue.pop();
    if (length > lengths[node]) {
      continue;  // A shorter way to it was found since.
    }
    for (Index at = 0; at < adjacency.degree(node); ++at) {
      const int next = adjacency.neighbors(node)[at];
      if (const double through = length + adjacency.weights(node)[at]; through < lengths[next]) {
        queue.emplace(lengths[next] = through, next);
      }
    }
  }
}

/// Rounding makes the two triangles differ in the last digit.
void copy_upper_triangle_down(Matrix& matrix) {
  for (Index i = 0; i < matrix.rows(); ++i) {
    for (Index j = 0; j < i; ++j) {
      matrix(i, j) = matrix(j, i);
    }
  }
}

}  // namespace

Matrix shortest_paths(const Adjacency& adjacency) {
  Matrix lengths(adjacency.nodes(), adjacency.nodes(), std::numeric_limits<double>::infinity());
  for (int source = 0; source < adjacency.nodes(); ++source) {
    dijkstra(adjacency, source, lengths.row(source));
  }
  copy_upper_triangle_down(lengths);
  return lengths;
}

Matrix heat_kernel(const Adjacency& adjacency, double time) {
  const Index nodes = adjacency.nodes();
  Matrix laplacian(nodes, nodes);
  for (const auto& [from, to, weight] : adjacency.edges()) {
    laplacian(from, to) = laplacian(to, from) = -weight;
    laplacian(from, from) += weight;
    laplacian(to, to) += weight;
  }
  const Eigensystem eigen = symmetric_eigen(laplacian);
  PaddedMatrix half(eigen.vectors.transposed());
  for (Index k = 0; k < nodes; ++k) {
    const double decay = std::exp(-time * std::max(eigen.values[k], 0.0) / 2);
    for (Index i = 0; i < nodes; ++i) {
      half(k, i) *= decay;
    }
  }
  PaddedMatrix product(nodes, nodes);
  simd::add_product(1, simd::strided(half).transposed(), half.data(), product);
  return product.unpadded();
}

namespace {

/// `edges` are those of the symmetric matrix, off its diagonal.
EdgeTable table_with_diagonal(const Matrix& structure, bool has_arcs,
                              const std::vector<Edge>& edges) {
  EdgeTable table{.edges = has_arcs ? std::vector<Edge>() : edges, .directed = has_arcs};
  for (int from = 0; from < structure.rows(); ++from) {
    for (int to = 0; to < structure.rows(); ++to) {
      if ((has_arcs || from == to) && structure(from, to) != 0) {
        table.edges.push_back({from, to, structure(from, to)});
      }
    }
  }
  return table.tidied(GraphParts::all());
}

}  // namespace

Graph with_structure_as_weights(const Graph& graph) {
  constexpr double kBytesPerPair = 96;  // As edges, as an adjacency, and as a method's own matrix.
  require_memory(kBytesPerPair * graph.nodes() * graph.nodes(),
                 "the distances of graph " + in_quotes(graph.id), "keep a sample of its nodes");
  const Matrix& structure = graph.details->structure;
  const Matrix& points = graph.details->coordinates;
  const auto distance = [&](int from, int to) {
    if (!structure.empty()) {
      return structure(from, to);
    }
    double square = 0;
    for (Index axis = 0; axis < points.columns(); ++axis) {
      square += (points(from, axis) - points(to, axis)) * (points(from, axis) - points(to, axis));
    }
    return std::sqrt(square);
  };
  double largest = 0;
  for (const double value : structure.values()) {
    largest = std::max(largest, std::abs(value));
  }
  constexpr double kRounding = 1e-6;
  std::vector<Edge> edges;
  edges.reserve(graph.nodes() * graph.nodes() / 2);
  bool has_arcs = false;
  bool has_loops = false;
  for (int from = 0; from < graph.nodes(); ++from) {
    has_loops |= std::abs(distance(from, from)) > kRounding * largest;
    for (int to = from + 1; to < graph.nodes(); ++to) {
      const double forth = distance(from, to);
      const double back = distance(to, from);
      has_arcs |= std::abs(forth - back) > kRounding * largest;
      if (forth != 0 || back != 0) {
        edges.push_back({from, to, std::max(forth, back)});
      }
    }
  }
  Graph plain = graph;
  plain.details.reset();
  plain.adjacency = Adjacency(graph.nodes(), edges);
  if (has_arcs || has_loops) {
    plain.edit_details().edge_table = table_with_diagonal(structure, has_arcs, edges);
  }
  return plain;
}

std::vector<int> clustered_order(const Adjacency& adjacency) {
  constexpr double kMemory = 0.8;
  constexpr Index kForgottenAfter = 32;  // Keeps the frontier short in a large graph.
  constexpr double kPlaced = -1;
  std::vector<double> affinity(adjacency.nodes(), 0.0);
  std::vector<Index> last_reached(adjacency.nodes(), 0);
  std::vector<int> frontier;
  std::vector<int> order;
  int lowest_unplaced = 0;
  for (Index step = 0; step < adjacency.nodes(); ++step) {
    while (affinity[lowest_unplaced] == kPlaced) {
      ++lowest_unplaced;
    }
    const int next = frontier.empty()
                         ? lowest_unplaced
                         : std::ranges::max(frontier, {}, [&](int node) { return affinity[node]; });
    order.push_back(next);
    for (const int node : frontier) {
      affinity[node] *= step - last_reached[node] < kForgottenAfter ? kMemory : 0;
    }
    affinity[next] = kPlaced;
    std::erase_if(frontier, [&](int node) { return affinity[node] <= 0; });
    for (Index at = 0; at < adjacency.degree(next); ++at) {
      const int node = adjacency.neighbors(next)[at];
      if (const double weight = adjacency.weights(next)[at];
          affinity[node] != kPlaced && weight > 0) {
        if (affinity[node] == 0) {
          frontier.push_back(node);
        }
        affinity[node] += weight;
        last_reached[node] = step;
      }
    }
  }
  return order;
}

double estimated_paths(const Adjacency& adjacency, int length) {
  const Index nodes = adjacency.nodes();
  std::vector<double> ending(nodes, 1);  // Walks that end at each node, and do not step back.
  double total = nodes;
  for (int edges = 1; edges <= std::min<Index>(length, nodes - 1); ++edges) {
    std::vector<double> longer(nodes);
    for (Index node = 0; node < nodes; ++node) {
      const Index degree = adjacency.degree(node);
      const Index ways_on = std::min(degree - (edges > 1 ? 1 : 0), nodes - edges);
      for (const int next : adjacency.neighbors(node)) {
        longer[next] += ending[node] * ways_on / degree;
      }
    }
    ending = std::move(longer);
    total += std::accumulate(ending.begin(), ending.end(), 0.0) / 2;
  }
  return total;
}

void require_nonnegative_weights(const Graph& graph, const std::string& user) {
  const EdgeTable table = graph.edge_table();
  for (const Edge& edge : table.edges) {
    if (edge.weight < 0) {
      throw InputError(
          fmt::format("graph {}: the edge between nodes {} and {} has the weight {}, but {} takes "
                      "no negative weights",
                      in_quotes(graph.id), in_quotes(graph.node_id(edge.from)),
                      in_quotes(graph.node_id(edge.to)), edge.weight, user));
    }
  }
}

}  // namespace gromlet
