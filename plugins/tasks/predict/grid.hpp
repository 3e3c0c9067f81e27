#pragma once

#include <gromlet/component.hpp>

#include "targets.hpp"

namespace gromlet::predict {

/// A learner with one value for each of its parameters. Those that it lacks are 0.
struct Setting {
  std::string learner;
  double c = 0;
  double gamma = 0;
  int neighbors = 0;
  std::string input = {};  ///< What it reads of a dictionary.
  double penalty = 0;

  /// `key` is what the task calls its learners.
  Value describe(const std::string& key) const;
};

/// The values to choose from.
struct Grid {
  std::vector<std::string> learners = {"auto"};
  std::vector<std::string> inputs = {"embedding", "pooled"};
  std::vector<double> c = {0.1, 1, 10, 100};
  std::vector<double> gamma = {0.5, 2, 8, 32};
  std::vector<int> neighbors = {1, 3, 5, 9, 15};
  std::vector<double> penalty = {0.001, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 100};

  /// How the method's rows are made.
  enum class Rows { kOwn, kOfModel, kOfLandmarks };
  /// Those that apply. Settings that share a kernel are adjacent.
  std::vector<Setting> settings(const Component& method, const Targets& targets, Rows rows) const;

 private:
  std::vector<std::string> inputs_for(const Component& method, Index graphs) const;
  void add_settings(const std::string& learner, const std::string& input, bool on_kernel,
                    std::vector<Setting>& all) const;
};

}  // namespace gromlet::predict
