#include "remembered_roles.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <gromlet/table.hpp>
#include <gromlet/text.hpp>

namespace gromlet::formats {
namespace {

using Names = std::vector<std::string>;

struct Recall {
  /// `must_match` is false for the roles that new data often lacks, and that change no result.
  Names operator()(const char* role, const Names& given, const FieldTable& table,
                   bool must_match = true) const {
    const Value* remembered = sink.remembered(role);
    if (given != Names{"auto"} || remembered == nullptr) {
      return given;
    }
    if (remembered->is_text()) {
      return {remembered->text()};
    }
    Names names;
    for (const Value& name : remembered->items()) {
      names.push_back(name.text());
    }
    const auto absent = std::ranges::find_if(names, [&](const std::string& name) {
      return std::ranges::none_of(table.fields(), [&](const Field& field) {
        return name_key(field.name) == name_key(name);
      });
    });
    if (absent != names.end() && must_match) {
      sink.warn(fmt::format(
          "{}: the model was fitted with the field {} as '{}', but this data has no such field, so "
          "auto chooses; set '{}' if that is wrong",
          path, in_quotes(*absent), role, role));
    }
    return names.empty() || absent != names.end() ? given : names;
  }

  const std::string& path;
  GraphSink& sink;
};

}  // namespace

Roles recall_roles(Roles roles, const Records& records, const std::string& path, GraphSink& sink) {
  const Recall recall{path, sink};
  if (roles.class_file.empty()) {
    roles.graph_class = recall("class", {roles.graph_class}, records.graphs, false).front();
  }
  roles.id = recall("id", {roles.id}, records.graphs, false).front();
  roles.labels = recall("labels", roles.labels, records.nodes);
  roles.attributes = recall("attributes", roles.attributes, records.nodes);
  roles.mass = recall("mass", {roles.mass}, records.nodes).front();
  roles.weight = recall("weight", {roles.weight}, records.edges).front();
  roles.parts.edge_labels = recall("edge_labels", roles.parts.edge_labels, records.edges);
  return roles;
}

void leave_out_new_roles(Choice& choice, const std::string& path, GraphSink& sink) {
  const auto is_new = [&](const char* role, std::span<const Field* const> fields) {
    const Value* remembered = sink.remembered(role);
    const Names names = names_of(fields);
    if (remembered == nullptr || !remembered->is_list() || !remembered->items().empty() ||
        names.empty()) {
      return false;
    }
    sink.warn(fmt::format("{}: the model was fitted without '{}', so {} is left out", path, role,
                          in_quotes(join(names))));
    return true;
  };
  if (is_new("labels", choice.labels)) {
    choice.labels.clear();
  }
  if (is_new("attributes", choice.attributes)) {
    choice.attributes.clear();
  }
  if (is_new("mass", {&choice.mass, 1})) {
    choice.mass = nullptr;
  }
  if (is_new("weight", {&choice.weight, 1})) {
    choice.weight = nullptr;
  }
}

void settle_roles(const Roles& roles, const Choice& choice, GraphSink& sink) {
  const auto settle = [&](const char* role, const Names& given,
                          std::span<const Field* const> fields) {
    sink.settle(role, given == Names{"none"} ? Value("none") : Value(names_of(fields)));
  };
  settle("class", {roles.graph_class}, {&choice.graph_class, 1});
  // What auto takes for ids depends on how the graphs are spread over files.
  if (roles.id != "auto") {
    settle("id", {roles.id}, {&choice.id, 1});
  }
  settle("labels", roles.labels, choice.labels);
  settle("attributes", roles.attributes, choice.attributes);
  settle("mass", {roles.mass}, {&choice.mass, 1});
  settle("weight", {roles.weight}, {&choice.weight, 1});
  settle("edge_labels", roles.parts.edge_labels, choice.edge_labels);
}

}  // namespace gromlet::formats
