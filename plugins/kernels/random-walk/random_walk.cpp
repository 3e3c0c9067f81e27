// The random walk kernel (Gärtner, Flach and Wrobel, 2003), without the product graph: entry (i, j)
// of X_t = K ∘ (A X_{t−1} Bᵀ) weighs the pairs of walks of t steps from the nodes i and j.

#include <array>
#include <gromlet/blame.hpp>
#include <gromlet/graph_details.hpp>
#include <gromlet/interfaces/node_kernel.hpp>
#include <gromlet/memory.hpp>
#include <gromlet/numerics/graph_hashes.hpp>
#include <gromlet/numerics/simd.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/toolkit/pairwise_kit.hpp>
#include <map>

namespace gromlet {
namespace {

struct Walkable {
  Features features;
  std::map<Hash, std::vector<Entry>> steps;  ///< The adjacency matrix of each edge label.
};

void transpose(const PaddedMatrix& matrix, PaddedMatrix& result) {
  result.reset(matrix.columns(), matrix.rows());
  for (Index i = 0; i < matrix.rows(); ++i) {
    for (Index j = 0; j < matrix.columns(); ++j) {
      result(j, i) = matrix(i, j);
    }
  }
}

/// result = (Σ A X Bᵀ)ᵀ, over the labels that both graphs have.
void step_and_transpose(const Walkable& rows, const Walkable& columns, const PaddedMatrix& walks,
                        PaddedMatrix& result) {
  thread_local PaddedMatrix half;
  thread_local PaddedMatrix turned;
  result.reset(walks.columns(), walks.rows());
  for (const auto& [label, own] : rows.steps) {
    if (const auto other = columns.steps.find(label); other != columns.steps.end()) {
      half.reset(walks.rows(), walks.columns());
      simd::add_product(1, own, walks, half);
      transpose(half, turned);
      simd::add_product(1, other->second, turned, result);
    }
  }
}

class RandomWalk final : public PairwiseKernel<Walkable> {
 public:
  bool yields_its_name() const override { return true; }

  void declare(Schema& schema) override {
    schema.parameter("steps", steps_, "The longest walks.").at_least(0).at_most(1000);
    schema.parameter("decay", decay_, "Walks of t steps weigh this to the power of t.").above(0);
    schema.parameter("edge_labels", edge_labels_,
                     "Walks match only if the labels of their edges do.");
    schema.slot("node_kernel", node_kernel_, "dot", "Compares the features of two nodes.");
    PairwiseKernel::declare(schema);
  }

  GraphParts parts_used() const override {
    return {.edge_labels = edge_labels_, .arcs = true, .loops = true};
  }

  Walkable summarize(const Graph& graph) const override {
    require_memory(7.0 * sizeof(double) * graph.nodes() * graph.nodes(),
                   "the pairs of walks of graph " + graph.id, "try 'wl'");
    Walkable walkable{graph.features, {}};
    if (graph.features.columns() == 0) {
      walkable.features.dense = Matrix(graph.nodes(), 1, 1);
    }
    const EdgeTable table = graph.edge_table(parts_used());
    const std::vector<Hash> labels = edge_label_hashes(table);
    for (std::size_t edge = 0; edge < labels.size(); ++edge) {
      const auto& [from, to, weight] = table.edges[edge];
      walkable.steps[labels[edge]].push_back({from, to, weight});
      if (!table.directed && from != to) {
        walkable.steps[labels[edge]].push_back({to, from, weight});
      }
    }
    return walkable;
  }

  double compare(const Walkable& first, const Walkable& second,
                 Context& /*context*/) const override {
    // X is transposed at each step, so K is needed both ways.
    thread_local std::array<PaddedMatrix, 2> alike;
    thread_local PaddedMatrix walks;
    thread_local PaddedMatrix longer;
    alike[0] = PaddedMatrix(blaming(
        *node_kernel_, [&] { return node_kernel_->gram(first.features, second.features); }));
    transpose(alike[0], alike[1]);
    walks.assign(alike[0]);
    double total = 0;
    for (Index at = 0; at < walks.size(); ++at) {
      total += walks.data()[at];
    }
    for (int step = 1; step <= steps_; ++step) {
      const bool is_odd = step % 2 == 1;
      step_and_transpose(is_odd ? first : second, is_odd ? second : first, walks, longer);
      const PaddedMatrix& kernel = alike[step % 2];
      total += decay_ * simd::dot(longer, kernel);
      for (Index at = 0, size = longer.size(); at < size; ++at) {
        longer.data()[at] *= decay_ * kernel.data()[at];
      }
      std::swap(walks, longer);
    }
    return total;
  }

 private:
  int steps_ = 4;
  double decay_ = 0.1;
  bool edge_labels_ = true;
  Slot<NodeKernel> node_kernel_;
};

GROMLET_COMPONENT(RandomWalk, "random-walk",
                  "Counts the pairs of walks through alike nodes and equally labelled edges.");

}  // namespace
}  // namespace gromlet
