#include "choice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <gromlet/formats/numbers.hpp>
#include <gromlet/table.hpp>
#include <gromlet/text.hpp>
#include <unordered_set>

#include "missing.hpp"
#include "part_choice.hpp"
#include "picker.hpp"

namespace gromlet::formats {
namespace {

/// More different values than this, mostly unshared, are measurements or names and not classes.
constexpr Index kFewClasses = 20;
/// In a smaller graph, labels may well all differ by chance.
constexpr Index kFewNodes = 8;

const Field* obvious_id(const Records& records, Picker& picker) {
  const Index count = records.graphs.size();
  const auto is_distinct = [&](const Field& field) { return count_distinct(field) == count; };
  const auto is_mostly_distinct = [&](const Field& field) {
    return 2 * count_distinct(field) > count;
  };
  // With a file for each graph, the format's own id is mostly a placeholder such as "G".
  const auto& fields = records.graphs.fields();
  const auto file = std::ranges::find(fields, kFileField, &Field::name);
  const bool has_files = file != fields.end() && is_distinct(*file);
  if (has_files && count > 1) {
    return picker.take(&*file);
  }
  const Keys keys = {"id", "graphid", "name", "title"};
  const Field* id = picker.take_first(keys, is_distinct);
  id = id != nullptr ? id : picker.take_first(keys, is_mostly_distinct);
  const auto hinted = picker.free([&](const Field& field) {
    return field.hint == Hint::kName && is_mostly_distinct(field) &&
           std::ranges::none_of(field.values, is_fraction);
  });
  id = id != nullptr || hinted.empty() ? id : picker.take(hinted.front());
  return id == nullptr && has_files ? picker.take(&*file) : id;
}

const Field* obvious_class(Index graphs, Picker& picker) {
  const auto is_discrete = [&](const Field& field) {
    return count_distinct(field) <= std::max(kFewClasses, graphs / 2) && !holds_measurements(field);
  };
  const Field* found = picker.take_first({"class", "graphclass", "graphlabel"});
  if (found == nullptr) {
    found = picker.take_first({"label", "y", "target", "category"}, is_discrete);
  }
  if (found == nullptr) {
    found = picker.take_only(
        [&](const Field& field) { return field.hint == Hint::kClass && is_discrete(field); });
  }
  if (found == nullptr) {
    found = picker.take_only([&](const Field& field) {
      return name_key(field.name).find("class") != std::string::npos && is_discrete(field);
    });
  }
  if (found == nullptr && picker.free([](const Field&) { return true; }).size() <= 2) {
    found = picker.take_only([&](const Field& field) {
      const Index distinct = count_distinct(field);
      return std::ssize(field.values) == graphs && distinct > 1 &&
             distinct <= std::min(kFewClasses, graphs / 2) && !holds_measurements(field);
    });
  }
  return found;
}

void choose_graph_fields(const Records& records, const Roles& roles, Picker& picker,
                         Choice& choice) {
  choice.graph_class = picker.requested(roles.graph_class, "class");
  choice.id = picker.requested(roles.id, "id");
  choice.group = picker.requested(roles.group, "group");
  choice.responses = picker.requested(roles.parts.response, "response");
  choice.split = picker.take_first({"split"}, [](const Field& field) {
    return std::ranges::none_of(field.values, &std::string::empty, split_named);
  });
  if (roles.id == "auto") {
    choice.id = obvious_id(records, picker);
  }
  if (roles.graph_class == "auto" && roles.class_file.empty()) {
    choice.graph_class = obvious_class(records.graphs.size(), picker);
  }
}

/// Whether every node has a value, and none shares it with another node of its graph.
bool tells_nodes_apart(const Field& field, const Records& records) {
  return std::ssize(field.values) == records.nodes.size() &&
         std::ranges::all_of(records.shapes, [&](const Records::Shape& shape) {
           const auto first = field.values.begin() + shape.first_node;
           return std::ssize(std::unordered_set<std::string_view>(first, first + shape.nodes)) ==
                  shape.nodes;
         });
}

/// Whether `expected` gives each node's id, from its position in the graph and its row.
bool ids_match(const Records& records, const std::function<std::string(Index, Index)>& expected) {
  return std::ranges::all_of(records.shapes, [&](const Records::Shape& shape) {
    Index node = 0;
    while (node < std::ssize(shape.node_ids) &&
           shape.node_ids[node] == expected(node, shape.first_node + node)) {
      ++node;
    }
    return node == shape.nodes;
  });
}

/// Whether the same values come back in other graphs, and there on nodes with other ids.
bool wanders_among_nodes(const Field& field, const Records& records) {
  if (2 * count_distinct(field) > records.nodes.size() || is_all_numeric(field)) {
    return false;
  }
  std::unordered_map<std::string_view, std::string_view> id_by_value;
  for (const Records::Shape& shape : records.shapes) {
    for (Index node = 0; node < std::ssize(shape.node_ids); ++node) {
      const std::string_view id = shape.node_ids[node];
      if (id_by_value.emplace(field.at(shape.first_node + node), id).first->second != id) {
        return true;
      }
    }
  }
  return false;
}

/// Then a field that tells the nodes apart makes better ids.
bool has_mere_handles(const Records& records) {
  return records.ids_are_handles ||
         ids_match(records, [](Index node, Index) { return "n" + std::to_string(node); });
}

/// Gephi and networkx keep a node's name under "label", where others keep its kind.
bool holds_names(const Field& field, const Records& records) {
  if (name_key(field.name) != "label") {
    return false;
  }
  if (tells_nodes_apart(field, records)) {
    return has_mere_handles(records) || !wanders_among_nodes(field, records);
  }
  return field.hint == Hint::kName && 2 * count_distinct(field) > std::ssize(field.values);
}

std::vector<const Field*> obvious_labels(const Records& records, Picker& picker) {
  std::vector<const Field*> labels = picker.take_all([&](const Field& field) {
    return field.hint == Hint::kLabel ||
           (is_numbered(field, {"label", "labels", "nodelabel"}) && !holds_names(field, records));
  });
  if (records.orders_labels) {
    std::ranges::sort(labels);  // They point into one list.
  }
  if (!labels.empty()) {
    return labels;
  }
  const Field* label = picker.take_first({"type", "nodetype", "element", "symbol", "atom",
                                          "atomtype", "atomicnum", "kind", "category", "tag"});
  if (label == nullptr &&
      std::ranges::max_element(records.shapes, {}, &Records::Shape::nodes)->nodes < kFewNodes) {
    label = picker.take_first({"label"}, [&](const Field& field) {
      return field.hint != Hint::kName &&
             !ids_match(records, [&](Index, Index row) { return field.values[row]; });
    });
  }
  return label == nullptr ? labels : std::vector{label};
}

void choose_node_fields(const Records& records, const Roles& roles, Picker& picker,
                        Choice& choice) {
  choice.labels = picker.requested(roles.labels, "labels");
  choice.attributes = picker.requested(roles.attributes, "attributes");
  choice.mass = picker.requested(roles.mass, "mass");
  if (roles.mass == "auto") {
    choice.mass = picker.take_first({"mass"});
  }
  if (roles.labels == std::vector<std::string>{"auto"}) {
    choice.labels = obvious_labels(records, picker);
  }
  if (roles.attributes == std::vector<std::string>{"auto"}) {
    choice.attributes = picker.take_all([](const Field& field) {
      // A lone x is a place in a drawing; PyTorch Geometric's x is a list.
      return field.hint == Hint::kAttribute ||
             (field.name == "x" && field.values.front().starts_with('[')) ||
             is_numbered(field,
                         {"attribute", "attributes", "attr", "nodeattribute", "nodeattributes",
                          "nodeattr", "feature", "features", "feat", "nodefeat"});
    });
  }
  if (has_mere_handles(records)) {
    choice.node_name = picker.take_first(
        {"name", "label"}, [&](const Field& field) { return tells_nodes_apart(field, records); });
  }
}

const Field* obvious_weight(const Records& records, Picker& picker) {
  const Field* found = picker.take_first({"weight", "weights", "edgeweight"});
  if (found == nullptr) {
    found = picker.take_first(
        {"value", "correlation", "corr", "r", "rho", "coherence", "similarity", "strength"},
        is_all_numeric);
  }
  if (found == nullptr && records.edges.fields().size() == 1) {
    // The third and last column of a table without a header.
    found = picker.take_first(
        {"3"}, [](const Field& field) { return std::ranges::any_of(field.values, looks_numeric); });
  }
  return found;
}

/// Such a field may well be the weight, under a name that auto does not know.
void warn_of_unused_numbers(const Picker& edges, const Choice& choice, const std::string& path,
                            GraphSink& sink) {
  std::vector<const Field*> of_graphs = choice.responses;
  of_graphs.insert(of_graphs.end(), {choice.graph_class, choice.id});
  const std::vector<std::string> used = names_of(of_graphs);
  const auto unused = edges.free([&](const Field& field) {
    const bool has_other_role =
        field.hint != Hint::kNone || std::ranges::count(used, field.name) > 0 ||
        field.name.starts_with("graphics.") ||
        is_numbered(field,
                    {"id", "eid", "edgeid", "key", "networkxkey", "index", "label", "edgelabel"});
    return !has_other_role && is_all_numeric(field);
  });
  if (!unused.empty()) {
    sink.warn(
        fmt::format("{}: the edges' numbers in {} go unused; name the weight with 'weight', "
                    "or set that to {} to confirm",
                    path, in_quotes(join(names_of(unused))),
                    choice.weight != nullptr ? in_quotes(choice.weight->name) : "none"));
  }
}

/// One wrong cell keeps a column of measurements from being a response.
void warn_of_spoiled_responses(const Picker& graphs, const Records& records, GraphSink& sink) {
  const auto spoiled = graphs.free([](const Field& field) {
    return field.hint == Hint::kNone &&
           2 * std::ranges::count_if(field.values, is_fraction) > std::ssize(field.values);
  });
  for (const Field* field : spoiled) {
    const auto wrong = std::ranges::find_if(field->values, [](const std::string& value) {
      return !is_no_number(value) &&
             !(looks_numeric(value) && std::isfinite(parse_real(value).value_or(0)));
    });
    if (wrong != field->values.end()) {
      sink.warn(
          records.graphs.where(field->rows[wrong - field->values.begin()])
              .prefix(fmt::format(
                  "{} is no number, so the field {} is no response; mend it, or leave it empty",
                  in_quotes(*wrong), in_quotes(field->name))));
    }
  }
}

/// A label that no graph repeats is left out as a name, but names seldom recur in other graphs.
void warn_of_unused_label(const Picker& nodes, const Records& records, const std::string& path,
                          GraphSink& sink) {
  const auto unused = nodes.free([&](const Field& field) {
    return name_key(field.name) == "label" && 2 * count_distinct(field) <= records.nodes.size() &&
           !ids_match(records, [&](Index, Index row) { return std::string(field.at(row)); });
  });
  if (!unused.empty()) {
    sink.warn(path +
              ": the field 'label' is taken for the nodes' names, and goes unused; to "
              "compare nodes by it, set 'labels: label'");
  }
}

void record_role(GraphSink& sink, const char* role, std::span<const Field* const> fields) {
  if (const std::vector<std::string> names = names_of(fields); !names.empty()) {
    sink.record(role, join(names));
  }
}

}  // namespace

std::vector<std::string> names_of(std::span<const Field* const> fields) {
  std::vector<std::string> names;
  for (const Field* field : fields) {
    if (field != nullptr) {
      names.push_back(field->name);
    }
  }
  return names;
}

std::string split_named(std::string_view value) {
  const std::string word = lowercase(value);
  if (word == "val" || word == "validation") {
    return "valid";
  }
  return word == "train" || word == "valid" || word == "test" ? word : "";
}

Choice choose_fields(const Records& records, const Roles& roles, const std::string& path,
                     GraphSink& sink) {
  Choice choice;
  Picker graphs(records.graphs, "graph", path);
  Picker nodes(records.nodes, "node", path);
  Picker edges(records.edges, "edge", path);
  choose_graph_fields(records, roles, graphs, choice);
  choose_node_fields(records, roles, nodes, choice);
  choice.edge_labels = edges.requested(roles.parts.edge_labels, "edge_labels");
  choice.edge_attributes = edges.requested(roles.parts.edge_attributes, "edge_attributes");
  choice.weight = roles.weight == "auto" ? obvious_weight(records, edges)
                                         : edges.requested(roles.weight, "weight");
  choose_obvious_parts(records, roles, {graphs, nodes, edges}, choice);
  if (PartKeys::is_auto(roles.parts.response)) {
    warn_of_spoiled_responses(graphs, records, sink);
  }
  if (roles.weight == "auto") {
    warn_of_unused_numbers(edges, choice, path, sink);
  }
  if (roles.labels == std::vector<std::string>{"auto"} && choice.labels.empty()) {
    warn_of_unused_label(nodes, records, path, sink);
  }

  for (const auto& [role, field] :
       {std::pair("id", choice.id), std::pair("class", choice.graph_class),
        std::pair("group", choice.group), std::pair("split", choice.split),
        std::pair("node id", choice.node_name), std::pair("weight", choice.weight),
        std::pair("mass", choice.mass)}) {
    record_role(sink, role, {&field, 1});
  }
  record_role(sink, "labels", choice.labels);
  record_role(sink, "attributes", choice.attributes);
  record_role(sink, "edge labels", choice.edge_labels);
  record_role(sink, "edge attributes", choice.edge_attributes);
  record_role(sink, "response", choice.responses);
  record_role(sink, "structure", std::array{choice.structure_row, choice.coordinates});
  for (const Picker* picker : {&graphs, &nodes, &edges}) {
    picker->report_ignored(sink);
  }
  return choice;
}

}  // namespace gromlet::formats
