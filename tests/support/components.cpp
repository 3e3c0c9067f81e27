#include "support/components.hpp"

#include <hwy/targets.h>

#include <sstream>

#include "core/yaml.hpp"
#include "host/data/dataset.hpp"
#include "host/data/feature_chain.hpp"
#include "host/exec/runtime.hpp"

namespace gromlet::testing {
namespace {

const host::Registry& registry() {
  static const host::Registry kRegistry;
  return kRegistry;
}

}  // namespace

std::shared_ptr<const Component> make_component(const std::string& yaml, const char* interface) {
  return host::build_component(registry(), parse_yaml(yaml, "test"), {interface}).component;
}

Context& context(int threads) {
  static std::ostringstream ignored;
  static host::Console console(ignored, {.quiet = true});
  static host::Runtime one(console, 1, 0);
  static host::Runtime two(console, 2, 0);
  return threads == 1 ? one : two;
}

std::vector<Graph> read_graphs(const std::string& data) {
  host::Mistakes mistakes;
  const host::DataPlan plan = host::plan_data(parse_yaml(data, "test"), {registry(), mistakes});
  mistakes.throw_if_any();
  const host::Dataset dataset(plan, context());
  return {dataset.all().begin(), dataset.all().end()};
}

std::vector<Graph> with_features(const std::vector<Graph>& graphs, const std::string& features) {
  host::Mistakes mistakes;
  const auto steps = host::plan_features(parse_yaml(features, "test"), {registry(), mistakes});
  mistakes.throw_if_any();
  return host::FeatureChain(steps, GraphSpan(graphs), context(), GraphParts::all())
      .apply(graphs, context());
}

std::string input_error_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

void for_each_simd_target(const std::function<void()>& check) {
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    INFO("instruction set ", std::string(hwy::TargetName(target)));
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace gromlet::testing
