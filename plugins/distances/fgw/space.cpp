#include "space.hpp"

#include <algorithm>
#include <gromlet/memory.hpp>
#include <gromlet/numerics/canonical.hpp>
#include <gromlet/numerics/simd.hpp>
#include <gromlet/numerics/structure.hpp>
#include <gromlet/random.hpp>
#include <gromlet/text.hpp>
#include <numeric>

#include "bound.hpp"
#include "descriptors.hpp"

namespace gromlet::fgw {
namespace {

std::vector<Entry> nonzeros(const Matrix& matrix) {
  std::vector<Entry> entries;
  for (int i = 0; i < matrix.rows(); ++i) {
    for (int j = 0; j < matrix.columns(); ++j) {
      if (matrix(i, j) != 0) {
        entries.push_back({i, j, matrix(i, j)});
      }
    }
  }
  return entries;
}

std::vector<Entry> nonzeros(const Adjacency& adjacency) {
  std::vector<Entry> entries;
  entries.reserve(2 * adjacency.edge_count());
  for (int node = 0; node < adjacency.nodes(); ++node) {
    for (Index at = 0; at < adjacency.degree(node); ++at) {
      if (const double weight = adjacency.weights(node)[at]; weight != 0) {
        entries.push_back({adjacency.neighbors(node)[at], node, weight});
      }
    }
  }
  return entries;
}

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

void set_structure(Space& space, std::vector<Entry> entries, const Objective& objective) {
  if (!std::ranges::is_sorted(entries, {}, &Entry::value)) {
    std::ranges::stable_sort(entries, {}, &Entry::value);
  }
  space.structure = std::move(entries);
  for (const Entry& entry : space.structure) {
    space.structure_moment +=
        objective.loss(entry.value) * space.mass[entry.row] * space.mass[entry.column];
  }
  if (3 * std::ssize(space.structure) > space.nodes() * space.nodes()) {
    space.dense_structure.reset(space.nodes(), space.nodes());
    simd::add(1, space.structure, space.dense_structure);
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
  for (const Entry& entry : space.structure) {
    hash = mix(mix(hash, entry.row * space.nodes() + entry.column), {&entry.value, 1});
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

std::vector<Entry> structure_of(const Graph& graph, const Objective& objective) {
  if (objective.takes_weights()) {
    return nonzeros(graph.adjacency);
  }
  return nonzeros(objective.structure == "heat" ? heat_kernel(graph.adjacency, objective.heat_time)
                                                : finite_path_lengths(graph.adjacency));
}

/// `graph` is in canonical order, and `order` gives its nodes' numbers in the user's graph.
std::unique_ptr<Space> laid_out(const Graph& graph, std::vector<int> order,
                                std::vector<Entry> structure, const Objective& objective) {
  const bool with_features = objective.alpha < 1;
  auto space = std::make_unique<Space>();
  space->order = std::move(order);
  space->mass = graph.masses();
  const std::vector<Entry> edges =
      objective.takes_weights() ? structure : nonzeros(graph.adjacency);
  set_structure(*space, std::move(structure), objective);
  space->features = graph.features.dense.empty() ? PaddedMatrix(0, graph.nodes())
                                                 : PaddedMatrix(graph.features.dense.transposed());
  std::vector<Entry> indicators = graph.features.indicators;
  std::ranges::stable_sort(indicators, {}, &Entry::column);
  set_indicators(*space, std::move(indicators));
  space->indicator_columns = graph.features.indicator_columns;
  space->descriptors = describe(*space, edges, with_features);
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
  if (objective.takes_weights()) {
    // Put in order afresh, so that it is at 0 from the same graph without those nodes.
    std::unique_ptr<Space> space = make_space(part, objective);
    std::ranges::transform(space->order, space->order.begin(),
                           [&](int node) { return order[node]; });
    return space;
  }
  std::vector<Entry> structure;
  for (const auto& [row, column, value] : whole.structure) {
    if (places[row] != kLeftOut && places[column] != kLeftOut) {
      structure.push_back({places[row], places[column], value});
    }
  }
  return laid_out(part, std::move(order), std::move(structure), objective);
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

void Space::add_structure_times(double scale, const PaddedMatrix& right,
                                PaddedMatrix& result) const {
  if (dense_structure.empty()) {
    simd::add_product(scale, structure, right, result);
  } else {
    simd::add_product(scale, simd::strided(dense_structure), right.data(), result);
  }
}

const PaddedMatrix& Space::structure_matrix(PaddedMatrix& scratch) const {
  if (!dense_structure.empty()) {
    return dense_structure;
  }
  scratch.reset(nodes(), nodes());
  simd::add(1, structure, scratch);
  return scratch;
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
  set_structure(*space, nonzeros(atom.structure), objective);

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
  space->descriptors = describe(*space, space->structure, false);
  space->hash = hash_of(*space, false);
  return space;
}

bool are_copies(const Space& first, const Space& second, const Objective& objective) {
  return first.hash == second.hash && first.mass == second.mass &&
         first.structure == second.structure &&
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
