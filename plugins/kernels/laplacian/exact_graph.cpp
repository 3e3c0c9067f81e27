#include "exact_graph.hpp"

#include <gromlet/blame.hpp>

namespace gromlet::laplacian {

ExactGraph::ExactGraph(const Graph& graph, const std::vector<int>& radii,
                       const NodeKernel& node_kernel, const Ridges& ridges)
    : features_(graph.features) {
  Matrix gram = blaming(node_kernel, [&] { return node_kernel.gram(features_, features_); });
  std::vector<Hash> colors = row_hashes(features_);
  for (const int radius : radii) {
    Level& level = levels_.emplace_back();
    std::unordered_map<Hash, int> numbers;
    std::vector<Hash> hashes(graph.nodes());
    SubgraphCutter cutter(graph.adjacency, colors);
    for (Index node = 0; node < graph.nodes(); ++node) {
      cutter.around(node, radius);
      const Subgraph& neighborhood = cutter.canonical();
      hashes[node] = neighborhood.hash;
      const auto [known, is_new] = numbers.try_emplace(hashes[node], std::ssize(level.patches));
      if (is_new) {
        level.patches.emplace_back(neighborhood.edges, neighborhood.nodes, gram, ridges);
        level.hashes.push_back(neighborhood.hash);
      }
      level.patch_of_node.push_back(known->second);
    }
    gram = step_up(level, level, gram);
    colors = std::move(hashes);
  }
  SubgraphCutter cutter(graph.adjacency, colors);
  cutter.whole();
  const Subgraph& whole = cutter.canonical();
  levels_.push_back({{Patch(whole.edges, whole.nodes, gram, ridges)}, {whole.hash}, {0}});
}

Matrix ExactGraph::step_up(const Level& rows, const Level& columns, const Matrix& below) {
  const Matrix transposed = below.transposed();
  Matrix distinct(std::ssize(rows.patches), std::ssize(columns.patches));
  for (Index i = 0; i < distinct.rows(); ++i) {
    for (Index j = 0; j < distinct.columns(); ++j) {
      if (rows.hashes[i] == columns.hashes[j]) {
        distinct(i, j) = 1;
      } else if (rows.hashes[i] < columns.hashes[j]) {
        distinct(i, j) = overlap(rows.patches[i], columns.patches[j], below);
      } else {
        distinct(i, j) = overlap(columns.patches[j], rows.patches[i], transposed);
      }
    }
  }
  Matrix values(std::ssize(rows.patch_of_node), std::ssize(columns.patch_of_node));
  for (Index i = 0; i < values.rows(); ++i) {
    for (Index j = 0; j < values.columns(); ++j) {
      values(i, j) = distinct(rows.patch_of_node[i], columns.patch_of_node[j]);
    }
  }
  return values;
}

double ExactGraph::kernel(const ExactGraph& first, const ExactGraph& second,
                          const NodeKernel& node_kernel) {
  Matrix cross =
      blaming(node_kernel, [&] { return node_kernel.gram(first.features_, second.features_); });
  for (std::size_t level = 0; level < first.levels_.size(); ++level) {
    cross = step_up(first.levels_[level], second.levels_[level], cross);
  }
  return cross(0, 0);
}

}  // namespace gromlet::laplacian
