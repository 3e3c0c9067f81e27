#include "references.hpp"

#include <algorithm>
#include <gromlet/blame.hpp>
#include <gromlet/toolkit/row_blocks.hpp>
#include <numeric>

#include "factorization.hpp"
#include "gaussian.hpp"
#include "patch.hpp"

namespace gromlet::laplacian {
namespace {

std::vector<int> counting_from(Index first, Index count) {
  std::vector<int> numbers(count);
  std::iota(numbers.begin(), numbers.end(), static_cast<int>(first));
  return numbers;
}

class GaussianReferences final : public References {
 public:
  GaussianReferences(GaussianSet gaussians, const Ridges& ridges)
      : gaussians_(std::move(gaussians)), ridges_(ridges) {}

  Index count() const override { return gaussians_.count(); }

  void overlaps(const Subgraph& subgraph, const Features& features,
                std::span<double> values) const override {
    gaussians_.overlaps(gaussian_of(subgraph, features, ridges_), values);
  }

  Archive save() const override {
    Archive saved;
    gaussians_.save(saved);
    return saved;
  }

 private:
  GaussianSet gaussians_;
  Ridges ridges_;
};

class PatchReferences final : public References {
 public:
  PatchReferences(std::vector<Graph> graphs, const NodeKernel& node_kernel, const Ridges& ridges)
      : graphs_(std::move(graphs)), node_kernel_(node_kernel), ridges_(ridges) {
    for (const Graph& graph : graphs_) {
      if (groups_.empty() || groups_.back().features.dense.rows() > kNodesInGroup) {
        groups_.emplace_back();
      }
      auto& [features, patches] = groups_.back();
      const std::vector<int> nodes = counting_from(0, graph.nodes());
      patches.push_back(
          about_graph(graph, [&] { return patch_of(graph.adjacency.edges(), graph.features); }));
      patches.back().nodes = counting_from(features.dense.rows(), graph.nodes());
      append_rows(graph.features, nodes, features);
    }
  }

  Index count() const override { return std::ssize(graphs_); }

  void overlaps(const Subgraph& subgraph, const Features& features,
                std::span<double> values) const override {
    Features own;
    append_rows(features, subgraph.nodes, own);
    const Patch patch = patch_of(subgraph.edges, own);
    auto value = values.begin();
    for (const Group& group : groups_) {
      const Matrix cross =
          blaming(node_kernel_, [&] { return node_kernel_.gram(own, group.features); });
      for (const Patch& other : group.patches) {
        *value++ = overlap(patch, other, cross);
      }
    }
  }

  Archive save() const override {
    Archive saved;
    saved.put_part("graphs", save_graphs(graphs_));
    return saved;
  }

 private:
  /// References whose nodes go to the node kernel in one call.
  struct Group {
    Features features;
    std::vector<Patch> patches;
  };
  static constexpr Index kNodesInGroup = 512;

  Patch patch_of(const std::vector<Edge>& edges, const Features& features) const {
    return {edges, counting_from(0, features.dense.rows()),
            blaming(node_kernel_, [&] { return node_kernel_.gram(features, features); }), ridges_};
  }

  std::vector<Graph> graphs_;
  const NodeKernel& node_kernel_;
  Ridges ridges_;
  std::vector<Group> groups_;
};

/// A covariance has a side of one per column, and a joint patch matrix one per node of the pair.
/// Covariances fill the SIMD lanes better, but must be stored.
bool covariances_are_cheaper(std::span<const Graph> graphs) {
  Index nodes = 0;
  for (const Graph& graph : graphs) {
    nodes += graph.nodes();
    if (std::ranges::any_of(graph.features.indicators, [&](const Entry& entry) {
          return entry.column >= graph.features.indicator_columns;
        })) {
      return false;  // Only one side of a covariance overlap may have unseen labels.
    }
  }
  return graphs[0].features.columns() <= std::clamp<Index>(3 * nodes / std::ssize(graphs), 24, 128);
}

}  // namespace

Graph cut_out(const Subgraph& subgraph, const Features& features, const std::string& id) {
  Graph graph;
  graph.id = id;
  graph.adjacency = Adjacency(subgraph.size(), subgraph.edges);
  append_rows(features, subgraph.nodes, graph.features);
  return graph;
}

std::unique_ptr<References> make_references(std::vector<Graph> graphs,
                                            const NodeKernel* node_kernel, const Ridges& ridges,
                                            Context& context) {
  if (node_kernel != nullptr && !(node_kernel->linear() && covariances_are_cheaper(graphs))) {
    return std::make_unique<PatchReferences>(std::move(graphs), *node_kernel, ridges);
  }
  const auto fill = [&](Index i, std::span<double> half) {
    const Graph& graph = graphs[i];
    const Subgraph subgraph{counting_from(0, graph.nodes()), graph.adjacency.edges()};
    about_graph(graph, [&] {
      std::ranges::copy(gaussian_of(subgraph, graph.features, ridges).half, half.begin());
    });
  };
  const Index size = graphs[0].features.columns();
  const Matrix halves = compute_rows("", std::ssize(graphs), packed_size(size), fill, context);
  return std::make_unique<GaussianReferences>(GaussianSet(halves, size), ridges);
}

std::unique_ptr<References> load_references(const Archive& saved, Index count,
                                            const FeatureShape& shape,
                                            const NodeKernel* node_kernel, const Ridges& ridges) {
  if (node_kernel == nullptr || (node_kernel->linear() && saved.has("covariances"))) {
    return std::make_unique<GaussianReferences>(GaussianSet::load(saved, count, shape.columns()),
                                                ridges);
  }
  std::vector<Graph> graphs = load_graphs(saved.part("graphs"));
  Archive::require(std::ssize(graphs) == count, "it has too many or too few graphs");
  require_laplacians(graphs, shape);
  return std::make_unique<PatchReferences>(std::move(graphs), *node_kernel, ridges);
}

}  // namespace gromlet::laplacian
