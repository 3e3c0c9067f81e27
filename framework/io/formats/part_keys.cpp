#include <gromlet/formats/part_keys.hpp>

namespace gromlet::formats {

void PartKeys::declare(Schema& schema) {
  const auto add = [&](const char* name, auto& member, const char* help) {
    if (schema.find(name) == nullptr) {
      schema.parameter(name, member, help).overridable();
    }
  };
  add("edge_labels", edge_labels, "The edge fields that are discrete labels; auto or none.");
  add("edge_attributes", edge_attributes, "The edge fields that are numbers; auto or none.");
  add("directed", directed, "Keep the edges' directions.");
  add("loops", loops, "Keep the edges from a node to itself.");
  add("response", response, "The graph fields that are real numbers to predict; auto or none.");
}

GraphParts PartKeys::asked() const {
  const auto is_asked = [](const Names& names) {
    return names != Names{"auto"} && !is_none(names);
  };
  return {.edge_labels = is_asked(edge_labels),
          .edge_attributes = is_asked(edge_attributes),
          .arcs = directed,
          .loops = loops,
          .responses = is_asked(response)};
}

PartKeys PartKeys::settled_with(GraphSink& sink) const {
  const GraphParts wanted = sink.wanted_parts() | asked();
  const auto fields = [](const Names& names, bool is_wanted) {
    if (!is_wanted || is_none(names)) {
      return Names{"none"};
    }
    return is_auto(names) ? Names{"auto"} : names;
  };
  const auto flag = [&](const char* key, bool is_given) {
    const bool is_set = is_given || sink.remembered(key) != nullptr;
    if (is_set) {
      sink.settle(key, true);
    }
    return is_set;
  };
  // New graphs need not have what is to be predicted of them.
  sink.settle("response", Value::list());
  return {fields(edge_labels, wanted.edge_labels), fields(edge_attributes, wanted.edge_attributes),
          fields(response, wanted.responses), flag("directed", directed), flag("loops", loops)};
}

}  // namespace gromlet::formats
