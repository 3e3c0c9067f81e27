#include <fmt/core.h>

#include <gromlet/data_outline.hpp>
#include <gromlet/interfaces/feature_step.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/text.hpp>

namespace gromlet {
namespace {

void require_attributes(Index columns) {
  if (columns == 0) {
    throw InputError(
        "the feature step 'attributes' needs node attributes, and this data has none; "
        "try 'labels' or 'degree'");
  }
}

class Attributes final : public FeatureStep {
 public:
  void check_data(const DataOutline& data) const override {
    require_attributes(data.fields.attribute_columns);
  }

  Archive fit(const GraphStream& graphs, Context& /*context*/) const override {
    Index columns = 0;
    graphs.for_each([&](const Graph& graph) { columns = graph.attributes.columns(); });
    require_attributes(columns);
    Archive fitted;
    fitted.put_value("columns", columns);
    return fitted;
  }

  Transform transform(const Archive& fitted) const override {
    return [columns = fitted.value("columns").integer()](Graph& graph) {
      if (graph.attributes.columns() != columns) {
        throw InputError(
            fmt::format("graph {} has {} attributes per node, but the model was fitted on {}",
                        in_quotes(graph.id), graph.attributes.columns(), columns));
      }
      graph.features.append_dense(graph.attributes);
    };
  }

  std::optional<int> default_position(const NodeFields& fields) const override {
    return fields.attribute_columns > 0 ? std::optional(10) : std::nullopt;
  }
};

GROMLET_COMPONENT(Attributes, "attributes", "The nodes' numeric attributes, as they are.");

}  // namespace
}  // namespace gromlet
