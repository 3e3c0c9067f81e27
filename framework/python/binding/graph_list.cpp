#include "graph_list.hpp"

#include <fmt/core.h>

namespace gromlet::python {

Matrix edge_rows(const Adjacency& adjacency) {
  Matrix rows(0, 3);
  for (const auto& [from, to, weight] : adjacency.edges()) {
    rows.append_row({{static_cast<double>(from), static_cast<double>(to), weight}});
  }
  return rows;
}

std::vector<Edge> edges_in(const Matrix& rows, Index nodes) {
  const auto node = [nodes](double number) {
    if (number >= 0 && number < nodes) {
      return static_cast<int>(number);
    }
    throw InputError(fmt::format("an edge names node {} of a graph of {} nodes", number, nodes));
  };
  if (rows.columns() != 3) {
    throw InputError("an edge must be two nodes and a weight");
  }
  std::vector<Edge> edges(rows.rows());
  for (Index i = 0; i < rows.rows(); ++i) {
    edges[i] = {node(rows(i, 0)), node(rows(i, 1)), rows(i, 2)};
  }
  return edges;
}

const ComponentEntry& GraphList::entry() {
  static const ComponentEntry kEntry = {kInterface, kName, "Graphs that Python holds.",
                                        []() -> Component* { return new GraphList(); }, nullptr};
  return kEntry;
}

void GraphList::add(Graph graph, Index nodes, const Matrix& edges, bool directed) {
  graph.adjacency = rule_.apply(nodes, edges_in(edges, nodes), directed);
  graphs_.push_back(std::move(graph));
}

void GraphList::read(GraphSink& sink, Context& /*context*/) const {
  for (const Graph& graph : graphs_) {
    sink.add(graph);
  }
  rule_.report(sink, "graphs");
}

host::DataPlan GraphList::plan() const {
  host::DataPlan plan;
  plan.source = {std::shared_ptr<const Component>(std::shared_ptr<const Component>(), this), kName,
                 kInterface, Value::map({{"use", kName}})};
  plan.earlier_reading = reading_;
  return plan;
}

}  // namespace gromlet::python
