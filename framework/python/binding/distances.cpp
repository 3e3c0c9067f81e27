#include "distances.hpp"

#include <gromlet/blame.hpp>
#include <gromlet/toolkit/pairwise.hpp>

#include "host/data/feature_chain.hpp"
#include "host/run/data_check.hpp"
#include "host/run/planned_candidate.hpp"
#include "planning.hpp"

namespace gromlet::python {
namespace {

host::MethodPlan plan_distance(const host::Registry& registry, const Value& method) {
  // Asked first for the message, which lists the distances.
  registry.find(method.at("use").text(), {{Distance::kInterface}});
  return planned(registry, [&](const host::Builder& builder) {
    return host::plan_method(method, nullptr, builder);
  });
}

/// A distance, with its features fitted on some graphs.
struct Measure {
  Measure(Session& session, const host::MethodPlan& planned, const GraphList& graphs, long seed)
      : plan(planned),
        runtime(session.runtime(seed)),
        data(graphs.plan(plan.parts_used()), runtime),
        features(host::feature_steps(plan, session.registry(), data), data, runtime,
                 plan.method.parts) {
    host::warn_of_ignored_parts(plan.method.name, plan.parts_used(), data, runtime);
  }

  const Distance& distance() const { return plan.method.as<Distance>(); }
  std::vector<Prepared> prepare(const host::Dataset& graphs) {
    return distance().prepare_all(features.apply(graphs.all(), runtime), runtime);
  }

  const host::MethodPlan& plan;
  host::Runtime runtime;
  host::Dataset data;
  host::FeatureChain features;
};

}  // namespace

PlannedDistance::PlannedDistance(const host::Registry& registry, const Value& method)
    : plan_(plan_distance(registry, method)) {}

std::tuple<double, Matrix, Index, double, std::string> PlannedDistance::couple(
    Session& session, const GraphList& pair) const {
  Measure measure(session, plan_, pair, 0);
  const std::vector<Prepared> both = measure.prepare(measure.data);
  Matrix coupling;
  const auto [value, summary] = blaming(measure.distance(), [&] {
    return measure.distance().between(*both.at(0), *both.at(1), &coupling, measure.runtime);
  });
  return {value, std::move(coupling), summary.iterations, summary.gap, to_string(summary.stop)};
}

Matrix PlannedDistance::distances(Session& session, const GraphList* rows, const GraphList& columns,
                                  long seed) const {
  Measure measure(session, plan_, columns, seed);
  const std::vector<Prepared> prepared = measure.prepare(measure.data);
  if (rows == nullptr) {
    return pairwise_distances(measure.distance(), prepared, measure.runtime).values;
  }
  const host::Dataset others(rows->plan(measure.plan.parts_used()), measure.runtime);
  return cross_distances(measure.distance(), measure.prepare(others), prepared, measure.runtime)
      .values;
}

}  // namespace gromlet::python
