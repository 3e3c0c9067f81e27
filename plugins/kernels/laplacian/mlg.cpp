#include <fmt/core.h>

#include <gromlet/data_outline.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/toolkit/row_blocks.hpp>

#include "adaptation.hpp"
#include "hierarchy.hpp"

namespace gromlet::laplacian {
namespace {

class MlgModel final : public KernelModel {
 public:
  MlgModel(TrainingSet training, const FeatureShape& shape, Hierarchy hierarchy,
           GaussianSet gaussians, KnownGraphs known, std::optional<Adaptation> adaptation)
      : KernelModel(std::move(training)),
        shape_(shape),
        hierarchy_(std::move(hierarchy)),
        gaussians_(std::move(gaussians)),
        known_(std::move(known)),
        adaptation_(std::move(adaptation)) {}

  Matrix rows(std::span<const Graph> given, Context& context) const override {
    std::vector<Graph> adapted;
    const auto graphs = as_seen(given, adapted);
    std::vector<Index> numbers;
    for (const Graph& graph : graphs) {
      if (const auto known = known_.find(graph)) {
        numbers.push_back(*known);
      }
    }
    const bool all_known = numbers.size() == graphs.size();
    const GaussianSet fresh = all_known ? GaussianSet() : hierarchy_.describe(graphs, context);
    const auto fill = [&](Index first, Matrix& block) {
      std::vector<Gaussian> others;
      for (Index i = first; i < first + block.rows(); ++i) {
        others.push_back(all_known ? gaussians_.at(numbers[i]) : fresh.at(i));
      }
      gaussians_.overlaps(others, block.values());
    };
    return compute_row_blocks("kernel rows", std::ssize(graphs), training_size(), 32, fill,
                              context);
  }

  std::vector<std::string> node_embedding_columns() const override {
    std::vector<std::string> names;
    int level = 0;
    for (const Index rank : hierarchy_.ranks()) {
      names = numbered_header(std::move(names), fmt::format("level{}_", ++level), rank);
    }
    return names;
  }

  Matrix node_embeddings(std::span<const Graph> graphs, Context& context) const override {
    std::vector<Graph> adapted;
    return hierarchy_.embed_nodes(as_seen(graphs, adapted), context);
  }

  std::vector<double> self_values(std::span<const Graph> graphs,
                                  Context& /*context*/) const override {
    std::vector<double> ones(graphs.size(), 1);
    return ones;
  }

  Archive save() const override {
    Archive saved = training().save();
    shape_.save(saved);
    hierarchy_.save(saved);
    gaussians_.save(saved);
    if (adaptation_) {
      saved.put_part("adaptation", adaptation_->save());
    }
    return saved;
  }

  Value metrics() const override {
    Value metrics = Value::map({{"ranks", hierarchy_.ranks()}});
    if (adaptation_) {
      metrics.set("gammas", hierarchy_.gammas());
    }
    return metrics;
  }

 private:
  /// The graphs themselves, or their copies in `adapted`.
  std::span<const Graph> as_seen(std::span<const Graph> graphs, std::vector<Graph>& adapted) const {
    if (adaptation_) {
      graphs = adapted = adaptation_->apply(graphs);
    }
    require_laplacians(graphs, shape_);
    return graphs;
  }

  FeatureShape shape_;
  Hierarchy hierarchy_;
  GaussianSet gaussians_;
  KnownGraphs known_;
  std::optional<Adaptation> adaptation_;
};

class Mlg final : public MultiscaleKernel {
 public:
  void declare(Schema& schema) override {
    MultiscaleKernel::declare(schema);
    schema
        .parameter("landmarks", landmarks_,
                   "Nodes sampled at each level, to compare all others with.")
        .at_least(1)
        .at_most(10'000);
    schema.parameter("rank", rank_, "The most features that a level gives a node.").at_least(1);
    schema.parameter("adapt", adapt_,
                     "Take the scales from the training graphs, in place of eta and gamma.");
    schema.parameter("edge_labels", edge_labels_,
                     "Add the labels of each node's edges to its features.");
  }

  GraphParts parts_used() const override { return {.edge_labels = edge_labels_}; }

  void check_data(const DataOutline& data) const override {
    MultiscaleKernel::check_data(data);
    if (edge_labels_) {
      data.require_edge_labels();
    }
  }

  std::string cure(Flaw flaw) const override {
    if (adapt_ || flaw == Flaw::kIndefinite) {
      // NOLINTNEXTLINE(bugprone-parent-virtual-call): the parent's cure is to change eta and gamma.
      return GraphKernel::cure(flaw);
    }
    return "set 'adapt: true', or " + MultiscaleKernel::cure(flaw);
  }

  /// Which nodes become landmarks depends on their numbering.
  bool invariant() const override { return false; }
  bool embeds_nodes() const override { return true; }

  std::unique_ptr<Model> fit(const GraphStream& graphs, Context& context) const override {
    std::span<const Graph> all = graphs.all();
    TrainingSet training(all);
    std::optional<Adaptation> adaptation;
    std::vector<Graph> adapted;
    if (adapt_ || edge_labels_) {
      require_laplacians(all);
      all = adapted = adaptation.emplace(all, adapt_, edge_labels_).apply(all);
    }
    const FeatureShape shape(all[0].features);
    require_laplacians(all, shape);
    Hierarchy hierarchy(all, radii_, {landmarks_, rank_, adapt_}, *node_kernel_, ridges(), context);
    GaussianSet gaussians = hierarchy.describe(all, context);
    return std::make_unique<MlgModel>(std::move(training), shape, std::move(hierarchy),
                                      std::move(gaussians), KnownGraphs(all),
                                      std::move(adaptation));
  }

  std::unique_ptr<Model> load(const Archive& saved) const override {
    TrainingSet training(saved);
    const FeatureShape shape(saved);
    Hierarchy hierarchy(saved, radii_, shape, *node_kernel_, ridges());
    GaussianSet gaussians = GaussianSet::load(saved, training.size(), hierarchy.width());
    return std::make_unique<MlgModel>(
        std::move(training), shape, std::move(hierarchy), std::move(gaussians), KnownGraphs(),
        adapt_ || edge_labels_ ? std::optional(Adaptation(saved.part("adaptation")))
                               : std::nullopt);
  }

 private:
  /// Once the weights have a mean of 1, this η is the mean weight of the training graphs.
  Ridges ridges() const { return adapt_ ? Ridges{1, 1} : ridges_; }

  bool adapt_ = false;
  bool edge_labels_ = false;
  int landmarks_ = 50;
  int rank_ = 10;
};

GROMLET_COMPONENT(Mlg, "mlg", "The multiscale Laplacian graph kernel, in low rank for real work.");

}  // namespace
}  // namespace gromlet::laplacian
