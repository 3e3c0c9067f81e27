#include "graph_list.hpp"

#include <fmt/core.h>

namespace gromlet::python {

Matrix edge_rows(std::span<const Edge> edges) {
  Matrix rows(0, 3);
  for (const auto& [from, to, weight] : edges) {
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

void GraphList::add(Listed listed) {
  asked_ = asked_ | listed.asked;
  graphs_.push_back(std::move(listed));
}

void GraphList::read(GraphSink& sink, Context& /*context*/) const {
  formats::EdgeRule rule(asked_, {"to keep the directions, pass directed=True to Graph(), "
                                  "from_networkx() or read(), or directed='keep' to from_edges()",
                                  "pass loops=True to keep loops"});
  const GraphParts wanted = sink.wanted_parts();
  for (const Listed& listed : graphs_) {
    Graph graph = listed.graph;
    const EdgeTable edges{listed.edges.edges, listed.edges.directed,
                          wanted.edge_labels ? listed.edges.labels : decltype(EdgeTable::labels)(),
                          wanted.edge_attributes ? listed.edges.attributes : Matrix()};
    rule.apply(graph, listed.nodes, edges, listed.asked.loops, listed.had_directions);
    sink.add(std::move(graph));
  }
  rule.report(sink, "graphs");
}

host::DataPlan GraphList::plan(GraphParts used) const {
  host::DataPlan plan;
  plan.source = {std::shared_ptr<const Component>(std::shared_ptr<const Component>(), this), kName,
                 kInterface, Value::map({{"use", kName}}), asked_};
  plan.used_parts = used;
  plan.earlier_reading = reading_;
  return plan;
}

}  // namespace gromlet::python
