#include "host/data/inspection.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <gromlet/graph_details.hpp>
#include <gromlet/text.hpp>
#include <limits>
#include <map>
#include <unordered_set>
#include <utility>

namespace gromlet::host {
namespace {

bool is_connected(const Adjacency& adjacency) {
  std::vector<char> is_reached(adjacency.nodes(), 0);
  std::vector<int> reached;
  reached.reserve(adjacency.nodes());
  reached.push_back(0);
  is_reached[0] = 1;
  for (std::size_t next = 0; next < reached.size(); ++next) {
    for (const int neighbor : adjacency.neighbors(reached[next])) {
      if (is_reached[neighbor] == 0) {
        is_reached[neighbor] = 1;
        reached.push_back(neighbor);
      }
    }
  }
  return reached.size() == is_reached.size();
}

/// What Graph::details add.
struct DetailsTally {
  void add(const GraphDetails& details) {
    for (const GraphResponse& response : details.responses) {
      if (std::ranges::count(responses, response.name) == 0) {
        responses.push_back(response.name);
      }
    }
    if (!details.edge_table) {
      return;
    }
    const EdgeTable& table = *details.edge_table;
    const Index own_loops =
        std::ranges::count_if(table.edges, [](const Edge& edge) { return edge.from == edge.to; });
    loops += own_loops;
    arcs += table.directed ? std::ssize(table.edges) - own_loops : 0;
    attributes = std::max(attributes, table.attributes.columns());
    labels.resize(std::max(labels.size(), table.labels.size()));
    for (std::size_t column = 0; column < table.labels.size(); ++column) {
      labels[column].insert(table.labels[column].begin(), table.labels[column].end());
    }
  }

  Index arcs = 0;
  Index loops = 0;
  Index attributes = 0;
  std::vector<std::unordered_set<std::string>> labels;
  std::vector<std::string> responses;
};

Value sizes_of(const std::vector<std::unordered_set<std::string>>& sets) {
  Value sizes = Value::list();
  for (const auto& set : sets) {
    sizes.append(set.size());
  }
  return sizes;
}

struct Tally {
  void add_structure(const Graph& graph) {
    nodes += graph.nodes();
    edges += graph.adjacency.edge_count();
    smallest = std::min(smallest, graph.nodes());
    largest = std::max(largest, graph.nodes());
    weighted = weighted || graph.adjacency.weighted();
    disconnected += is_connected(graph.adjacency) ? 0 : 1;
    for (Index node = 0; node < graph.nodes(); ++node) {
      isolated += graph.adjacency.degree(node) == 0 ? 1 : 0;
    }
    if (!weighted) {
      weight_sum += graph.adjacency.edge_count();
      return;
    }
    for (const Edge& edge : graph.adjacency.edges()) {
      not_positive += edge.weight <= 0 ? 1 : 0;
      weight_sum += edge.weight;
    }
  }

  void add_fields(const Graph& graph) {
    has_masses = has_masses || !graph.mass.empty();
    ++(graph.graph_class ? classes[*graph.graph_class] : unlabeled);
    labels.resize(graph.labels.size());
    for (std::size_t column = 0; column < labels.size(); ++column) {
      for (const std::string& label : graph.labels[column]) {
        labels[column].insert(label);
      }
    }
    for (Index node = 0; node < graph.attributes.rows(); ++node) {
      const auto row = graph.attributes.row(node);
      if (constants.empty()) {
        constants.assign(row.begin(), row.end());
      }
      for (std::size_t column = 0; column < row.size(); ++column) {
        constants[column] = constants[column] == row[column] ? constants[column] : std::nullopt;
      }
    }
  }

  std::vector<std::string> constant_columns() const {
    std::vector<std::string> names;
    for (std::size_t column = 0; column < labels.size(); ++column) {
      if (labels[column].size() == 1) {
        names.push_back(fmt::format("label {}", column + 1));
      }
    }
    for (std::size_t column = 0; column < constants.size(); ++column) {
      if (constants[column]) {
        names.push_back(fmt::format("attribute {}", column + 1));
      }
    }
    return names;
  }

  std::vector<std::string> oddities() const {
    std::vector<std::string> found;
    for (const auto& [count, what] :
         {std::pair(isolated, "isolated nodes"), std::pair(disconnected, "disconnected graphs"),
          std::pair(not_positive, "edges of weight 0 or less"),
          std::pair(classes.empty() ? 0 : unlabeled, "graphs without a class")}) {
      if (count > 0) {
        found.push_back(fmt::format("{}: {}", what, count));
      }
    }
    if (const auto constant = constant_columns(); !constant.empty()) {
      found.push_back("the same on every node: " + join(constant));
    }
    return found;
  }

  Index nodes = 0;
  Index edges = 0;
  Index isolated = 0;
  Index disconnected = 0;
  Index not_positive = 0;
  Index unlabeled = 0;
  Index smallest = std::numeric_limits<Index>::max();
  Index largest = 0;
  double weight_sum = 0;
  bool weighted = false;
  bool has_masses = false;
  std::map<std::string, Index> classes;
  std::vector<std::unordered_set<std::string>> labels;
  std::vector<std::optional<double>> constants;  // Each attribute's value, while it has only one.
};

}  // namespace

Value inspect(const Dataset& data) {
  Tally tally;
  DetailsTally details;
  data.for_each([&](const Graph& graph) {
    tally.add_structure(graph);
    tally.add_fields(graph);
    if (graph.details) {
      details.add(*graph.details);
    }
  });
  Value classes = Value::map();
  for (const auto& [name, count] : tally.classes) {
    classes.members().push_back({name, count});
  }
  std::ranges::sort(classes.members(), natural_less, &Value::Member::key);
  return Value::map({{"graphs", data.size()},
                     {"nodes", tally.nodes},
                     {"edges", tally.edges},
                     {"classes", classes},
                     {"unlabeled_graphs", tally.unlabeled},
                     {"smallest_graph", tally.smallest},
                     {"largest_graph", tally.largest},
                     {"distinct_labels", sizes_of(tally.labels)},
                     {"attributes", data.fields().attribute_columns},
                     {"distinct_edge_labels", sizes_of(details.labels)},
                     {"edge_attributes", details.attributes},
                     {"directed", data.outline().parts.arcs},
                     {"arcs", details.arcs},
                     {"loops", details.loops},
                     {"own_structure", data.outline().parts.structure},
                     {"responses", details.responses},
                     {"weighted", tally.weighted},
                     {"weight_sum", tally.weight_sum},
                     {"masses", tally.has_masses},
                     {"isolated_nodes", tally.isolated},
                     {"disconnected_graphs", tally.disconnected},
                     {"constant_columns", tally.constant_columns()},
                     {"checksum", data.checksum()},
                     {"fields", data.choices()},
                     {"oddities", tally.oddities()}});
}

}  // namespace gromlet::host
