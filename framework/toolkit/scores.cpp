#include <algorithm>
#include <cmath>
#include <gromlet/toolkit/scores.hpp>
#include <numeric>

namespace gromlet {
namespace {

std::vector<double> counts_by_row(const Matrix& counts) {
  std::vector<double> sums(counts.rows());
  for (Index row = 0; row < counts.rows(); ++row) {
    sums[row] = sum_of(counts.row(row));
  }
  return sums;
}

double pairs_within(std::span<const double> sizes) {
  double pairs = 0;
  for (const double size : sizes) {
    pairs += size * (size - 1) / 2;
  }
  return pairs;
}

double entropy_of_counts(std::span<const double> counts) {
  const double total = sum_of(counts);
  double entropy = 0;
  for (const double count : counts) {
    entropy -= count > 0 ? count / total * std::log(count / total) : 0;
  }
  return entropy;
}

}  // namespace

void normalize_sum(std::span<double> values) {
  if (const double total = sum_of(values); total > 0) {
    for (double& value : values) {
      value /= total;
    }
  }
}

double sum_of(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

double mean_of(std::span<const double> values) { return sum_of(values) / values.size(); }

Matrix contingency(std::span<const int> truth, Index classes, std::span<const int> found,
                   Index columns) {
  Matrix counts(classes, columns);
  for (std::size_t i = 0; i < truth.size(); ++i) {
    ++counts(truth[i], found[i]);
  }
  return counts;
}

double accuracy(const Matrix& confusion) {
  double right = 0;
  for (Index row = 0; row < confusion.rows(); ++row) {
    right += confusion(row, row);
  }
  return right / sum_of(confusion.values());
}

double balanced_accuracy(const Matrix& confusion) {
  const std::vector<double> sizes = counts_by_row(confusion);
  double recalls = 0;
  double present = 0;
  for (Index row = 0; row < confusion.rows(); ++row) {
    if (sizes[row] > 0) {
      recalls += confusion(row, row) / sizes[row];
      ++present;
    }
  }
  return recalls / present;
}

double majority_share(const Matrix& confusion) {
  return std::ranges::max(counts_by_row(confusion)) / sum_of(confusion.values());
}

double quantile_of(std::vector<double> values, double share) {
  const auto at = values.begin() + static_cast<Index>(share * (std::ssize(values) - 1));
  std::ranges::nth_element(values, at);
  return *at;
}

bool beats_chance(double score, double chance, double trials) {
  return score == 1 || score > chance + 2 * std::sqrt(chance * (1 - chance) / trials);
}

ClusterScores cluster_scores(const Matrix& counts) {
  ClusterScores scores;
  const double items = sum_of(counts.values());
  if (items < 2) {
    return scores;
  }
  const std::vector<double> class_sizes = counts_by_row(counts);
  const std::vector<double> cluster_sizes = counts_by_row(counts.transposed());

  // Shares of all pairs of items.
  const double pairs = items * (items - 1) / 2;
  const double same_class = pairs_within(class_sizes) / pairs;
  const double same_cluster = pairs_within(cluster_sizes) / pairs;
  const double same_both = pairs_within(counts.values()) / pairs;
  scores.rand_index = 1 - same_class - same_cluster + 2 * same_both;
  const double together = 1.0 / counts.columns();
  scores.rand_index_chance = same_class * together + (1 - same_class) * (1 - together);
  const double expected = same_class * same_cluster;
  if (const double room = (same_class + same_cluster) / 2 - expected; room > 0) {
    scores.ari = (same_both - expected) / room;
  }

  const double entropies = entropy_of_counts(class_sizes) + entropy_of_counts(cluster_sizes);
  if (entropies > 0) {
    scores.nmi = std::max(0.0, 2 * (entropies - entropy_of_counts(counts.values())) / entropies);
  }
  return scores;
}

double area_under_roc(std::span<const double> positives, std::vector<double> negatives) {
  std::ranges::sort(negatives);
  double wins = 0;
  for (const double positive : positives) {
    const auto [first_tie, past_ties] =
        std::equal_range(negatives.begin(), negatives.end(), positive);
    wins += (first_tie - negatives.begin()) + 0.5 * (past_ties - first_tie);
  }
  return wins / positives.size() / negatives.size();
}

}  // namespace gromlet
