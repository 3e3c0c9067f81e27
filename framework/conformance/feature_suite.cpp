#include <algorithm>
#include <gromlet/interfaces/feature_step.hpp>

#include "repeats.hpp"
#include "samples.hpp"
#include "scratch.hpp"

namespace gromlet::conformance {
namespace {

void expect_well_formed(const Graph& graph) {
  const Features& features = graph.features;
  expect_count("dense rows", features.dense.rows(), graph.nodes());
  expect_finite("the dense columns", features.dense.values());
  std::pair last(-1, 0);
  for (const auto& [node, column, value] : features.indicators) {
    const std::string entry = fmt::format("the entry ({}, {})", node, column);
    expect(node >= 0 && node < graph.nodes() && column >= 0 &&
               (column < features.indicator_columns || column >= Features::kFirstUnseenColumn),
           fmt::format("one-hot entries within {} x {}, or unseen", graph.nodes(),
                       features.indicator_columns),
           entry);
    expect(last < std::pair(node, column), "one-hot entries sorted by node, then column", entry);
    expect_finite("the one-hot columns", {{value}});
    last = {node, column};
  }
}

Archive features_of(const FeatureStep::Transform& transform, Graph graph) {
  transform(graph);
  Matrix indicators(0, 3);
  for (const auto& [node, column, value] : graph.features.indicators) {
    indicators.append_row(std::vector<double>{1.0 * node, 1.0 * column, value});
  }
  Archive result;
  result.put_matrix("dense columns", graph.features.dense);
  result.put_matrix("one-hot entries", indicators);
  return result;
}

void for_each_graph(const GraphSet& set, const std::function<void(const Graph&)>& check) {
  for (const auto* graphs : {&set.graphs, &set.others}) {
    for (const Graph& graph : *graphs) {
      on(shown(graph), [&] { check(graph); });
    }
  }
}

}  // namespace

void check_feature_step(const Subject& subject) {
  const auto& step = subject.as<FeatureStep>();
  Checks& checks = subject.checks;
  const auto fit = [&](const GraphSet& set) {
    return step.fit(GraphSpan(set.graphs), subject.context);
  };
  const std::vector<GraphSet> sets = accepted_sets(subject, [&](const GraphSet& set) {
    const Archive fitted = fit(set);
    features_of(step.transform(fitted), set.graphs.back());
  });
  if (sets.empty()) {
    return;
  }
  const auto transformed =
      [&](const std::function<void(const Graph&, const Graph&, const Features&)>& check) {
        return each(sets, [&step, &fit, check](const GraphSet& set) {
          const Archive fitted = fit(set);
          const FeatureStep::Transform transform = step.transform(fitted);
          Graph first = set.graphs[0];
          transform(first);
          for_each_graph(set, [&](const Graph& before) {
            Graph after = before;
            transform(after);
            check(before, after, first.features);
          });
        });
      };

  checks.run("well-formed columns",
             transformed([](const Graph& /*before*/, const Graph& after, const Features& first) {
               expect_well_formed(after);
               expect_count("dense columns, as the first graph has", after.features.dense.columns(),
                            first.dense.columns());
               expect_count("one-hot columns, as the first graph has",
                            after.features.indicator_columns, first.indicator_columns);
             }));
  checks.run("changes only the features",
             transformed([](const Graph& before, const Graph& after, const Features& /*first*/) {
               expect_same(contents_of(after), contents_of(before), "as before the step");
             }));
  checks.run("save and load", each(sets, [&](const GraphSet& set) {
               const Archive fitted = fit(set);
               const FeatureStep::Transform original = step.transform(fitted);
               // Another instance, and an archive that is gone by the time of the first call.
               const host::Built fresh =
                   host::build_component(subject.registry, subject.spec, {FeatureStep::kInterface});
               const auto loaded = fresh.as<FeatureStep>().transform(through_model_file(fitted));
               for_each_graph(set, [&](const Graph& graph) {
                 expect_same(features_of(loaded, graph), features_of(original, graph),
                             "as before saving");
               });
             }));

  std::vector<Call> calls = calls_for(sets, [&](const GraphSet& set, Context& context) {
    return step.fit(GraphSpan(set.graphs), context);
  });
  for (const GraphSet& set : sets) {
    const auto transform = std::make_shared<FeatureStep::Transform>(step.transform(fit(set)));
    for_each_graph(set, [&](const Graph& graph) {
      calls.push_back({set.name + "\n" + shown(graph), [transform, &graph](Context& /*context*/) {
                         return features_of(*transform, graph);
                       }});
    });
  }
  check_repeats_and_schedules(subject, calls);
}

}  // namespace gromlet::conformance
