#include "missing.hpp"

#include <fmt/core.h>

#include <gromlet/text.hpp>

namespace gromlet::formats {

bool is_missing(std::string_view value) {
  return value.empty() || value == "NA" || value == "N/A" || value == "#N/A" || value == "null" ||
         value == "NULL";
}

bool is_no_number(std::string_view value) {
  return is_missing(value) || lowercase(value) == "nan" || value == "n/a";
}

void drop_missing_classes(std::span<Graph> graphs, const std::string& file, GraphSink& sink) {
  Index spelled_out = 0;
  std::string example;
  for (Graph& graph : graphs) {
    const std::string name = graph.graph_class.value_or("");
    if (is_no_number(name) && name != "n/a") {
      graph.graph_class.reset();
      if (!name.empty() && spelled_out++ == 0) {
        example = name;
      }
    }
  }
  if (spelled_out > 0) {
    sink.warn(fmt::format("{}: classes such as {}, which count as missing: {}", file,
                          in_quotes(example), spelled_out));
  }
}

}  // namespace gromlet::formats
