#pragma once

// Which graphs train and which are tested.

#include <cstdint>
#include <gromlet/toolkit/classes.hpp>

namespace gromlet::classify {

/// Positions of graphs, ascending. Training graphs all have a class.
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

/// Deals `graphs` into `count` test sets with equal shares of each class. Graphs with the same
/// entry in `groups` stay together. Splits with an empty side are left out.
std::vector<Split> stratified_splits(std::span<const int> graphs, int count, const Classes& classes,
                                     std::span<const int> groups, std::uint64_t seed);

/// Throws InputError unless there are at least two classes, and they are not measurements.
void require_classes(const Classes& classes);

/// Whether any graph is marked for testing.
bool has_given_split(std::span<const Graph> graphs);
/// Trains on "train" and "valid" and tests on "test". Its inner split, if any, tests on "valid".
Fold given_fold(std::span<const Graph> graphs);

}  // namespace gromlet::classify
