#include "part_choice.hpp"

#include <gromlet/formats/contents.hpp>

#include "numeric_field.hpp"

namespace gromlet::formats {
namespace {

/// Whether every value is a number, or a list as long as the others. `allows_gaps` is for
/// responses.
bool reads_as_numbers(const Field& field, const FieldTable& table, const std::string& decimal,
                      bool allows_gaps) {
  NumericField numbers(field, table, "", decimal);
  std::vector<double> row;
  try {
    for (Index index = 0; index < table.size(); ++index) {
      row.clear();
      if (!allows_gaps || !is_no_number(field.at(index))) {
        numbers.append(index, row, [] { return std::string(); });
      }
      if ((allows_gaps && row.size() > 1) || std::ranges::any_of(row, [](double value) {
            return std::abs(value) > Graph::kLargestValue;
          })) {
        return false;
      }
    }
  } catch (const InputError&) {
    return false;
  }
  return true;
}

std::vector<const Field*> obvious_edge_labels(Picker& picker) {
  std::vector<const Field*> labels = picker.take_all([](const Field& field) {
    return field.hint == Hint::kLabel ||
           is_numbered(field, {"label", "labels", "edgelabel", "edgelabels"});
  });
  // Gephi's column Type says whether an edge is directed.
  const auto is_no_direction = [](const Field& field) {
    return !lowercase(field.values.front()).ends_with("directed");
  };
  if (labels.empty()) {
    labels = {picker.take_first(
        {"edgetype", "bondtype", "bond", "relation", "interaction", "type", "kind"},
        is_no_direction)};
    std::erase(labels, nullptr);
  }
  return labels;
}

bool looks_like_response(const Field& field) {
  const auto is_spelled_real = [](const std::string& value) {
    return looks_numeric(value) && !parse_integer(value) && !is_no_number(value);
  };
  return std::ranges::any_of(field.values, is_spelled_real) ||
         (is_all_numeric(field) && is_numbered(field, {"y", "target", "response"}));
}

}  // namespace

bool holds_measurements(const Field& field) {
  std::unordered_map<std::string_view, Index> counts;
  Index known = 0;
  bool has_fraction = false;
  for (const std::string& value : field.values) {
    if (is_no_number(value)) {
      continue;
    }
    const std::optional<double> number = parse_real(value);
    if (!number) {
      return false;
    }
    has_fraction = has_fraction || *number != std::floor(*number);
    ++counts[value];
    ++known;
  }
  const bool has_lone_value =
      std::ranges::any_of(counts, [](const auto& each) { return each.second == 1; });
  return has_fraction && has_lone_value && (counts.size() > 2 || std::ssize(counts) == known);
}

void choose_obvious_parts(const Records& records, const Roles& roles, const Pickers& pickers,
                          Choice& choice) {
  if (PartKeys::is_auto(roles.parts.edge_labels)) {
    choice.edge_labels = obvious_edge_labels(pickers.edges);
  }
  if (PartKeys::is_auto(roles.parts.edge_attributes)) {
    choice.edge_attributes = pickers.edges.take_all([&](const Field& field) {
      const bool has_usual_name =
          is_numbered(field, {"attribute", "attributes", "attr", "edgeattribute", "edgeattributes",
                              "edgeattr", "feature", "features", "feat", "edgefeat"});
      return (field.hint == Hint::kAttribute || has_usual_name) &&
             reads_as_numbers(field, records.edges, roles.decimal, false);
    });
  }
  if (PartKeys::is_auto(roles.parts.response)) {
    choice.responses = pickers.graphs.take_all([&](const Field& field) {
      return looks_like_response(field) &&
             reads_as_numbers(field, records.graphs, roles.decimal, true);
    });
  }
  choice.structure_row = pickers.nodes.take_first({name_key(Contents::kStructureField)});
  choice.coordinates = pickers.nodes.take_first({name_key(Contents::kCoordinatesField)});
}

}  // namespace gromlet::formats
