#include "part_assembly.hpp"

#include <numeric>

namespace gromlet::formats {
namespace {

/// A row for each of the graph's nodes; empty if its first node has none.
Matrix rows_of_nodes(std::optional<NumericField>& field, const Graph& graph,
                     const Records::Shape& shape) {
  Matrix rows;
  if (!field || !field->has(shape.first_node)) {
    return rows;
  }
  field->forget_width();
  std::vector<double> row;
  for (Index node = 0; node < shape.nodes; ++node) {
    row.clear();
    field->append(shape.first_node + node, row, [&] {
      return fmt::format("graph {}, node {}", in_quotes(graph.id), in_quotes(graph.node_id(node)));
    });
    rows.append_row(row);
  }
  return rows;
}

}  // namespace

PartAssembler::PartAssembler(const Records& records, const Choice& choice, const Roles& roles)
    : choice_(choice), keys_(roles.parts), rule_(roles.parts.asked()) {
  for (const Field* field : choice.edge_attributes) {
    edge_attributes_.emplace_back(*field, records.edges, "edge_attributes", roles.decimal);
  }
  for (const Field* field : choice.responses) {
    responses_.emplace_back(*field, records.graphs, "response", roles.decimal);
  }
  if (choice.structure_row != nullptr) {
    structure_row_.emplace(*choice.structure_row, records.nodes, "structure", roles.decimal);
  }
  if (choice.coordinates != nullptr) {
    coordinates_.emplace(*choice.coordinates, records.nodes, "structure", roles.decimal);
  }
}

EdgeTable PartAssembler::listed_edges(const Graph& graph, Records::Shape& shape) {
  EdgeTable listed{std::move(shape.edges)};
  const Index count = std::ssize(listed.edges);
  for (const Field* field : choice_.edge_labels) {
    std::vector<std::string>& column = listed.labels.emplace_back();
    for (Index edge = 0; edge < count; ++edge) {
      column.emplace_back(field->at(shape.first_edge + edge));
    }
    unlabeled_edges_ += std::ranges::count(column, "");
  }
  if (edge_attributes_.empty()) {
    return listed;
  }
  std::vector<double> row;
  for (Index edge = 0; edge < count; ++edge) {
    row.clear();
    for (NumericField& field : edge_attributes_) {
      field.append(shape.first_edge + edge, row,
                   [&] { return edge_name(graph, listed.edges[edge]); });
    }
    listed.attributes.append_row(row);
  }
  return listed;
}

void PartAssembler::add_directions(EdgeTable& listed, const Records::Shape& shape) {
  const std::size_t count = listed.edges.size();
  if (count > 0 && shape.two_way_edges.size() == count) {
    ++undirected_graphs_;
    return;
  }
  std::vector<int> indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  std::ranges::copy_if(shape.two_way_edges, std::back_inserter(indices),
                       [&](int edge) { return listed.edges[edge].from != listed.edges[edge].to; });
  listed = listed.select(indices);
  listed.directed = true;
  for (Edge& way_back : std::span(listed.edges).subspan(count)) {
    std::swap(way_back.from, way_back.to);
  }
}

void PartAssembler::add_responses(Graph& graph, Index index) {
  std::vector<GraphResponse> known;
  for (std::size_t i = 0; i < responses_.size(); ++i) {
    if (const Field& field = *choice_.responses[i]; !is_no_number(field.at(index))) {
      known.push_back({field.name, responses_[i].single(
                                       index, [&] { return "graph " + in_quotes(graph.id); })});
    }
  }
  if (!known.empty()) {
    graph.edit_details().responses = std::move(known);
  }
}

void PartAssembler::add(Graph& graph, Index index, Records::Shape shape) {
  EdgeTable listed = listed_edges(graph, shape);
  if (keys_.directed) {
    add_directions(listed, shape);
  }
  rule_.apply(graph, shape.nodes, listed, keys_.loops, shape.directed);
  add_responses(graph, index);
  if (structure_row_ || coordinates_) {
    GraphDetails& details = graph.edit_details();
    details.structure = rows_of_nodes(structure_row_, graph, shape);
    details.coordinates = rows_of_nodes(coordinates_, graph, shape);
  } else if (!shape.structure.empty() || !shape.coordinates.empty()) {
    GraphDetails& details = graph.edit_details();
    details.structure = std::move(shape.structure);
    details.coordinates = std::move(shape.coordinates);
  }
}

void PartAssembler::report(GraphSink& sink, const std::string& path) const {
  rule_.report(sink, path);
  if (unlabeled_edges_ > 0) {
    sink.warn(fmt::format("{}: missing edge labels, which count as one more label: {}", path,
                          unlabeled_edges_));
  }
  if (undirected_graphs_ > 0) {
    sink.warn(fmt::format("{}: 'directed' is true, but the file gives no directions to {}", path,
                          counted(undirected_graphs_, "graph")));
  }
}

}  // namespace gromlet::formats
