#include <fmt/core.h>

#include <algorithm>
#include <gromlet/figures.hpp>
#include <gromlet/interfaces/distance.hpp>

namespace gromlet {
namespace {

Panel structure_panel(const Atom& atom, std::span<const int> order, const Labels& labels) {
  Labels ordered;
  for (const int node : order) {
    ordered.names.push_back(labels.names[node]);
    ordered.tints.push_back(labels.tints[node]);
  }
  const auto [low, high] = std::ranges::minmax(atom.structure.values());
  return {HeatMap{.values = submatrix(atom.structure, order, order),
                  .rows = ordered,
                  .columns = ordered,
                  .range = std::pair(std::min(low, 0.0), high)},
          "structure"};
}

/// A graph without nodes that has the atom's feature columns.
Graph with_columns_of(const Atom& atom) {
  Graph graph;
  graph.features = {
      Matrix(0, atom.dense_columns), {}, atom.features.columns() - atom.dense_columns};
  return graph;
}

std::vector<Panel> portrait_row(const AtomPortrait& portrait, const AtomDistance& distance,
                                Context& context) {
  const auto& [atom, title, subtitle, graphs, distances, node_texts] = portrait;
  const bool lengths = structure_is_length(distance, with_columns_of(atom));
  const std::vector<int> order = block_order(atom.structure, lengths);
  Labels labels{.tints = tints_along(order)};
  for (Index node = 0; node < atom.nodes(); ++node) {
    labels.names.push_back(fmt::format("node {}", node));
  }
  GraphDrawing drawing{
      .nodes = atom.nodes(), .labels = labels, .mass = atom.mass, .node_texts = node_texts};
  set_edges_from(atom, lengths, drawing);
  std::vector<Panel> row = {{drawing, title, subtitle}, structure_panel(atom, order, labels)};

  const Prepared prepared_atom = distance.prepare_atom(atom);
  for (std::size_t i = 0; i < graphs.size(); ++i) {
    const Prepared prepared = distance.prepare(graphs[i]);
    WarmStart state;
    distance.improve(*prepared, *prepared_atom, state, context);
    Panel& panel = row.emplace_back(panel_of(graphs[i]));
    panel.subtitle = fmt::format("d = {:.3g}{}{}", distances[i], panel.subtitle.empty() ? "" : ", ",
                                 panel.subtitle);
    std::get<GraphDrawing>(panel.plot).labels.tints =
        matched_tints(distance.in_graph_order(*prepared, state.coupling), labels.tints);
  }
  return row;
}

}  // namespace

Matrix structure_of(const AtomDistance& distance, const Graph& graph) {
  // The interface hides the matrix, but coarsening each node to itself shows it.
  const std::vector<double> masses = graph.masses();
  Matrix identity(graph.nodes(), graph.nodes());
  for (Index node = 0; node < graph.nodes(); ++node) {
    identity(node, node) = masses[node];
  }
  const Prepared prepared = distance.prepare(graph);
  return distance.coarsen(*prepared, distance.in_solver_order(*prepared, identity)).structure;
}

bool structure_is_length(const AtomDistance& distance, const Graph& graph) {
  // On a path of three nodes, the ends are the pair that is not linked.
  Graph path;
  path.adjacency = Adjacency(3, std::vector<Edge>{{0, 1}, {1, 2}});
  path.features = {Matrix(3, graph.features.dense.columns()), {}, graph.features.indicator_columns};
  const Matrix structure = structure_of(distance, path);
  return structure(0, 1) < structure(0, 2);
}

void AtomPortrait::offer(const Graph& graph, double distance) {
  const Index place = std::ranges::upper_bound(distances, distance) - distances.begin();
  if (place < kGraphs) {
    distances.insert(distances.begin() + place, distance);
    graphs.insert(graphs.begin() + place, graph);
    distances.resize(std::min(std::ssize(distances), kGraphs));
    graphs.resize(distances.size());
  }
}

Figure portrait_figure(std::span<const AtomPortrait> portraits, const AtomDistance& distance,
                       Context& context) {
  Figure figure{
      .caption =
          "Each is shown as a graph and as its structure matrix, beside the graphs at the "
          "least distance d from it. A graph's node has the colour of the node that takes "
          "most of its mass.",
      .columns = 2};
  if (std::ssize(portraits) > kMostPortraits) {
    figure.caption +=
        fmt::format(" These are the first {} of {}.", kMostPortraits, portraits.size());
    portraits = portraits.first(kMostPortraits);
  }
  for (const AtomPortrait& portrait : portraits) {
    figure.columns = std::max(figure.columns, 2 + std::ssize(portrait.graphs));
  }
  for (const AtomPortrait& portrait : portraits) {
    std::vector<Panel> row = portrait_row(portrait, distance, context);
    row.resize(figure.columns, {HeatMap()});  // An empty heat map leaves its place blank.
    figure.panels.insert(figure.panels.end(), row.begin(), row.end());
  }
  return figure;
}

}  // namespace gromlet
