#include "space.hpp"

#include <algorithm>
#include <gromlet/graph_details.hpp>
#include <gromlet/memory.hpp>
#include <gromlet/numerics/canonical.hpp>
#include <gromlet/numerics/structure.hpp>
#include <gromlet/random.hpp>
#include <gromlet/text.hpp>
#include <numeric>

#include "bound.hpp"
#include "descriptors.hpp"

namespace gromlet::fgw {
namespace {

/// Unreachable pairs are one further apart than the furthest reachable ones.
Matrix finite_path_lengths(const Adjacency& adjacency) {
  Matrix lengths = shortest_paths(adjacency);
  double longest = 0;
  for (const double length : lengths.values()) {
    longest = std::isfinite(length) ? std::max(longest, length) : longest;
  }
  for (double& length : lengths.values()) {
    length = std::min(length, longest + 1);
  }
  return lengths;
}

void set_moments(Space& space, const Objective& objective) {
  if (objective.q != 2) {
    space.structure.sort_by_value();
    std::ranges::for_each(space.bonds, &Layer::sort_by_value);
  }
  space.has_negative_entry = std::ranges::any_of(
      space.structure.entries, [](const Entry& entry) { return entry.value < 0; });
  for (const Layer& layer : space.layers(objective)) {
    space.structure_moment += std::transform_reduce(
        layer.entries.begin(), layer.entries.end(), 0.0, std::plus(), [&](const Entry& entry) {
          return objective.first_term(entry.value) * space.mass[entry.row] *
                 space.mass[entry.column];
        });
  }
  space.moment_as_second = objective.is_kl() ? 0 : space.structure_moment;
  if (objective.is_kl()) {
    for (const auto& [row, column, value] : space.structure.entries) {
      if (value < 0) {
        throw InputError("the loss 'kl' takes no negative entries in a structure; use 'square'");
      }
      space.moment_as_second += value * space.mass[row] * space.mass[column];
    }
  }
}

void set_factors(Space& space, const Objective& objective) {
  if (objective.is_sum_of_products()) {
    for (Layer& layer : objective.edge_labels ? space.bonds : std::span(&space.structure, 1)) {
      layer.set_factor(space.mass);
    }
  }
}

/// `entries` are sorted by column.
void set_indicators(Space& space, std::vector<Entry> entries) {
  Indicators& indicators = space.indicators;
  indicators.entries = std::move(entries);
  indicators.squared_norms.assign(space.nodes(), 0.0);
  int offset = 0;
  for (const Entry& entry : indicators.entries) {
    if (indicators.columns.empty() || indicators.columns.back() != entry.column) {
      indicators.columns.push_back(entry.column);
      indicators.offsets.push_back(offset);
    }
    indicators.squared_norms[entry.row] += entry.value * entry.value;
    ++offset;
  }
  indicators.offsets.push_back(offset);
}

std::span<const double> values_of(const PaddedMatrix& matrix) {
  return {matrix.data(), static_cast<std::size_t>(matrix.size())};
}

/// Leaves out the numbers of one-hot columns, which depend on the other graphs of the set.
std::uint64_t hash_of(const Space& space, bool with_features) {
  std::uint64_t hash = mix(0, space.mass);
  const auto add = [&](const Layer& layer) {
    for (const Entry& entry : layer.entries) {
      hash = mix(mix(hash, entry.row * space.nodes() + entry.column), {&entry.value, 1});
    }
  };
  add(space.structure);
  for (const Layer& layer : space.bonds) {
    hash = mix(hash, layer.label);
    add(layer);
  }
  if (with_features) {
    hash = mix(hash, values_of(space.features));
    for (Index position = 0; position < std::ssize(space.indicators.columns); ++position) {
      for (const Entry& entry : space.indicators.at(position)) {
        hash = mix(mix(hash, position * space.nodes() + entry.row), {&entry.value, 1});
      }
    }
  }
  return hash;
}

std::vector<int> order_of(const Graph& graph, const Objective& objective) {
  const std::vector<int> colors =
      feature_colors(objective.alpha < 1 ? graph.features : Features(), graph.masses());
  if (graph.parts().of_edges()) {
    return canonical_order(graph, colors);
  }
  if (objective.structure != "shortest-path" || !graph.adjacency.weighted()) {
    return canonical_order(graph.adjacency, colors);
  }
  // An edge of length 0 makes paths, so here it must not count as absent. No length is negative.
  std::vector<Edge> edges = graph.adjacency.edges();
  for (Edge& edge : edges) {
    edge.weight = edge.weight == 0 ? -1 : edge.weight;
  }
  return canonical_order({graph.nodes(), edges}, colors);
}

Layer structure_of(const Graph& graph, const Objective& objective) {
  if (objective.takes_weights()) {
    return layer_of(graph);
  }
  // It is symmetric, whatever rounding says.
  return {graph.nodes(),
          nonzeros(objective.structure == "heat" ? heat_kernel(graph.adjacency, objective.heat_time)
                                                 : finite_path_lengths(graph.adjacency)),
          true};
}

/// `graph` is in canonical order, and `order` gives its nodes' numbers in the user's graph.
std::unique_ptr<Space> laid_out(const Graph& graph, std::vector<int> order, Layer structure,
                                const Objective& objective) {
  const bool with_features = objective.alpha < 1;
  auto space = std::make_unique<Space>();
  space->order = std::move(order);
  space->mass = graph.masses();
  space->structure = std::move(structure);
  if (objective.edge_labels) {
    space->bonds = layers_by_label(graph);
  }
  set_moments(*space, objective);
  set_factors(*space, objective);
  space->features = graph.features.dense.empty() ? PaddedMatrix(0, graph.nodes())
                                                 : PaddedMatrix(graph.features.dense.transposed());
  std::vector<Entry> indicators = graph.features.indicators;
  std::ranges::stable_sort(indicators, {}, &Entry::column);
  set_indicators(*space, std::move(indicators));
  space->indicator_columns = graph.features.indicator_columns;
  space->descriptors = describe(*space, graph.adjacency, with_features);
  space->spreads = spreads_of(*space);
  space->hash = hash_of(*space, with_features);
  return space;
}

/// `graph` has been renumbered for `whole`. The nodes that are left out keep their part in the
/// others' features and path lengths.
std::unique_ptr<Space> support_of(const Graph& graph, const Space& whole,
                                  const Objective& objective) {
  constexpr int kLeftOut = -1;
  std::vector<int> places(graph.nodes(), kLeftOut);
  std::vector<int> order;
  Graph part;
  part.features = {Matrix(0, graph.features.dense.columns()), {}, graph.features.indicator_columns};
  for (int node = 0; node < graph.nodes(); ++node) {
    if (graph.mass[node] > 0) {
      places[node] = static_cast<int>(order.size());
      order.push_back(whole.order[node]);
      part.mass.push_back(graph.mass[node]);
      part.features.dense.append_row(graph.features.dense.row(node));
    }
  }
  for (const auto& [node, column, value] : graph.features.indicators) {
    if (places[node] != kLeftOut) {
      part.features.indicators.push_back({places[node], column, value});
    }
  }
  std::vector<Edge> edges;
  for (const auto& [from, to, weight] : graph.adjacency.edges()) {
    if (places[from] != kLeftOut && places[to] != kLeftOut) {
      edges.push_back({places[from], places[to], weight});
    }
  }
  part.adjacency = Adjacency(std::ssize(order), edges);
  if (graph.parts().of_edges()) {
    const EdgeTable& table = *graph.details->edge_table;
    std::vector<int> kept;
    for (int edge = 0; edge < std::ssize(table.edges); ++edge) {
      if (places[table.edges[edge].from] != kLeftOut && places[table.edges[edge].to] != kLeftOut) {
        kept.push_back(edge);
      }
    }
    for (Edge& edge : part.edit_details().edge_table.emplace(table.select(kept)).edges) {
      edge = {places[edge.from], places[edge.to], edge.weight};
    }
  }
  if (objective.takes_weights()) {
    // Put in order afresh, so that it is at 0 from the same graph without those nodes.
    std::unique_ptr<Space> space = make_space(part, objective);
    std::ranges::transform(space->order, space->order.begin(),
                           [&](int node) { return order[node]; });
    return space;
  }
  std::vector<Entry> structure;
  for (const auto& [row, column, value] : whole.structure.entries) {
    if (places[row] != kLeftOut && places[column] != kLeftOut) {
      structure.push_back({places[row], places[column], value});
    }
  }
  return laid_out(part, std::move(order), {part.nodes(), std::move(structure), true}, objective);
}

}  // namespace

std::span<const Entry> Indicators::of_column(int column) const {
  // An atom has most columns, so the position is often the column itself.
  const Index position = column < std::ssize(columns) && columns[column] == column
                             ? column
                             : std::ranges::lower_bound(columns, column) - columns.begin();
  return position < std::ssize(columns) && columns[position] == column ? at(position)
                                                                       : std::span<const Entry>();
}

std::unique_ptr<Space> make_space(const Graph& original, const Objective& objective) {
  if (!objective.takes_weights()) {
    require_dense_structure(original, objective);
  }
  std::vector<int> order = order_of(original, objective);
  const Graph graph = renumbered(original, order);
  auto space = laid_out(graph, std::move(order), structure_of(graph, objective), objective);
  if (std::ranges::count(original.mass, 0.0) > 0) {
    space->support = support_of(graph, *space, objective);
  }
  return space;
}

void require_dense_structure(const Graph& graph, const Objective& objective) {
  require_nonnegative_weights(graph, "the structure '" + objective.structure + "'");
  constexpr double kBytesPerPair = 56;  // The matrix twice, and its entries with room to sort.
  require_memory(kBytesPerPair * graph.nodes() * graph.nodes(),
                 "the structure '" + objective.structure + "' of graph " + in_quotes(graph.id),
                 "use 'adjacency'");
}

std::unique_ptr<Space> make_space(const Atom& atom, const Objective& objective) {
  auto space = std::make_unique<Space>();
  space->order.resize(atom.nodes());
  std::iota(space->order.begin(), space->order.end(), 0);
  space->mass = atom.mass;
  space->structure = layer_of(atom.structure);
  if (objective.edge_labels) {
    for (const auto& [label, bond] : atom.bonds) {
      space->bonds.emplace_back(layer_of(bond)).label = label;
    }
    if (atom.bonds.empty()) {  // As in a graph without edge labels.
      space->bonds.push_back(space->structure);
    }
  }
  set_moments(*space, objective);

  space->features.reset(atom.dense_columns, atom.nodes());
  space->indicator_columns = atom.features.columns() - atom.dense_columns;
  std::vector<Entry> indicators;
  indicators.reserve(space->indicator_columns * atom.nodes());
  for (int column = 0; column < atom.features.columns(); ++column) {
    for (int node = 0; node < atom.nodes(); ++node) {
      const double value = atom.features(node, column);
      if (column < atom.dense_columns) {
        space->features(column, node) = value;
      } else if (value != 0) {
        indicators.push_back({node, static_cast<int>(column - atom.dense_columns), value});
      }
    }
  }
  set_indicators(*space, std::move(indicators));
  space->descriptors = describe_atom(*space);
  space->hash = hash_of(*space, false);
  return space;
}

Space bare_space(const Matrix& structure, std::vector<double> mass, const Objective& objective) {
  Space space;
  space.mass = std::move(mass);
  space.structure = layer_of(structure);
  if (objective.edge_labels) {
    space.bonds.push_back(space.structure);
  }
  set_moments(space, objective);
  if (space.structure.dense.empty()) {  // Dense ones are not annealed unasked.
    set_factors(space, objective);
  }
  space.features.reset(0, space.nodes());
  return space;
}

bool are_copies(const Space& first, const Space& second, const Objective& objective) {
  return first.hash == second.hash && first.mass == second.mass &&
         first.structure == second.structure && first.bonds == second.bonds &&
         (objective.alpha == 1 ||
          (first.indicators.entries == second.indicators.entries &&
           std::ranges::equal(values_of(first.features), values_of(second.features))));
}

std::uint64_t fingerprint(const Space& space) {
  std::uint64_t hash = mix(space.hash, space.indicators.columns.size());
  for (const int column : space.indicators.columns) {
    hash = mix(hash, column);
  }
  // These follow the edges, which the structure need not give away.
  return mix(mix(hash, values_of(space.descriptors.values)), space.descriptors.positions);
}

}  // namespace gromlet::fgw
