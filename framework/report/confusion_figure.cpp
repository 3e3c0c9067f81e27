#include <algorithm>

#include "report/result_figures.hpp"

namespace gromlet::report {

Figure confusion_figure(const Value& metrics) {
  const Value* confusion = metrics.find("confusion");
  const Value* classes = metrics.find("classes");
  if (confusion == nullptr || classes == nullptr || classes->items().empty()) {
    return {};
  }
  const Index count = std::ssize(classes->items());
  HeatMap map{.values = Matrix(count, count),
              .row_title = "true class",
              .column_title = "predicted class",
              .print_values = true};
  for (Index i = 0; i < count; ++i) {
    map.rows.names.push_back(classes->items()[i].text());
    for (Index j = 0; j < count; ++j) {
      map.values(i, j) = confusion->items().at(i).items().at(j).real();
    }
  }
  map.columns = map.rows;
  map.range = {0, std::ranges::max(map.values.values())};
  return {"confusion", "Confusion matrix", "Right predictions are on the diagonal.", {{map}}};
}

}  // namespace gromlet::report
