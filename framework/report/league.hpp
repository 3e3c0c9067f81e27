#pragma once

// Methods by data sets, from the results of several runs.

#include <gromlet/declared_score.hpp>

namespace gromlet::report {

/// One method's score on one data set.
struct Standing {
  std::string method;
  std::string data;
  DeclaredScore score;
  double value = 0;
  std::vector<double> folds = {};  ///< The score in each.
  std::string fold_key = {};       ///< Equal where the folds are the same.
  double test_share = 0;           ///< Test graphs over training graphs, in a fold.
};

/// `format` is text, csv, markdown or latex.
std::string league_table(const std::vector<Standing>& standings, const std::string& format);

}  // namespace gromlet::report
