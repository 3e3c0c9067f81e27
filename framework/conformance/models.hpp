#pragma once

// What dictionaries and graph kernels both promise, as Trainables.

#include <gromlet/interfaces/model.hpp>

#include "samples.hpp"

namespace gromlet::conformance {

struct Fitted : GraphSet {
  std::shared_ptr<const Model> model;
};

/// What a model says of some graphs, a row for each.
using RowsOf = std::function<Matrix(const Model&, std::span<const Graph>, Context&)>;

/// The model of each set that the method takes.
std::vector<Fitted> fitted_sets(const Subject& subject, const RowsOf& rows_of);
void check_models(const Subject& subject, const std::vector<Fitted>& sets, const RowsOf& rows_of);

std::unique_ptr<Model> fit_on(const Subject& subject, std::span<const Graph> graphs);
/// The others, and one training graph.
std::vector<Graph> queries_of(const GraphSet& set);
std::vector<Graph> all_shuffled(std::vector<Graph> graphs);

template <class Kind>
const Kind& model_as(const Model& model, const char* kind) {
  const auto* found = dynamic_cast<const Kind*>(&model);
  if (found == nullptr) {
    throw Violation{fmt::format("a {}", kind), "another kind of Model"};
  }
  return *found;
}

}  // namespace gromlet::conformance
