#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <gromlet/figures.hpp>
#include <gromlet/graph_details.hpp>
#include <gromlet/random.hpp>
#include <map>
#include <set>

namespace gromlet {

namespace {

/// Bonds get the signs of SMILES, which leave single ones bare.
std::string edge_sign(const std::string& label) {
  static const std::map<std::string, std::string> kSigns = {
      {"single", ""}, {"double", "="}, {"triple", "≡"}, {"aromatic", ":"}};
  return kSigns.contains(label) ? kSigns.at(label) : label;
}

}  // namespace

void set_edges_from(const Atom& atom, bool lengths, GraphDrawing& drawing) {
  constexpr double kFaintestNamed = 0.3;
  drawing.directed = !atom.structure.symmetric();
  drawing.edges = edges_of(atom.structure, lengths);
  drawing.edge_names.clear();
  for (const Edge& edge : atom.bonds.empty() ? std::span<Edge>() : drawing.edges) {
    const std::string label = atom.bond_between(edge.from, edge.to);
    drawing.edge_names.push_back(
        edge.weight < kFaintestNamed ? "" : edge_sign(label.substr(0, label.find('\t'))));
  }
}

GraphDrawing drawing_of(const Graph& graph) {
  const EdgeTable table = graph.edge_table();
  GraphDrawing drawing{
      .nodes = graph.nodes(), .edges = table.edges, .mass = graph.mass, .directed = table.directed};
  if (!table.labels.empty()) {
    for (const std::string& label : table.labels.front()) {
      drawing.edge_names.push_back(edge_sign(label));
    }
  }
  double heaviest = 0;
  for (const Edge& edge : drawing.edges) {
    heaviest = std::max(heaviest, std::abs(edge.weight));
  }
  // A real edge stays plain to see, however light it is.
  for (Edge& edge : drawing.edges) {
    edge.weight = heaviest > 0 ? 0.5 + 0.5 * std::abs(edge.weight) / heaviest : 1;
  }
  for (Index node = 0; node < graph.nodes(); ++node) {
    drawing.labels.names.push_back("node " + graph.node_id(node));
  }
  if (!graph.labels.empty()) {
    drawing.node_texts = graph.labels.front();
    for (const std::string& label : graph.labels.front()) {
      drawing.labels.groups.push_back("label " + label);
    }
  }
  return drawing;
}

Panel panel_of(const Graph& graph) {
  return {drawing_of(graph), "graph " + graph.id,
          graph.graph_class ? "class " + *graph.graph_class : ""};
}

std::vector<Edge> edges_of(const Matrix& structure, bool lengths) {
  const double longest = structure.empty() ? 0 : std::ranges::max(structure.values());
  std::vector<Edge> edges;
  double largest = 0;
  const bool is_symmetric = structure.symmetric();
  for (int i = 0; i < structure.rows(); ++i) {
    for (int j = 0; j < (is_symmetric ? i : structure.rows()); ++j) {
      // A high power, or every pair but the farthest would look linked.
      const double strength = lengths ? std::pow(longest - structure(j, i), 4) : structure(j, i);
      if (strength > 0 && i != j) {
        edges.push_back({j, i, strength});
        largest = std::max(largest, strength);
      }
    }
  }
  for (Edge& edge : edges) {
    edge.weight /= largest;
  }
  return edges;
}

Matrix submatrix(const Matrix& matrix, std::span<const int> rows, std::span<const int> columns) {
  Matrix part(std::ssize(rows), std::ssize(columns));
  for (Index i = 0; i < part.rows(); ++i) {
    for (Index j = 0; j < part.columns(); ++j) {
      part(i, j) = matrix(rows[i], columns[j]);
    }
  }
  return part;
}

std::vector<double> matched_tints(const Matrix& coupling, std::span<const double> column_tints) {
  std::vector<double> tints(coupling.rows());
  for (Index i = 0; i < coupling.rows(); ++i) {
    const auto row = coupling.row(i);
    tints[i] = column_tints[std::ranges::max_element(row) - row.begin()];
  }
  return tints;
}

std::vector<double> tints_along(std::span<const int> order) {
  std::vector<double> tints(order.size());
  for (Index place = 0; place < std::ssize(order); ++place) {
    tints[order[place]] = place / std::max(1.0, std::ssize(order) - 1.0);
  }
  return tints;
}

std::vector<int> spread_sample(Index count, Index most, std::uint64_t seed) {
  // Floyd's algorithm: memory follows the sample, not the count.
  std::set<int> sample;
  Random random(mix(seed, "figure sample"));
  for (Index last = count - std::min(count, most); last < count; ++last) {
    if (!sample.insert(static_cast<int>(random.below(last + 1))).second) {
      sample.insert(static_cast<int>(last));
    }
  }
  return {sample.begin(), sample.end()};
}

std::vector<Graph> sample_graphs(const GraphStream& graphs, Index most, std::uint64_t seed) {
  const std::vector<int> places = spread_sample(graphs.size(), most, seed);
  std::vector<Graph> sample;
  Index place = 0;
  graphs.for_each([&](const Graph& graph) {
    if (sample.size() < places.size() && places[sample.size()] == place) {
      sample.push_back(graph);
    }
    ++place;
  });
  return sample;
}

std::string sample_phrase(Index shown, Index count) {
  if (count == 1) {
    return "the only graph";
  }
  return shown == count ? fmt::format("all {} graphs", count)
                        : fmt::format("a random sample of {} of the {} graphs", shown, count);
}

}  // namespace gromlet
