#include <fmt/core.h>

#include <algorithm>
#include <gromlet/numerics/graph_hashes.hpp>
#include <gromlet/numerics/simd.hpp>
#include <gromlet/toolkit/pairwise_kit.hpp>
#include <gromlet/toolkit/row_blocks.hpp>

#include "toolkit/kept_graphs.hpp"

namespace gromlet {
namespace {

struct Ranked {
  Hash rank = 0;
  Prepared graph;
};

/// The kernel in the form that matrices are tiled for. A pair is always compared the same way
/// round, so that its value has the same bits in a row as in a matrix.
class KernelPairs final : public PairwiseDistance<Ranked> {
 public:
  explicit KernelPairs(const AnyPairwiseKernel& kernel) : kernel_(kernel) {
    introduce_as(kernel.title());
  }
  MethodAbilities abilities() const override { return {}; }

  Ranked summarize(const Graph& graph) const override {
    return {fingerprint_with_fields(graph), kernel_.prepare(graph)};
  }

  double compare(const Ranked& first, const Ranked& second, Context& context) const override {
    const bool swaps = second.rank < first.rank;
    const double value =
        kernel_.between(*(swaps ? second : first).graph, *(swaps ? first : second).graph, context);
    if (!(std::abs(value) < 1e150)) {
      throw InputError(fmt::format("{} gives the value {}; scale the features and weights down",
                                   title(), value));
    }
    return value;
  }

 private:
  const AnyPairwiseKernel& kernel_;
};

class PairwiseModel final : public KernelModel {
 public:
  PairwiseModel(const AnyPairwiseKernel& kernel, bool normalizes, std::span<const Graph> graphs,
                Context& context)
      : KernelModel(TrainingSet(graphs)),
        pairs_(kernel),
        normalizes_(normalizes),
        kept_(pairs_, graphs, training_size() <= KeptGraphs::kMostHeld, context),
        diagonal_(training_size()) {
    context.parallel_for(training_size(), [&](Index i) {
      const PreparedGraph& graph = *kept_.prepared()[i];
      diagonal_[i] = kept_.matrix().empty() ? pairs_.between(graph, graph, nullptr, context).value
                                            : kept_.matrix()(i, i);
    });
  }

  PairwiseModel(const AnyPairwiseKernel& kernel, bool normalizes, const Archive& saved)
      : KernelModel(TrainingSet(saved)),
        pairs_(kernel),
        normalizes_(normalizes),
        kept_(pairs_, saved, training_size()),
        diagonal_(saved.vector("diagonal", training_size())) {}

  Matrix rows(std::span<const Graph> graphs, Context& context) const override {
    const auto fill = [&](Index i, std::span<double> row) {
      double itself = 0;
      kept_.fill_row(graphs[i], row, context, normalizes_ ? &itself : nullptr);
      if (normalizes_) {
        simd::to_cosines(row, itself, diagonal_);
      }
    };
    return compute_rows("kernel rows", std::ssize(graphs), training_size(), fill, context);
  }

  std::vector<double> self_values(std::span<const Graph> graphs, Context& context) const override {
    std::vector<double> values(graphs.size(), 1);
    if (!normalizes_) {
      context.parallel_for(std::ssize(graphs), [&](Index i) {
        const Ranked graph = pairs_.summarize(graphs[i]);
        values[i] = pairs_.compare(graph, graph, context);
      });
    }
    return values;
  }

  Archive save() const override {
    Archive saved = training().save();
    kept_.save(saved);
    saved.put_vector("diagonal", diagonal_);
    return saved;
  }

 private:
  KernelPairs pairs_;
  bool normalizes_;
  KeptGraphs kept_;
  std::vector<double> diagonal_;
};

/// A matrix has each pair one way round only, so it would hide this fault.
void require_symmetry(const AnyPairwiseKernel& kernel, std::span<const Graph> graphs,
                      Context& context) {
  constexpr std::size_t kMostPairs = 4;
  for (std::size_t i = 1; i < std::min(graphs.size(), kMostPairs + 1); ++i) {
    const Prepared first = kernel.prepare(graphs[i - 1]);
    const Prepared second = kernel.prepare(graphs[i]);
    const double there = kernel.between(*first, *second, context);
    const double back = kernel.between(*second, *first, context);
    if (std::abs(there - back) > 1e-6 * (std::abs(there) + std::abs(back)) + 1e-9) {
      throw std::logic_error(fmt::format(
          "a kernel must be symmetric, but the graphs {} and {} give {} one way and {} the other",
          graphs[i - 1].id, graphs[i].id, there, back));
    }
  }
}

}  // namespace

AnyPairwiseKernel::~AnyPairwiseKernel() = default;

void AnyPairwiseKernel::declare(Schema& schema) {
  schema.parameter("normalize", normalize_, "Scale the values so that the diagonal is 1.")
      .overridable();
}

std::unique_ptr<Model> AnyPairwiseKernel::fit(const GraphStream& graphs, Context& context) const {
  require_symmetry(*this, graphs.all(), context);
  return std::make_unique<PairwiseModel>(*this, normalize_, graphs.all(), context);
}

std::unique_ptr<Model> AnyPairwiseKernel::load(const Archive& saved) const {
  return std::make_unique<PairwiseModel>(*this, normalize_, saved);
}

}  // namespace gromlet
