#include <fmt/core.h>

#include <algorithm>
#include <gromlet/plugin.hpp>
#include <gromlet/toolkit/row_blocks.hpp>
#include <limits>

#include "exact_cost.hpp"
#include "exact_graph.hpp"
#include "hierarchy.hpp"

namespace gromlet::laplacian {
namespace {

class MlgExact final : public MultiscaleKernel {
 public:
  void declare(Schema& schema) override {
    MultiscaleKernel::declare(schema);
    schema
        .parameter("basis", basis_,
                   "One basis for each pair of subgraphs, or one per level for all graphs. The "
                   "values are the same; pairwise is much cheaper.")
        .one_of({"pairwise", "joint"});
    schema
        .parameter("max_operations", max_operations_,
                   "Refuse a job that is estimated to take more.")
        .above(0);
  }

  bool pairwise() const override { return true; }
  std::unique_ptr<Model> fit(const GraphStream& graphs, Context& context) const override;
  std::unique_ptr<Model> load(const Archive& saved) const override;

 private:
  class Fitted;

  void require_within_reach(double operations) const {
    if (operations > max_operations_) {
      throw InputError(fmt::format(
          "'mlg-exact' would take about {:.1e} operations here, more than max_operations ({:.1e}); "
          "use 'mlg', its low-rank form, or else fewer graphs, smaller radii or a higher limit",
          operations, max_operations_));
    }
  }

  ExactGraph prepare(const Graph& graph) const {
    return about_graph(graph, [&] { return ExactGraph(graph, radii_, *node_kernel_, ridges_); });
  }

  Matrix pairwise_matrix(std::span<const ExactGraph> graphs, Context& context) const {
    const auto fill = [&](Index i, std::span<double> row) {
      for (Index j = i; j < std::ssize(graphs); ++j) {
        context.check_interrupt();
        row[j] = ExactGraph::kernel(graphs[i], graphs[j], *node_kernel_);
      }
    };
    Matrix values =
        compute_rows("exact kernel", std::ssize(graphs), std::ssize(graphs), fill, context);
    for (Index i = 0; i < values.rows(); ++i) {
      for (Index j = 0; j < i; ++j) {
        values(i, j) = values(j, i);
      }
    }
    return values;
  }

  /// With every node a landmark and no limit on the rank, Nyström's features are an exact basis.
  Matrix joint_matrix(std::span<const Graph> graphs, Context& context) const {
    constexpr Index kAll = std::numeric_limits<Index>::max();
    const GaussianSet gaussians =
        Hierarchy(graphs, radii_, {kAll, kAll}, *node_kernel_, ridges_, context)
            .describe(graphs, context);
    const auto fill = [&](Index i, std::span<double> row) {
      gaussians.overlaps(gaussians.at(i), row);
    };
    return compute_rows("exact kernel", gaussians.count(), gaussians.count(), fill, context);
  }

  std::string basis_ = "pairwise";
  double max_operations_ = 1e12;
};

/// Keeps the training matrix. New graphs lie outside a joint basis, so they always go pair by pair.
class MlgExact::Fitted final : public KernelModel {
 public:
  Fitted(const MlgExact& method, TrainingSet training, std::vector<Graph> graphs, ExactCost cost,
         std::vector<ExactGraph> prepared, Matrix values)
      : KernelModel(std::move(training)),
        method_(method),
        graphs_(std::move(graphs)),
        known_(graphs_),
        cost_(std::move(cost)),
        prepared_(std::move(prepared)),
        values_(std::move(values)) {}

  Matrix rows(std::span<const Graph> graphs, Context& context) const override {
    require_laplacians(graphs, FeatureShape(graphs_[0].features));
    method_.require_within_reach(cost_of_rows(graphs));
    const auto fill = [&](Index i, std::span<double> row) {
      if (const auto known = known_.find(graphs[i])) {
        std::ranges::copy(values_.row(*known), row.begin());
        return;
      }
      const ExactGraph graph = method_.prepare(graphs[i]);
      for (Index j = 0; j < training_size(); ++j) {
        context.check_interrupt();
        row[j] = ExactGraph::kernel(graph, prepared_[j], *method_.node_kernel_);
      }
    };
    return compute_rows("kernel rows", std::ssize(graphs), training_size(), fill, context);
  }

  Value apply(const GraphStream& graphs, const ApplyOptions& options, Outputs& outputs,
              Context& context) const override {
    double operations = 0;
    graphs.for_each_batch(GraphStream::kDefaultBatch,
                          [&](auto batch) { operations += cost_of_rows(batch); });
    method_.require_within_reach(operations);
    return KernelModel::apply(graphs, options, outputs, context);
  }

  Archive save() const override {
    Archive saved = training().save();
    saved.put_part("graphs", save_graphs(graphs_));
    saved.put_matrix("kernel", values_);
    return saved;
  }

 private:
  double cost_of_rows(std::span<const Graph> graphs) const {
    double operations = 0;
    for (const Graph& graph : graphs) {
      operations += known_.find(graph) ? 0 : ExactCost({&graph, 1}, method_.radii_).against(cost_);
    }
    return operations;
  }

  const MlgExact& method_;
  std::vector<Graph> graphs_;
  KnownGraphs known_;
  ExactCost cost_;
  std::vector<ExactGraph> prepared_;
  Matrix values_;
};

std::unique_ptr<Model> MlgExact::fit(const GraphStream& graphs, Context& context) const {
  const auto all = graphs.all();
  TrainingSet training(all);
  require_laplacians(all, FeatureShape(all[0].features));
  const ExactCost cost(all, radii_);
  const bool joint = basis_ == "joint";
  require_within_reach(joint ? cost.joint() : cost.pairwise());

  std::vector<ExactGraph> prepared(all.size());
  context.parallel_for(std::ssize(all), [&](Index i) { prepared[i] = prepare(all[i]); });
  Matrix values = joint ? joint_matrix(all, context) : pairwise_matrix(prepared, context);
  return std::make_unique<Fitted>(*this, std::move(training), std::vector(all.begin(), all.end()),
                                  cost, std::move(prepared), std::move(values));
}

std::unique_ptr<Model> MlgExact::load(const Archive& saved) const {
  const TrainingSet training(saved);
  std::vector<Graph> graphs = load_graphs(saved.part("graphs"));
  Archive::require(std::ssize(graphs) == training.size(), "it has more or fewer ids than graphs");
  require_laplacians(graphs);
  const ExactCost cost(graphs, radii_);
  require_within_reach(cost.pairwise());

  std::vector<ExactGraph> prepared(graphs.size());
  std::ranges::transform(graphs, prepared.begin(),
                         [&](const Graph& graph) { return prepare(graph); });
  return std::make_unique<Fitted>(*this, training, std::move(graphs), cost, std::move(prepared),
                                  saved.matrix("kernel", training.size(), training.size()));
}

GROMLET_COMPONENT(
    MlgExact, "mlg-exact",
    "The multiscale Laplacian graph kernel, exactly; for small sets of small graphs.");

}  // namespace
}  // namespace gromlet::laplacian
