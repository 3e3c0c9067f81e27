#include "descriptors.hpp"

#include <algorithm>
#include <gromlet/numerics/simd.hpp>
#include <gromlet/numerics/structure.hpp>
#include <numeric>

namespace gromlet::fgw {
namespace {

/// A signal is kept after 0, 3, 6 and 9 steps. The steps between add little.
constexpr Index kWalks = 4;
constexpr Index kStepsPerWalk = 3;
/// The structure's row means are small beside features, which differ by about 1.
constexpr double kStructureBoost = 5;
/// Rare labels add little, and a graph may have as many labels as nodes.
constexpr Index kMostLabelChannels = 16;
/// Channels: this one, then the dense columns, then the one-hot columns.
constexpr int kStructureChannel = 0;
/// Before them all, for a structure that is not symmetric: its column means.
constexpr int kIncomingChannel = -1;

std::vector<int> most_frequent_labels(const Indicators& indicators) {
  std::vector<int> positions(indicators.columns.size());
  std::iota(positions.begin(), positions.end(), 0);
  if (std::ssize(positions) > kMostLabelChannels) {
    std::ranges::stable_sort(positions, std::greater<>(),
                             [&](int position) { return indicators.at(position).size(); });
    positions.resize(kMostLabelChannels);
    std::ranges::sort(positions);
  }
  return positions;
}

/// A row per node and a column per channel.
PaddedMatrix signals_of(const Space& space, bool with_features, std::vector<int>& channels) {
  const Index dense = with_features ? space.features.rows() : 0;
  const std::vector<int> labels =
      with_features ? most_frequent_labels(space.indicators) : std::vector<int>();
  const Index incoming = space.structure.symmetric() ? 0 : 1;
  PaddedMatrix signals(space.nodes(), incoming + 1 + dense + std::ssize(labels));
  channels.assign(incoming, kIncomingChannel);
  channels.push_back(kStructureChannel);
  for (const Entry& entry : space.structure.entries) {
    signals(entry.row, incoming) += entry.value * space.mass[entry.column];
    if (incoming > 0) {
      signals(entry.column, 0) += entry.value * space.mass[entry.row];
    }
  }
  for (int column = 0; column < dense; ++column) {
    for (Index node = 0; node < space.nodes(); ++node) {
      signals(node, std::ssize(channels)) = space.features(column, node);
    }
    channels.push_back(1 + column);
  }
  for (const int position : labels) {
    for (const Entry& entry : space.indicators.at(position)) {
      signals(entry.row, std::ssize(channels)) = entry.value;
    }
    channels.push_back(static_cast<int>(1 + dense + space.indicators.columns[position]));
  }
  return signals;
}

/// The transitions of a walk that stays where it is half of the time.
std::vector<Entry> lazy_walk(Index nodes, std::span<const Entry> edges) {
  std::vector<double> degrees(nodes, 0.0);
  for (const Entry& edge : edges) {
    degrees[edge.row] += std::abs(edge.value);
  }
  std::vector<Entry> walk;
  walk.reserve(edges.size() + nodes);
  for (const Entry& edge : edges) {
    walk.push_back({edge.row, edge.column, std::abs(edge.value) / degrees[edge.row] / 2});
  }
  for (int node = 0; node < nodes; ++node) {
    walk.push_back({node, node, degrees[node] > 0 ? 0.5 : 1.0});
  }
  return walk;
}

std::vector<double> positions_in_line(const Space& space, const Adjacency& adjacency) {
  std::vector<double> positions(space.nodes());
  double passed = 0;
  for (const int node : clustered_order(adjacency)) {
    positions[node] = passed + space.mass[node] / 2;
    passed += space.mass[node];
  }
  return positions;
}

double squared_norm(const Descriptors& descriptors, Index position, Index node) {
  double sum = 0;
  for (Index row = position * kWalks; row < (position + 1) * kWalks; ++row) {
    sum += descriptors.values(row, node) * descriptors.values(row, node);
  }
  return sum;
}

/// take_step(signals, next) adds the signals after one step to `next`.
template <class Step>
Descriptors signals_along(const Space& space, bool with_features, const Step& take_step) {
  Descriptors result;
  PaddedMatrix signals = signals_of(space, with_features, result.channels);
  PaddedMatrix next;
  result.values.reset(signals.columns() * kWalks, space.nodes());
  for (Index step = 0; step < kWalks; ++step) {
    for (Index node = 0; node < space.nodes(); ++node) {
      for (Index channel = 0; channel < signals.columns(); ++channel) {
        result.values(channel * kWalks + step, node) = signals(node, channel);
      }
    }
    if (step + 1 < kWalks) {
      for (Index taken = 0; taken < kStepsPerWalk; ++taken) {
        next.reset(signals.rows(), signals.columns());
        take_step(signals, next);
        std::swap(signals, next);
      }
    }
  }
  return result;
}

Descriptors walked_signals(const Space& space, std::span<const Entry> edges, bool with_features) {
  const std::vector<Entry> walk = lazy_walk(space.nodes(), edges);
  return signals_along(space, with_features, [&](const PaddedMatrix& signals, PaddedMatrix& next) {
    simd::add_product(1, walk, signals, next);
  });
}

}  // namespace

Descriptors walked_structure(const Space& space) {
  const PaddedMatrix& dense = space.structure.dense;
  if (dense.empty() || space.has_negative_entry) {
    return walked_signals(space, space.structure.entries, false);
  }
  // The same walk, without listing its transitions.
  std::vector<double> degrees(dense.rows());
  for (Index node = 0; node < dense.rows(); ++node) {
    degrees[node] = std::reduce(dense.row(node), dense.row(node) + dense.columns());
  }
  return signals_along(space, false, [&](const PaddedMatrix& signals, PaddedMatrix& next) {
    space.structure.add_times(1, signals, next);
    for (Index node = 0; node < next.rows(); ++node) {
      for (Index channel = 0; channel < next.columns(); ++channel) {
        const double own = signals(node, channel);
        next(node, channel) =
            degrees[node] > 0 ? (own + next(node, channel) / degrees[node]) / 2 : own;
      }
    }
  });
}

Descriptors describe(const Space& space, const Adjacency& adjacency, bool with_features) {
  Descriptors result = walked_signals(space, nonzeros(adjacency), with_features);
  result.positions = positions_in_line(space, adjacency);
  return result;
}

Descriptors describe_atom(const Space& space) {
  std::vector<Edge> edges;
  for (const auto& [row, column, value] : space.structure.entries) {
    if (row < column) {
      edges.push_back({row, column, value});
    }
  }
  Descriptors result = walked_structure(space);
  result.positions = positions_in_line(space, Adjacency(space.nodes(), edges));
  return result;
}

void position_cost(const Space& first, const Space& second, PaddedMatrix& cost) {
  cost.reset(first.nodes(), second.nodes());
  for (Index i = 0; i < first.nodes(); ++i) {
    for (Index j = 0; j < second.nodes(); ++j) {
      const double apart = first.descriptors.positions[i] - second.descriptors.positions[j];
      cost(i, j) = apart * apart;
    }
  }
}

void add_descriptor_cost(const Descriptors& first, const Descriptors& second,
                         const Objective& objective, PaddedMatrix& cost) {
  const double structure_weight =
      kStructureBoost * objective.alpha * std::sqrt(cost.rows() * cost.columns());
  for (Index mine = 0; mine < std::ssize(first.channels); ++mine) {
    const int channel = first.channels[mine];
    const auto found = std::ranges::lower_bound(second.channels, channel);
    if (found == second.channels.end() || *found != channel) {
      continue;
    }
    const double weight =
        (channel <= kStructureChannel ? structure_weight : 1 - objective.alpha) / kWalks;
    const Index theirs = found - second.channels.begin();
    simd::add_product(
        -2 * weight,
        {first.values.row(mine * kWalks), cost.rows(), kWalks, 1, first.values.stride()},
        second.values.row(theirs * kWalks), cost);
    for (Index j = 0; objective.free_columns && j < cost.columns(); ++j) {
      const double own = weight * squared_norm(second, theirs, j);
      for (Index i = 0; i < cost.rows(); ++i) {
        cost(i, j) += own;
      }
    }
    for (Index i = 0; objective.free_rows && i < cost.rows(); ++i) {
      const double own = weight * squared_norm(first, mine, i);
      for (Index j = 0; j < cost.columns(); ++j) {
        cost(i, j) += own;
      }
    }
  }
}

}  // namespace gromlet::fgw
