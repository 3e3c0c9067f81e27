#include <algorithm>
#include <gromlet/figures.hpp>
#include <numeric>

namespace gromlet {
namespace {

using Chain = std::vector<int>;

/// Positive if the front half of `chain` is more strongly linked to `other` than its back half.
double pull_on_front(const Chain& chain, const Chain& other, const Matrix& links) {
  double pull = 0;
  for (Index place = 0; place < std::ssize(chain); ++place) {
    for (const int node : other) {
      pull += ((std::ssize(chain) - 1) / 2.0 - place) * links(chain[place], node);
    }
  }
  return pull;
}

/// The two chains with the largest mean link, the earlier first.
std::pair<Index, Index> closest_chains(const std::vector<Chain>& chains, const Matrix& totals) {
  std::pair<Index, Index> closest = {0, 0};
  double best = 0;
  for (Index i = 0; i < totals.rows(); ++i) {
    for (Index j = i + 1; j < totals.rows(); ++j) {
      if (chains[i].empty() || chains[j].empty()) {
        continue;
      }
      const double mean = totals(i, j) / (chains[i].size() * chains[j].size());
      if (closest.second == 0 || mean > best) {
        closest = {i, j};
        best = mean;
      }
    }
  }
  return closest;
}

}  // namespace

std::vector<int> block_order(const Matrix& structure, bool lengths) {
  const Index count = structure.rows();
  Chain order(count);
  std::iota(order.begin(), order.end(), 0);
  if (count < 2 || count > HeatMap::kMostRows) {
    return order;
  }
  // Shared neighbours count too: in a 0/1 matrix, an edge within a block ties with one between.
  Matrix direct(count, count);
  for (const auto& [from, to, weight] : edges_of(structure, lengths)) {
    direct(from, to) = direct(to, from) = weight;
  }
  Matrix links = direct;
  std::vector<Chain> chains;
  for (const int i : order) {
    chains.push_back({i});
    for (const int j : order) {
      const auto row = direct.row(i);
      links(i, j) += std::inner_product(row.begin(), row.end(), direct.row(j).begin(), 0.0) / count;
    }
  }
  // Average linkage, joining the chains at their more strongly linked ends.
  Matrix totals = links;
  for (Index joins = 1; joins < count; ++joins) {
    const auto [i, j] = closest_chains(chains, totals);
    if (pull_on_front(chains[i], chains[j], links) > 0) {
      std::ranges::reverse(chains[i]);
    }
    if (pull_on_front(chains[j], chains[i], links) < 0) {
      std::ranges::reverse(chains[j]);
    }
    chains[i].insert(chains[i].end(), chains[j].begin(), chains[j].end());
    chains[j].clear();
    for (Index other = 0; other < count; ++other) {
      totals(other, i) = totals(i, other) += totals(j, other);
    }
  }
  return chains.front();
}

}  // namespace gromlet
