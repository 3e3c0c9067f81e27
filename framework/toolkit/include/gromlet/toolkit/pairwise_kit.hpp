#pragma once

// Kernels and distances for which you write only how to summarise a graph, and how to compare two
// summaries. Both are called from many threads at once. A summary must not refer to its graph.

#include <gromlet/interfaces/distance.hpp>
#include <gromlet/interfaces/graph_kernel.hpp>

namespace gromlet {

template <class Summary>
struct PreparedSummary final : PreparedGraph {
  explicit PreparedSummary(Summary made) : summary(std::move(made)) {}
  static const Summary& in(const PreparedGraph& graph) {
    return static_cast<const PreparedSummary&>(graph).summary;
  }

  Summary summary;
};

template <class Summary>
class PairwiseDistance : public Distance {
 public:
  virtual Summary summarize(const Graph& graph) const = 0;
  /// Override symmetric() if the order matters.
  virtual double compare(const Summary& first, const Summary& second, Context& context) const = 0;

  Prepared prepare(const Graph& graph) const final {
    return std::make_unique<PreparedSummary<Summary>>(summarize(graph));
  }
  Solution between(const PreparedGraph& first, const PreparedGraph& second, Matrix* /*coupling*/,
                   Context& context) const final {
    return {
        compare(PreparedSummary<Summary>::in(first), PreparedSummary<Summary>::in(second), context),
        {}};
  }
};

/// The part of PairwiseKernel that does not depend on the summary. It declares `normalize`.
class AnyPairwiseKernel : public GraphKernel {
 public:
  ~AnyPairwiseKernel() override;
  void declare(Schema& schema) override;
  bool pairwise() const override { return true; }
  std::unique_ptr<Model> fit(const GraphStream& graphs, Context& context) const override;
  std::unique_ptr<Model> load(const Archive& saved) const override;

  virtual Prepared prepare(const Graph& graph) const = 0;
  virtual double between(const PreparedGraph& first, const PreparedGraph& second,
                         Context& context) const = 0;

 protected:
  bool normalize_ = true;  ///< A constructor may change the default.
};

template <class Summary>
class PairwiseKernel : public AnyPairwiseKernel {
 public:
  virtual Summary summarize(const Graph& graph) const = 0;
  /// The order must not matter. Each pair is compared once.
  virtual double compare(const Summary& first, const Summary& second, Context& context) const = 0;

  Prepared prepare(const Graph& graph) const final {
    return std::make_unique<PreparedSummary<Summary>>(summarize(graph));
  }
  double between(const PreparedGraph& first, const PreparedGraph& second,
                 Context& context) const final {
    return compare(PreparedSummary<Summary>::in(first), PreparedSummary<Summary>::in(second),
                   context);
  }
};

}  // namespace gromlet
