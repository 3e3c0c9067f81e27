#include "network.hpp"

#include <algorithm>
#include <cmath>
#include <gromlet/graph_details.hpp>
#include <gromlet/numerics/canonical.hpp>
#include <gromlet/numerics/structure.hpp>
#include <gromlet/toolkit/representation.hpp>
#include <numeric>
#include <optional>

namespace gromlet::align {
namespace {

/// By edge label. All edges together come under no label.
using Matrices = std::map<std::optional<std::string>, std::vector<Entry>>;

/// Fills in all of `network` but its layers and masses, and returns their entries.
Matrices lay_out(const Graph& given, std::span<const int> known, bool with_features,
                 Network& network) {
  const Graph graph = given.parts().structure ? with_structure_as_weights(given) : given;
  std::vector<int> colors = feature_colors(with_features ? graph.features : Features(),
                                           std::vector<double>(graph.nodes(), 1.0));
  for (int number = 0; number < std::ssize(known); ++number) {
    colors[known[number]] = static_cast<int>(graph.nodes()) + number;
  }
  network.order = canonical_order(graph, colors);
  for (const int node : network.order) {
    network.colors.push_back(colors[node]);
  }
  Graph ordered = renumbered(graph, network.order);
  network.features = with_features ? std::move(ordered.features) : Features();

  const EdgeTable table = ordered.edge_table();
  Matrices matrices{{std::nullopt, {}}};
  for (std::size_t edge = 0; edge < table.edges.size(); ++edge) {
    const auto add_to = [&, &link = table.edges[edge]](std::vector<Entry>& entries) {
      entries.push_back({link.from, link.to, link.weight});
      if (!table.directed && link.from != link.to) {
        entries.push_back({link.to, link.from, link.weight});
      }
    };
    if (table.edges[edge].weight != 0) {
      add_to(matrices[std::nullopt]);
      if (!table.labels.empty()) {
        add_to(matrices[table.joined_label(edge)]);
      }
    }
  }
  return matrices;
}

double root_mean_square(std::span<const Entry> entries) {
  double sum = 0;
  for (const Entry& entry : entries) {
    sum += entry.value * entry.value;
  }
  return sum > 0 ? std::sqrt(sum / std::ssize(entries)) : 1;
}

void add_layer(std::vector<Entry> entries, double unit, bool is_reversed, double weight,
               Network& network) {
  Layer& layer = network.layers.emplace_back(Layer{weight, std::move(entries), {}, {}});
  layer.offsets.assign(network.nodes() + 1, 0);
  for (Entry& entry : layer.entries) {
    entry = is_reversed ? Entry{entry.column, entry.row, entry.value / unit}
                        : Entry{entry.row, entry.column, entry.value / unit};
    ++layer.offsets[entry.row + 1];
  }
  std::partial_sum(layer.offsets.begin(), layer.offsets.end(), layer.offsets.begin());
  std::ranges::sort(layer.entries, {},
                    [](const Entry& entry) { return std::pair(entry.row, entry.column); });
  layer.factor = Factor(layer.entries, network.mass);
}

int position_of(int node, const Network& network) {
  return static_cast<int>(std::ranges::find(network.order, node) - network.order.begin());
}

/// Each node's entries of the one-hot columns.
std::vector<std::vector<Entry>> indicators_by_node(const Network& network) {
  std::vector<std::vector<Entry>> lists(network.nodes());
  for (const Entry& entry : network.features.indicators) {
    lists[entry.row].push_back(entry);
  }
  return lists;
}

double squared_difference(std::span<const Entry> first, std::span<const Entry> second) {
  double sum = 0;
  while (!first.empty() || !second.empty()) {
    const bool in_first = second.empty() || (!first.empty() && first[0].column <= second[0].column);
    const bool in_second = !in_first || (!second.empty() && first[0].column == second[0].column);
    const double difference = (in_first ? first[0].value : 0) - (in_second ? second[0].value : 0);
    sum += difference * difference;
    first = first.subspan(in_first ? 1 : 0);
    second = second.subspan(in_second ? 1 : 0);
  }
  return sum;
}

}  // namespace

Problem::Problem(const Graph& smaller, const Graph& larger, std::span<const NodePair> known_pairs,
                 bool with_features) {
  std::vector<int> known_rows;
  std::vector<int> known_columns;
  for (const auto& [row, column] : known_pairs) {
    known_rows.push_back(row);
    known_columns.push_back(column);
  }
  const Matrices left = lay_out(smaller, known_rows, with_features, rows);
  const Matrices right = lay_out(larger, known_columns, with_features, columns);
  for (const auto& [row, column] : known_pairs) {
    known.emplace_back(position_of(row, rows), position_of(column, columns));
  }
  const double share = 1.0 / columns.nodes();
  columns.mass.assign(columns.nodes(), share);
  rows.mass.assign(rows.nodes(), share);
  if (has_spare_row()) {
    rows.mass.push_back(share * (columns.nodes() - rows.nodes()));
  }

  // A part of a graph keeps the whole one's scale, whatever its own weights come to.
  const double right_unit = root_mean_square(right.at(std::nullopt));
  const double left_unit = has_spare_row() ? right_unit : root_mean_square(left.at(std::nullopt));
  const int directions = smaller.parts().arcs || larger.parts().arcs ? 2 : 1;
  const double weight = (left.size() > 1 && right.size() > 1 ? 0.5 : 1.0) / directions;
  for (const auto& [label, entries] : left) {
    for (int direction = 0; right.contains(label) && direction < directions; ++direction) {
      add_layer(entries, left_unit, direction == 1, weight, rows);
      add_layer(right.at(label), right_unit, direction == 1, weight, columns);
    }
  }
}

std::vector<ProductTerm> Problem::terms() const {
  std::vector<ProductTerm> result;
  for (std::size_t n = 0; n < rows.layers.size(); ++n) {
    result.push_back({&rows.layers[n].factor, &columns.layers[n].factor, -rows.layers[n].weight});
  }
  return result;
}

void Problem::write_feature_cost(double weight, FloatMatrix& cost, Context& context) const {
  cost.reset(std::ssize(rows.mass), columns.nodes());
  if (weight == 0 || rows.features.columns() == 0) {
    return;
  }
  const auto left = indicators_by_node(rows);
  const auto right = indicators_by_node(columns);
  const auto distance = [&](Index i, Index j) {
    const bool has_dense = !rows.features.dense.empty();
    return squared_difference(left[i], right[j]) +
           (has_dense ? squared_distance(rows.features.dense.row(i), columns.features.dense.row(j))
                      : 0);
  };
  // Twice, because the distances themselves may not fit a float.
  std::vector<double> sums(rows.nodes());
  context.parallel_for(rows.nodes(), [&](Index i) {
    for (Index j = 0; j < columns.nodes(); ++j) {
      sums[i] += distance(i, j);
    }
  });
  const double mean = std::reduce(sums.begin(), sums.end()) / rows.nodes() / columns.nodes();
  context.parallel_for(mean > 0 ? rows.nodes() : 0, [&](Index i) {
    for (Index j = 0; j < columns.nodes(); ++j) {
      cost(i, j) = static_cast<float>(weight * distance(i, j) / mean);
    }
  });
}

}  // namespace gromlet::align
