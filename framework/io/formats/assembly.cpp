#include "assembly.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <gromlet/graph_details.hpp>
#include <gromlet/memory.hpp>
#include <gromlet/text.hpp>

#include "missing.hpp"
#include "numeric_field.hpp"
#include "part_assembly.hpp"

namespace gromlet::formats {
namespace {

class Assembler {
 public:
  Assembler(const Records& records, const Choice& choice, const Roles& roles)
      : records_(records),
        choice_(choice),
        parts_(records, choice, roles),
        drops_weights_(roles.weight == "none") {
    const std::string& decimal = roles.decimal;
    for (const Field* field : choice.attributes) {
      attributes_.emplace_back(*field, records.nodes, "attributes", decimal);
    }
    if (choice.mass != nullptr) {
      mass_.emplace(*choice.mass, records.nodes, "mass", decimal);
    }
    if (choice.weight != nullptr) {
      weight_.emplace(*choice.weight, records.edges, "weight", decimal);
    }
  }

  Graph graph(Index index, Records::Shape shape) {
    Graph graph;
    graph.id = unique_id(index);
    if (shape.nodes == 0) {
      if (!shape.is_skipped && empty_graphs_++ == 0) {
        first_empty_ = records_.graphs.where(index).prefix("graph " + in_quotes(graph.id));
      }
      return graph;
    }
    graph.graph_class = value(choice_.graph_class, index);
    graph.split = split_named(value(choice_.split, index));
    graph.first_node_id = shape.first_node_id;
    graph.node_ids = choice_.node_name != nullptr ? column(*choice_.node_name, shape)
                                                  : std::move(shape.node_ids);
    for (const Field* field : choice_.labels) {
      graph.labels.push_back(column(*field, shape));
      unlabeled_ += std::ranges::count(graph.labels.back(), "");
    }
    add_node_numbers(graph, shape);
    add_weights(graph, shape);
    parts_.add(graph, index, std::move(shape));
    if (const std::string_view group = value(choice_.group, index); !group.empty()) {
      graph.edit_details().group = group;
    }
    return graph;
  }

  void report(GraphSink& sink, const std::string& path) const {
    parts_.report(sink, path);
    if (empty_graphs_ > 0) {
      sink.warn(
          fmt::format("{} has no nodes, and is left out{}", first_empty_,
                      empty_graphs_ > 1 ? fmt::format(", like {} more", empty_graphs_ - 1) : ""));
    }
    for (const auto& [count, what] :
         {std::pair(unweighted_, "edges without a weight, which get 1"),
          std::pair(unlabeled_, "missing node labels, which count as one more label"),
          std::pair(renamed_, "repeated graph ids, which get a number, as in 'id#2'")}) {
      if (count > 0) {
        sink.warn(fmt::format("{}: {}: {}", path, what, count));
      }
    }
  }

 private:
  static std::string_view value(const Field* field, Index row) {
    return field == nullptr ? std::string_view() : field->at(row);
  }

  static std::vector<std::string> column(const Field& field, const Records::Shape& shape) {
    std::vector<std::string> values(shape.nodes);
    for (Index node = 0; node < shape.nodes; ++node) {
      values[node] = field.at(shape.first_node + node);
    }
    return values;
  }

  std::string unique_id(Index index) {
    const std::string_view own = value(choice_.id, index);
    const std::string base =
        own.empty() ? std::to_string(records_.graphs_before + index + 1) : std::string(own);
    std::string id = base;
    while (!uses_.emplace(id, 1).second) {
      id = fmt::format("{}#{}", base, ++uses_[base]);
    }
    renamed_ += id != base ? 1 : 0;
    return id;
  }

  void add_node_numbers(Graph& graph, const Records::Shape& shape) {
    if (!mass_ && attributes_.empty()) {
      return;
    }
    std::vector<double> row;
    for (Index node = 0; node < shape.nodes; ++node) {
      const auto owner = [&] {
        return fmt::format("graph {}, node {}", in_quotes(graph.id),
                           in_quotes(graph.node_id(node)));
      };
      row.clear();
      for (NumericField& field : attributes_) {
        field.append(shape.first_node + node, row, owner);
      }
      if (!row.empty()) {
        graph.attributes.append_row(row);
      }
      if (mass_) {
        graph.mass.push_back(mass_->single(shape.first_node + node, owner));
      }
    }
  }

  void add_weights(const Graph& graph, Records::Shape& shape) {
    if (drops_weights_) {
      std::ranges::for_each(shape.edges, [](Edge& edge) { edge.weight = 1; });
    }
    if (!weight_) {
      return;
    }
    for (Index at = 0; at < std::ssize(shape.edges); ++at) {
      Edge& edge = shape.edges[at];
      if (!weight_->has(shape.first_edge + at)) {
        ++unweighted_;
        continue;
      }
      edge.weight = weight_->single(shape.first_edge + at, [&] { return edge_name(graph, edge); });
    }
  }

  const Records& records_;
  const Choice& choice_;
  PartAssembler parts_;
  std::vector<NumericField> attributes_;
  std::optional<NumericField> mass_;
  std::optional<NumericField> weight_;
  std::unordered_map<std::string, int> uses_;
  Index unweighted_ = 0;
  Index unlabeled_ = 0;
  Index renamed_ = 0;
  Index empty_graphs_ = 0;
  std::string first_empty_;
  bool drops_weights_;
};

}  // namespace

std::vector<Graph> assemble(Records& records, const Choice& choice, const Roles& roles,
                            const std::string& path, GraphSink& sink) {
  // Some formats declare nodes without listing them, so a small file can ask for a great many.
  const double bytes_per_node = sizeof(int) + sizeof(std::string) * choice.labels.size();
  require_memory(bytes_per_node * records.nodes.size(),
                 fmt::format("{}: its {} nodes", path, records.nodes.size()), "split the data");
  Assembler assembler(records, choice, roles);
  std::vector<Graph> graphs;
  graphs.reserve(records.shapes.size());
  for (Records::Shape& shape : records.shapes) {
    graphs.push_back(assembler.graph(std::ssize(graphs), std::move(shape)));
  }
  assembler.report(sink, path);
  drop_missing_classes(graphs, path, sink);
  return graphs;
}

}  // namespace gromlet::formats
