// A damaged model must be applied or refused, and never crash. tests/fuzz searches more deeply.

#include <algorithm>
#include <set>

#include "core/yaml.hpp"
#include "plugins/models/mutants.hpp"
#include "support/components.hpp"
#include "support/files.hpp"

namespace gromlet::testing {
namespace {

const host::Registry& all_plugins() {
  static const host::Registry kRegistry;
  return kRegistry;
}

const SampleModels& sample_models() {
  static const SampleModels kModels(all_plugins());
  return kModels;
}

TEST_CASE("the sample models work, and have every component that loads anything") {
  std::set<std::string> used;
  for (const host::ModelFile& model : sample_models().all()) {
    sample_models().use(model);
    used.insert(model.method.at("use").text());
    for (const Value& step : model.features.items()) {
      used.insert(step.is_map() ? step.at("use").text() : step.text());
    }
  }
  for (const std::string& name :
       all_plugins().names({{"features", "dictionary", "graph-kernel", "graph-embedding"}})) {
    INFO(name);
    CHECK(used.contains(name));
  }
}

host::ModelFile sample_model(const std::string& method) {
  return *std::ranges::find(sample_models().all(), method,
                            [](const auto& model) { return model.method.at("use").text(); });
}

std::string refusal_of(const host::ModelFile& model) {
  return input_error_of([&] { sample_models().use(model); });
}

TEST_CASE("damage that would hang a solver, or leave no model to load, is refused") {
  host::ModelFile model = sample_model("distance-kernel");
  std::ranges::fill(model.model.arrays.at("graphs/masses").values, 2);
  CHECK_CONTAINS(refusal_of(model), "masses do not sum to 1");

  model = sample_model("frame");
  model.model.arrays.at("atoms/0/features").values[0] = 1e300;
  CHECK_CONTAINS(refusal_of(model), "overflow");

  model.method = Value::map({{"use", "fgw"}});
  CHECK_CONTAINS(refusal_of(model), "its method is a distance");
}

TEST_CASE("a model that is damaged behind valid checksums is applied or refused") {
  constexpr int kMutants = 150;
  for (const host::ModelFile& model : sample_models().all()) {
    int refused = 0;
    for (int seed = 0; seed < kMutants; ++seed) {
      INFO(to_flow_yaml(model.method), ", seed ", seed);
      Random random(seed);
      const std::string file = host::to_npz(mutated(model, random));
      refused +=
          input_error_of([&] { sample_models().use(host::from_npz(file, "m")); }).empty() ? 0 : 1;
    }
    CHECK(refused > 0);
    CHECK(refused < kMutants);
  }
}

}  // namespace
}  // namespace gromlet::testing
