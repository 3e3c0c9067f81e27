#include "confidence.hpp"

#include <algorithm>
#include <cmath>
#include <gromlet/random.hpp>
#include <unordered_map>

#include "polish.hpp"

namespace gromlet::align {
namespace {

constexpr int kNoRow = -1;

/// For each node, how many have its colour once Weisfeiler-Lehman refinement is stable.
std::vector<int> lookalikes(const Network& network) {
  std::vector<std::uint64_t> hashes(network.colors.begin(), network.colors.end());
  std::unordered_map<std::uint64_t, int> counts;
  for (std::size_t classes = 0; counts.empty() || counts.size() > classes;) {
    throw_if_interrupted();
    classes = counts.size();
    std::vector<std::uint64_t> next = hashes;
    for (std::size_t n = 0; n < network.layers.size(); ++n) {
      for (const Entry& entry : network.layers[n].entries) {
        next[entry.row] += mix(mix(hashes[entry.column], n), {&entry.value, 1});
      }
    }
    counts.clear();
    for (Index node = 0; node < network.nodes(); ++node) {
      ++counts[hashes[node] = mix(next[node], 0)];
    }
  }
  std::vector<int> result(hashes.size());
  std::ranges::transform(hashes, result.begin(), [&](std::uint64_t hash) { return counts[hash]; });
  return result;
}

double entry_of(const Layer& layer, int row, int column) {
  const auto entries = layer.row(row);
  const auto found = std::ranges::lower_bound(entries, column, {}, &Entry::column);
  return found != entries.end() && found->column == column ? found->value : 0;
}

/// What a swap of two rows' columns conserves beyond what the gradient says: their own edge.
double swap_curvature(const Problem& problem, const Matching& matching, int first, int second) {
  const auto form = [](const Layer& layer, int a, int b) {
    return entry_of(layer, a, a) + entry_of(layer, b, b) - entry_of(layer, a, b) -
           entry_of(layer, b, a);
  };
  double sum = 0;
  for (std::size_t n = 0; n < problem.rows.layers.size(); ++n) {
    sum += problem.rows.layers[n].weight / 2 * form(problem.rows.layers[n], first, second) *
           form(problem.columns.layers[n], matching[first], matching[second]);
  }
  return sum;
}

/// For each node, half the sum of its squared weights to the nodes that `counts`.
template <class Counts>
std::vector<double> half_squares(const Network& network, const Counts& counts) {
  std::vector<double> sums(network.nodes());
  for (const Layer& layer : network.layers) {
    for (const auto& [row, column, value] : layer.entries) {
      sums[row] += counts(column) ? layer.weight * value * value / 2 : 0;
    }
  }
  return sums;
}

}  // namespace

std::vector<double> confidences(const Problem& problem, const Matching& matching,
                                double feature_weight, Context& context) {
  FloatMatrix cost;
  problem.write_feature_cost(feature_weight, cost, context);
  std::vector<double> own_features(matching.size());
  std::vector<int> owners(problem.columns.nodes(), kNoRow);
  for (int i = 0; i < problem.rows.nodes(); ++i) {
    own_features[i] = cost(i, matching[i]);
    owners[matching[i]] = i;
  }
  write_gradient(problem, matching, cost, cost, context);

  // As if the weights had Gaussian errors, of the size that the matching leaves.
  const Overlap overlap = overlap_of(problem, matching);
  const double errors = overlap.row_squares + overlap.column_squares - 2 * overlap.products;
  const double sharpness = std::min((overlap.either + 1) / std::max(errors, 0.1), 1e4);
  const std::vector<double> row_halves = half_squares(problem.rows, [](int) { return true; });
  const std::vector<double> column_halves =
      half_squares(problem.columns, [&](int column) { return owners[column] != kNoRow; });
  const std::vector<int> like_rows = lookalikes(problem.rows);
  const std::vector<int> like_columns = lookalikes(problem.columns);
  // A swap's own edge gives back no more than this, so most swaps need no closer look.
  std::vector<double> heaviest(problem.rows.nodes());
  for (const Layer& layer : problem.rows.layers) {
    for (const Entry& entry : layer.entries) {
      heaviest[entry.row] = std::max(heaviest[entry.row], 4 * entry.value * entry.value);
    }
  }
  std::vector<bool> is_known(problem.columns.nodes());
  for (const NodePair& pair : problem.known) {
    is_known[pair.second] = true;
  }

  std::vector<double> result(matching.size(), 1.0);
  context.parallel_for(problem.rows.nodes(), [&](Index i) {
    const int own = matching[i];
    double rivals = 1;
    for (int j = 0; j < problem.columns.nodes() && !is_known[own]; ++j) {
      const int other = owners[j];
      double loss = cost(i, j) - cost(i, own);
      loss += other == kNoRow ? column_halves[j] - column_halves[own]
                              : cost(other, own) - cost(other, j);
      if (j != own && !is_known[j] && sharpness * (loss - heaviest[i]) < 20) {
        loss -= other == kNoRow ? 0 : swap_curvature(problem, matching, static_cast<int>(i), other);
        rivals += std::exp(-sharpness * std::max(loss, 0.0));
      }
    }
    const double possible = 2 * std::min(row_halves[i], column_halves[own]);
    const double conserved = possible > 0 ? (own_features[i] - cost(i, own)) / possible : 1;
    const double alike = std::max(like_rows[i], like_columns[own]);
    result[i] = is_known[own] ? 1 : std::clamp(conserved, 0.0, 1.0) / std::max(rivals, alike);
  });
  return result;
}

}  // namespace gromlet::align
