#pragma once

// How well predictions, clusters and rankings match the truth. All are fractions.

#include <gromlet/matrix.hpp>

namespace gromlet {

double sum_of(std::span<const double> values);
double mean_of(std::span<const double> values);

/// Counts, with a row per true class and a column per predicted class or cluster.
Matrix contingency(std::span<const int> truth, Index classes, std::span<const int> found,
                   Index columns);

double accuracy(const Matrix& confusion);
/// The mean recall of the classes that occur.
double balanced_accuracy(const Matrix& confusion);
/// The share of the largest class.
double majority_share(const Matrix& confusion);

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
