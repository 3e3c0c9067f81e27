#pragma once

// Which graphs train and which are tested.

#include <cstdint>

#include "targets.hpp"

namespace gromlet::predict {

/// Positions of graphs, ascending. Training graphs are all labelled.
struct Split {
  std::vector<int> training;
  std::vector<int> test;
};

/// One split of the experiment, with the splits of its training graphs that make every choice.
struct Fold {
  Split split;
  std::vector<Split> inner;
  int repeat = 0;
  int number = 0;
};

/// Deals `graphs` into `count` test sets with equal shares of each stratum. Graphs with the same
/// entry in `groups` stay together. Splits with an empty side are left out.
std::vector<Split> stratified_splits(std::span<const int> graphs, int count, const Targets& targets,
                                     std::span<const int> groups, std::uint64_t seed);

/// Whether any graph is marked for testing.
bool has_given_split(std::span<const Graph> graphs);
/// Each graph's entry in a table of ids and folds.
std::vector<std::string> read_fold_names(const std::string& path, std::span<const Graph> graphs);
/// From a name for each graph. If those are "train", "valid" and "test", there is one fold, which
/// trains on the first two and makes its choices on "valid". Otherwise each name is a fold's test
/// set.
std::vector<Fold> given_folds(std::span<const std::string> names, std::span<const Graph> graphs,
                              const Targets& targets);

}  // namespace gromlet::predict
