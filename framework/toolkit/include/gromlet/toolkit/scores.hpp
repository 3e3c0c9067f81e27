#pragma once

// How well predictions, clusters and rankings match the truth. All are fractions.

#include <gromlet/matrix.hpp>

namespace gromlet {

double sum_of(std::span<const double> values);
double mean_of(std::span<const double> values);
/// Scales `values` to sum to 1, unless they sum to 0.
void normalize_sum(std::span<double> values);
/// The value that this share of the others is below. There must be one.
double quantile_of(std::vector<double> values, double share);

/// Counts, with a row per true class and a column per predicted class or cluster.
Matrix contingency(std::span<const int> truth, Index classes, std::span<const int> found,
                   Index columns);

double accuracy(const Matrix& confusion);
/// The mean recall of the classes that occur.
double balanced_accuracy(const Matrix& confusion);
/// The share of the largest class.
double majority_share(const Matrix& confusion);

/// Whether a share of right answers in so many `trials` is two standard errors above `chance`.
bool beats_chance(double score, double chance, double trials);
/// What to try when a method's score does not.
inline constexpr const char* kCureForChance =
    "check with 'gromlet inspect' that the right fields are read, then try other 'features', such "
    "as 'wl-labels' or 'degree', or another method";

struct ClusterScores {
  double rand_index = 1;
  /// What dealing the items at random into as many equally likely clusters would score.
  double rand_index_chance = 1;
  double ari = 1;  ///< Hubert and Arabie's adjusted Rand index.
  double nmi = 1;  ///< Mutual information over the arithmetic mean of the entropies.
};
ClusterScores cluster_scores(const Matrix& counts);

/// The chance that a positive scores above a negative; ties count half. Neither may be empty.
double area_under_roc(std::span<const double> positives, std::vector<double> negatives);

}  // namespace gromlet
