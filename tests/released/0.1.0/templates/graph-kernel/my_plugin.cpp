#include <algorithm>
#include <gromlet/interfaces/graph_kernel.hpp>
#include <gromlet/plugin.hpp>
#include <numeric>

namespace {
using namespace gromlet;

constexpr Index kBins = 32;

/// A row per graph: how many of its nodes have each degree. The last bin takes all higher ones.
Matrix histograms(std::span<const Graph> graphs) {
  Matrix counts(std::ssize(graphs), kBins);
  for (Index i = 0; i < counts.rows(); ++i) {
    for (Index node = 0; node < graphs[i].nodes(); ++node) {
      counts(i, std::min(graphs[i].adjacency.degree(node), kBins - 1)) += 1;
    }
  }
  return counts;
}

struct HistogramModel final : KernelModel {
  HistogramModel(TrainingSet set, Matrix counts)
      : KernelModel(std::move(set)), known(std::move(counts)) {}

  Matrix rows(std::span<const Graph> graphs, Context& /*context*/) const override {
    const Matrix counts = histograms(graphs);
    Matrix values(counts.rows(), known.rows());
    for (Index i = 0; i < values.rows(); ++i) {
      const auto row = counts.row(i);
      for (Index j = 0; j < values.columns(); ++j) {
        values(i, j) = std::inner_product(row.begin(), row.end(), known.row(j).begin(), 0.0);
      }
    }
    return values;
  }

  Archive save() const override {
    Archive saved = training().save();
    saved.put_matrix("counts", known);
    return saved;
  }

  Matrix known;
};

struct HistogramKernel final : GraphKernel {
  bool pairwise() const override { return true; }

  std::unique_ptr<Model> fit(const GraphStream& graphs, Context& /*context*/) const override {
    return std::make_unique<HistogramModel>(TrainingSet(graphs.all()), histograms(graphs.all()));
  }

  std::unique_ptr<Model> load(const Archive& saved) const override {
    const TrainingSet set(saved);
    return std::make_unique<HistogramModel>(set, saved.matrix("counts", set.size(), kBins));
  }
};

GROMLET_COMPONENT(HistogramKernel, "my-plugin", "Counts the pairs of nodes of equal degree.");

}  // namespace
