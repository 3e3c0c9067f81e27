#include "counting_kernel.hpp"

#include <algorithm>
#include <cmath>
#include <gromlet/data_outline.hpp>
#include <gromlet/toolkit/graph_archive.hpp>

namespace gromlet::counting {
namespace {

void warn_of_attributes(std::span<const Graph> graphs, Context& context) {
  const FeatureShape shape(graphs.front().features);
  const auto has_fractions = [](const Graph& graph) {
    return std::ranges::any_of(graph.features.dense.values(),
                               [](double value) { return value != std::floor(value); });
  };
  if (shape.indicators > 0 && shape.dense > 0) {
    context.warn(
        "counting kernels such as 'wl' use the node labels and leave out the numeric features");
  } else if (std::ranges::any_of(graphs, has_fractions)) {
    context.warn(
        "counting kernels such as 'wl' match numeric features only where they are equal; for "
        "continuous "
        "ones try 'mlg', or the features 'degree'");
  }
}

}  // namespace

std::string CountingKernel::cure(Flaw flaw) const {
  return flaw == Flaw::kNearlyAllZero
             ? "it counts only exact matches, which real numbers and unique names seldom give; set "
               "'features: [{use: degree, weighted: false}]', and leave real weights out with "
               "data.weight"
             : GraphKernel::cure(flaw);
}

void CountingKernel::declare(Schema& schema) {
  FeatureMap::declare(schema);
  schema.parameter("edge_labels", edge_labels_,
                   "Patterns match only if the labels of their edges do.");
}

void CountingKernel::check_data(const DataOutline& data) const {
  if (edge_labels_ && !is_default_) {
    data.require_edge_labels();
  }
}

std::unique_ptr<Model> CountingKernel::fit(const GraphStream& graphs, Context& context) const {
  std::unique_ptr<Model> model = FeatureMap::fit(graphs, context);
  warn_of_attributes(graphs.all(), context);
  return model;
}

}  // namespace gromlet::counting
