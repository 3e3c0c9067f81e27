#include <fmt/core.h>

#include <gromlet/plugin.hpp>
#include <gromlet/toolkit/row_blocks.hpp>

#include "hierarchy.hpp"

namespace gromlet::laplacian {
namespace {

class MlgModel final : public KernelModel {
 public:
  MlgModel(TrainingSet training, const FeatureShape& shape, Hierarchy hierarchy,
           GaussianSet gaussians, KnownGraphs known)
      : KernelModel(std::move(training)),
        shape_(shape),
        hierarchy_(std::move(hierarchy)),
        gaussians_(std::move(gaussians)),
        known_(std::move(known)) {}

  Matrix rows(std::span<const Graph> graphs, Context& context) const override {
    require_laplacians(graphs, shape_);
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
    require_laplacians(graphs, shape_);
    return hierarchy_.embed_nodes(graphs, context);
  }

  Archive save() const override {
    Archive saved = training().save();
    shape_.save(saved);
    hierarchy_.save(saved);
    gaussians_.save(saved);
    return saved;
  }

  Value metrics() const override { return Value::map({{"ranks", hierarchy_.ranks()}}); }

 private:
  FeatureShape shape_;
  Hierarchy hierarchy_;
  GaussianSet gaussians_;
  KnownGraphs known_;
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
  }

  /// Which nodes become landmarks depends on their numbering.
  bool invariant() const override { return false; }
  bool embeds_nodes() const override { return true; }

  std::unique_ptr<Model> fit(const GraphStream& graphs, Context& context) const override {
    const auto all = graphs.all();
    TrainingSet training(all);
    const FeatureShape shape(all[0].features);
    require_laplacians(all, shape);
    Hierarchy hierarchy(all, radii_, {landmarks_, rank_}, *node_kernel_, ridges_, context);
    GaussianSet gaussians = hierarchy.describe(all, context);
    return std::make_unique<MlgModel>(std::move(training), shape, std::move(hierarchy),
                                      std::move(gaussians), KnownGraphs(all));
  }

  std::unique_ptr<Model> load(const Archive& saved) const override {
    TrainingSet training(saved);
    const FeatureShape shape(saved);
    Hierarchy hierarchy(saved, radii_, shape, *node_kernel_, ridges_);
    GaussianSet gaussians = GaussianSet::load(saved, training.size(), hierarchy.ranks().back());
    return std::make_unique<MlgModel>(std::move(training), shape, std::move(hierarchy),
                                      std::move(gaussians), KnownGraphs());
  }

 private:
  int landmarks_ = 50;
  int rank_ = 10;
};

GROMLET_COMPONENT(Mlg, "mlg", "The multiscale Laplacian graph kernel, in low rank for real work.");

}  // namespace
}  // namespace gromlet::laplacian
