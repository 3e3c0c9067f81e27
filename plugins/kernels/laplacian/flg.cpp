#include <gromlet/plugin.hpp>
#include <gromlet/toolkit/row_blocks.hpp>

#include "references.hpp"

namespace gromlet::laplacian {
namespace {

Subgraph whole_of(const Graph& graph) {
  const std::vector<Hash> colors = row_hashes(graph.features);
  return SubgraphCutter(graph.adjacency, colors).whole();
}

class FlgModel final : public KernelModel {
 public:
  FlgModel(TrainingSet training, const FeatureShape& shape, std::unique_ptr<References> references)
      : KernelModel(std::move(training)), shape_(shape), references_(std::move(references)) {}

  Matrix rows(std::span<const Graph> graphs, Context& context) const override {
    require_laplacians(graphs, shape_);
    const auto fill = [&](Index i, std::span<double> row) {
      const Graph& graph = graphs[i];
      about_graph(graph, [&] { references_->overlaps(whole_of(graph), graph.features, row); });
    };
    return compute_rows("kernel rows", std::ssize(graphs), training_size(), fill, context);
  }

  Archive save() const override {
    Archive saved = training().save();
    shape_.save(saved);
    saved.put_part("training", references_->save());
    return saved;
  }

 private:
  FeatureShape shape_;
  std::unique_ptr<References> references_;
};

class Flg final : public FeatureSpaceKernel {
 public:
  bool pairwise() const override { return true; }

  std::unique_ptr<Model> fit(const GraphStream& graphs, Context& context) const override {
    const auto all = graphs.all();
    TrainingSet training(all);
    const FeatureShape shape(all[0].features);
    require_laplacians(all, shape);
    std::vector<Graph> ordered(all.size());
    context.parallel_for(std::ssize(all), [&](Index i) {
      ordered[i] = cut_out(whole_of(all[i]), all[i].features, all[i].id);
    });
    return std::make_unique<FlgModel>(
        std::move(training), shape,
        make_references(std::move(ordered), node_kernel_.get(), ridges_, context));
  }

  std::unique_ptr<Model> load(const Archive& saved) const override {
    const TrainingSet training(saved);
    const FeatureShape shape(saved);
    return std::make_unique<FlgModel>(training, shape,
                                      load_references(saved.part("training"), training.size(),
                                                      shape, node_kernel_.get(), ridges_));
  }
};

GROMLET_COMPONENT(Flg, "flg",
                  "The feature-space Laplacian graph kernel: one scale, any node order.");

}  // namespace
}  // namespace gromlet::laplacian
