#include "plugins/models/mutants.hpp"

#include <algorithm>
#include <cmath>
#include <gromlet/figures.hpp>
#include <gromlet/interfaces/model.hpp>
#include <sstream>

#include "core/yaml.hpp"
#include "host/data/feature_chain.hpp"
#include "host/exec/runtime.hpp"
#include "host/plan/method_plan.hpp"
#include "host/store/folder.hpp"

namespace gromlet::testing {
namespace {

constexpr const char* kSampleMethods = R"(
- {use: frame, atoms: 2, atom_size: 2, iterations: 1, rounds: 1}
- {use: frame, atoms: 2, atom_size: [2, 3], iterations: 1, rounds: 1, regularizer: redundancy,
   distance: {use: semi-relaxed-fgw, q: 1}, features: [degree, labels, max-abs-per-graph]}
- {use: ss-frame, atoms_per_class: 1, atom_size: 2, iterations: 1, rounds: 1, features: labels}
- {use: online-frame, atoms: 2, atom_size: 2, batch_size: 2, passes: 1}
- {use: distance-kernel, repair: true, distance: {structure: shortest-path}}
- {use: flg}
- {use: flg, node_kernel: gaussian}
- {use: lg, features: degree}
- {use: mlg, radii: [1, 2], landmarks: 4, rank: 2}
- {use: mlg, radii: [1], landmarks: 3, rank: 2, node_kernel: equality, features: labels}
- {use: mlg-exact, radii: [1], features: [labels]}
- {use: wl, iterations: 1, features: [{use: wl-labels, iterations: 1}]}
- {use: mlg, radii: [1], landmarks: 3, rank: 2, adapt: true}
- {use: wl-oa, iterations: 1, output: features}
- {use: paths, length: 2, similarity: min-max}
- {use: pyramid-match, dimensions: 1, levels: 2}
- {use: random-walk, steps: 2}
- {use: sum, parts: [{use: ldp, bins: 2}, {use: wwl, features: [labels]}]}
- {use: auto, seconds: 0}
- {use: product, parts: [{use: wl, iterations: 0}]}
- {use: fgsd, bins: 3}
- {use: ldp, bins: 3}
- {use: feather, steps: 1, points: 2}
- {use: linear-fgw, iterations: 1}
- {use: gdl, atoms: 2, iterations: 1}
- {use: gwf, atoms: 2, iterations: 1}
- {use: srgw, atom_size: 3, iterations: 1}
- {use: shortest-path, features: [labels, standardize]}
)";

struct Quiet {
  std::ostringstream ignored;
  host::Console console{ignored, {.quiet = true}};
  host::Runtime context{console, 1, 0};
};

Graph sample_graph(int number) {
  Random random(number);
  Graph graph;
  graph.id = std::to_string(number);
  graph.graph_class = number % 2 == 0 ? "even" : "odd";
  graph.adjacency = Adjacency(4, {{Edge{0, 1}, {1, 2, 1.0 + number % 3}, {3, number % 3}}});
  graph.labels = {{"a", "b", "a", std::to_string(number / 2)}};
  graph.attributes = Matrix(4, 1);
  std::ranges::generate(graph.attributes.values(), [&] { return random.normal(); });
  return graph;
}

template <class Items>
auto& any_of_them(Items& items, Random& random) {
  return *std::next(items.begin(), random.below(std::ssize(items)));
}

double odd_number(double old, Random& random) {
  const std::vector<double> numbers = {
      0,     1,      -1,   2,      3,          0.5,    old + 1,    old - 1, -old, 1e-300,
      1e300, -1e300, 1e30, 0x1p30, 0x1p30 - 1, 0x1p31, 0x1p31 - 2, 0x1p63,  1e5,  NAN};
  return any_of_them(numbers, random);
}

void mutate_array(Archive::Array& array, Random& random) {
  std::vector<Index>& shape = array.shape;
  const Index choice = random.below(10);
  if (choice < 5 && !array.values.empty()) {
    double& value = any_of_them(array.values, random);
    value = choice == 0 ? any_of_them(array.values, random) : odd_number(value, random);
    return;
  }
  if (choice == 5) {
    std::ranges::fill(array.values, odd_number(0, random));
  } else if (choice == 6 || shape.empty()) {
    shape.resize(1 + random.below(2), 1);
  } else {
    Index& side = any_of_them(shape, random);
    side = choice == 7 ? 0 : std::max<Index>(0, side + (choice == 8 ? 1 : -1));
  }
  Index size = 1;
  for (const Index side : shape) {
    size *= side;
  }
  array.values.resize(size, array.values.empty() ? 1 : array.values.back());
}

/// Parameters stay small: a model may ask for a billion iterations, and that is no fault.
Value odd_value(const Value& old, bool is_parameter, Random& random) {
  static const Value kOthers = parse_yaml(
      "[0, 1, 2, 3, -1, 0.5, 1e-300, 1e300, '', x, auto, none, true, false, null, [], [1], [[1]], "
      "{}]",
      "");
  static const Value kNames = parse_yaml(
      "[frame, ss-frame, online-frame, fgw, semi-relaxed-fgw, flg, lg, mlg, mlg-exact, wl, "
      "shortest-path, distance-kernel, dot, gaussian, labels, attributes, degree, standardize, "
      "wl-labels, heat]",
      "");
  if (old.is_number() && !is_parameter && random.below(3) > 0) {
    const double number = odd_number(old.real(), random);
    return std::abs(number) < 1e18 && number == std::floor(number)
               ? Value(static_cast<long>(number))
               : Value(number);
  }
  return any_of_them((old.is_text() && is_parameter ? kNames : kOthers).items(), random);
}

void mutate_value(Value& value, bool is_parameter, Random& random) {
  const Index choice = random.below(12);
  const auto drop_one = [&](auto& parts) {
    parts.erase(parts.begin() + random.below(std::ssize(parts)));
  };
  if (choice > 0 && !value.members().empty()) {
    if (choice < 3) {
      drop_one(value.members());
    } else {
      mutate_value(any_of_them(value.members(), random).value, is_parameter, random);
    }
  } else if (choice > 0 && !value.items().empty()) {
    if (choice < 4) {
      drop_one(value.items());
    } else if (choice < 7) {
      value.append(any_of_them(value.items(), random));
    } else {
      mutate_value(any_of_them(value.items(), random), is_parameter, random);
    }
  } else {
    value = odd_value(value, is_parameter, random);
  }
}

void mutate_archive(Archive& archive, Random& random) {
  const Index choice = random.below(12);
  if (choice < 4 || archive.arrays.empty()) {
    mutate_value(archive.values, false, random);
    return;
  }
  auto& [name, array] = any_of_them(archive.arrays, random);
  if (choice == 4) {
    archive.arrays.erase(std::string(name));
  } else if (choice == 5) {
    array = any_of_them(archive.arrays, random).second;
  } else {
    mutate_array(array, random);
  }
}

}  // namespace

SampleModels::SampleModels(const host::Registry& registry) : registry_(registry) {
  for (int number = 0; number < 5; ++number) {
    graphs_.push_back(sample_graph(number));
  }
  const auto training = std::span(graphs_).first(4);  // The last one has a new label.
  const Value features = parse_yaml("[attributes, standardize, labels]", "");
  Quiet quiet;
  for (const Value methods = parse_yaml(kSampleMethods, ""); const Value& spec : methods.items()) {
    host::Mistakes mistakes;
    const host::MethodPlan plan = host::plan_method(spec, &features, {registry, mistakes});
    mistakes.throw_if_any();
    const host::FeatureChain chain(*plan.features, GraphSpan(training), quiet.context,
                                   plan.method.parts);
    const std::vector<Graph> featured = chain.apply(training, quiet.context);
    const auto model = plan.method.as<Trainable>().fit(GraphSpan(featured), quiet.context);
    models_.push_back({plan.method.resolved, host::resolved_features(*plan.features), 0,
                       model->save(), chain.fitted()});
  }
}

void SampleModels::use(host::ModelFile model) const {
  host::Mistakes mistakes;
  const host::MethodPlan plan = host::plan_saved_method(
      Value::map(), std::make_shared<host::ModelFile>(std::move(model)), {registry_, mistakes});
  mistakes.throw_if_any();
  Quiet quiet;
  const host::FeatureChain chain(plan.features.value(), plan.saved->fitted_features,
                                 plan.method.parts);
  const auto& method = plan.method.as<Trainable>();
  const auto loaded = method.load(plan.saved->model);
  const std::vector<Graph> featured = chain.apply(std::span(graphs_).last(3), quiet.context);
  host::DiscardedOutputs outputs;
  loaded->apply(GraphSpan(featured), {.csv = true, .libsvm = true}, outputs, quiet.context);
  for (const auto& make_figure : outputs.figures()) {
    make_figure();
  }
  loaded->metrics();
  loaded->chosen();
  method.resume(loaded->save(), GraphSpan(featured), quiet.context);
}

host::ModelFile mutated(host::ModelFile model, Random& random) {
  const Index choice = random.below(12);
  if (choice < 2) {
    mutate_value(model.method, true, random);
  } else if (choice == 2) {
    mutate_value(model.features, true, random);
  } else {
    mutate_archive(choice < 5 ? model.fitted_features : model.model, random);
  }
  return model;
}

}  // namespace gromlet::testing
