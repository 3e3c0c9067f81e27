#pragma once

// Damaged models that pass their checksums. tests/fuzz uses these too.

#include <gromlet/graph.hpp>
#include <gromlet/random.hpp>

#include "host/plugins/registry.hpp"
#include "host/store/model_file.hpp"

namespace gromlet::testing {

/// A tiny model of each method. Between them, they have every feature step.
class SampleModels {
 public:
  explicit SampleModels(const host::Registry& registry);

  const std::vector<host::ModelFile>& all() const { return models_; }
  /// Loads it, applies it with every output, saves it again, and trains it further.
  void use(host::ModelFile model) const;

 private:
  const host::Registry& registry_;
  std::vector<Graph> graphs_;
  std::vector<host::ModelFile> models_;
};

/// With one change to an array, a stored value, a parameter or the list of feature steps.
host::ModelFile mutated(host::ModelFile model, Random& random);

}  // namespace gromlet::testing
