#include "grid.hpp"

#include <fmt/core.h>

#include <gromlet/toolkit/pooling.hpp>

namespace gromlet::predict {

Value Setting::describe(const std::string& key) const {
  Value described = Value::map({{key, learner}});
  if (!input.empty()) {
    described.set("input", input);
  }
  for (const auto& [name, value] : {std::pair("c", c), {"gamma", gamma}, {"penalty", penalty}}) {
    if (value > 0) {
      described.set(name, value);
    }
  }
  if (neighbors > 0) {
    described.set("neighbors", neighbors);
  }
  return described;
}

std::vector<std::string> Grid::inputs_for(const Component& method, Index graphs) const {
  if (!method.abilities().has_atoms) {
    return {""};
  }
  std::vector<std::string> usable = inputs;
  if (graphs > kMostPooledGraphs) {
    std::erase(usable, "pooled");
  }
  if (usable.empty()) {
    throw InputError(
        fmt::format("the input 'pooled' takes at most {} graphs, and there are {}; use "
                    "'embedding', or set 'data.limit'",
                    kMostPooledGraphs, graphs));
  }
  return usable;
}

void Grid::add_settings(const std::string& learner, const std::string& input, bool on_kernel,
                        std::vector<Setting>& all) const {
  if (learner == "neighbors") {
    for (const int count : neighbors) {
      all.push_back({learner, 0, 0, count, input});
    }
    return;
  }
  const bool is_ridge = learner == "ridge";
  for (const double width : on_kernel ? std::vector{0.0} : gamma) {
    for (const double value : is_ridge ? penalty : c) {
      all.push_back({learner, is_ridge ? 0 : value, width, 0, input, is_ridge ? value : 0});
    }
  }
}

std::vector<Setting> Grid::settings(const Component& method, const Targets& targets,
                                    Rows rows) const {
  const bool takes_svm = targets.have_equal_importance() && rows != Rows::kOfLandmarks;
  std::vector<Setting> all;
  for (const std::string& given : learners) {
    const std::string learner =
        given != "auto" ? given : (targets.are_classes && takes_svm ? "svm" : "ridge");
    if (rows == Rows::kOfLandmarks && learner != "ridge") {
      throw InputError(
          "with 'landmarks', only ridge can learn; choose that, or set 'landmarks: 0'");
    }
    if (learner == "svm" && !takes_svm) {
      throw InputError("the SVM takes no weights for single graphs; choose ridge or neighbors");
    }
    if (learner == "own") {
      all.push_back({learner});
      continue;
    }
    if (given == "auto" && method.abilities().gives_distances() && rows != Rows::kOfLandmarks) {
      add_settings("neighbors", "", false, all);
    }
    for (const std::string& input : rows == Rows::kOwn ? inputs_for(method, targets.values.rows())
                                                       : std::vector<std::string>(1)) {
      add_settings(learner, input, method.abilities().gives_kernel(), all);
    }
  }
  return all;
}

}  // namespace gromlet::predict
