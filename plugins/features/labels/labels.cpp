#include <fmt/core.h>

#include <algorithm>
#include <gromlet/data_outline.hpp>
#include <gromlet/interfaces/feature_step.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/text.hpp>
#include <gromlet/toolkit/vocabulary.hpp>
#include <unordered_set>

namespace gromlet {
namespace {

void require_labels(Index columns) {
  if (columns == 0) {
    throw InputError(
        "the feature step 'labels' needs node labels, and this data has none; "
        "try 'attributes' or 'degree'");
  }
}

class Labels final : public FeatureStep {
 public:
  void declare(Schema& schema) override {
    schema
        .parameter("columns", columns_, "Only these label columns, numbered from 1; none for all.")
        .at_least(1);
  }

  void check_data(const DataOutline& data) const override {
    require_labels(data.fields.label_columns);
    if (!columns_.empty() && std::ranges::max(columns_) > data.fields.label_columns) {
      throw InputError(fmt::format("'columns' of 'labels' names column {}, but the data has {}",
                                   std::ranges::max(columns_), data.fields.label_columns));
    }
  }

  Archive fit(const GraphStream& graphs, Context& /*context*/) const override {
    std::vector<std::unordered_set<std::string>> seen;
    graphs.for_each([&](const Graph& graph) {
      seen.resize(graph.labels.size());
      for (std::size_t column = 0; column < seen.size(); ++column) {
        seen[column].insert(graph.labels[column].begin(), graph.labels[column].end());
      }
    });
    require_labels(std::ssize(seen));
    Archive fitted;
    for (std::size_t column = 0; column < seen.size(); ++column) {
      fitted.put_value(std::to_string(column),
                       Vocabulary({seen[column].begin(), seen[column].end()}).words());
    }
    return fitted;
  }

  Transform transform(const Archive& fitted) const override {
    std::vector<Vocabulary> columns;
    while (fitted.has(std::to_string(columns.size()))) {
      columns.emplace_back(fitted.texts(std::to_string(columns.size())));
    }
    return [columns = std::move(columns), kept = columns_](Graph& graph) {
      if (graph.labels.size() != columns.size()) {
        throw InputError(
            fmt::format("graph {} has {} label columns, but the model was fitted on {}",
                        in_quotes(graph.id), graph.labels.size(), columns.size()));
      }
      for (std::size_t column = 0; column < columns.size(); ++column) {
        if (kept.empty() || std::ranges::count(kept, static_cast<int>(column) + 1) > 0) {
          columns[column].append_columns(graph.labels[column], graph.features);
        }
      }
    };
  }

  std::optional<int> default_position(const NodeFields& fields) const override {
    return fields.label_columns > 0 ? std::optional(30) : std::nullopt;
  }

 private:
  std::vector<int> columns_;
};

GROMLET_COMPONENT(Labels, "labels", "The nodes' discrete labels, as one-hot columns.");

}  // namespace
}  // namespace gromlet
