#include "host/data/feature_chain.hpp"

#include <algorithm>
#include <gromlet/blame.hpp>
#include <map>

namespace gromlet::host {

std::vector<Built> plan_features(const Value& spec, const Builder& builder) {
  std::vector<Built> steps;
  for (const Value& step : spec.is_list() ? spec.items() : std::vector{spec}) {
    steps.push_back(builder.build(step, {FeatureStep::kInterface}));
  }
  return steps;
}

std::vector<Built> default_features(const Registry& registry, const NodeFields& fields) {
  std::multimap<int, std::string> names;
  for (const Registered& candidate : registry.of(FeatureStep::kInterface)) {
    const auto step = std::dynamic_pointer_cast<FeatureStep>(candidate.create());
    if (const auto position = step->default_position(fields)) {
      names.emplace(*position, candidate.name);
    }
  }
  std::vector<Built> steps;
  for (const auto& [position, name] : names) {
    steps.push_back(build_component(registry, name, {FeatureStep::kInterface}));
  }
  return steps;
}

FeatureChain::FeatureChain(const std::vector<Built>& steps, const GraphStream& graphs,
                           Context& context, GraphParts method_parts) {
  for (const Built& step : steps) {
    output_parts_ = step.parts;
    const FeaturedStream so_far(graphs, *this, context);
    const GraphStream& input = steps_.empty() ? graphs : so_far;
    fitted_.put_part(std::to_string(steps_.size()), blaming(*step.component, [&] {
                       return step.as<FeatureStep>().fit(input, context);
                     }));
    add(step);
  }
  output_parts_ = method_parts;
}

FeatureChain::FeatureChain(const std::vector<Built>& steps, Archive fitted, GraphParts method_parts)
    : fitted_(std::move(fitted)), output_parts_(method_parts) {
  for (const Built& step : steps) {
    add(step);
  }
}

GraphParts FeatureChain::parts_used() const { return parts_used_by(steps_) | output_parts_; }

void FeatureChain::add(const Built& step) {
  transforms_.push_back(blaming(*step.component, [&] {
    return step.as<FeatureStep>().transform(fitted_.part(std::to_string(steps_.size())));
  }));
  steps_.push_back(step);
}

std::vector<Graph> FeatureChain::apply(std::span<const Graph> graphs, Context& context) const {
  std::vector<Graph> featured(graphs.size());
  context.parallel_for(std::ssize(graphs), [&](Index i) {
    Graph& graph = featured[i] = graphs[i];
    graph.features = {Matrix(graph.nodes(), 0), {}, 0};
    graph.drop_details_of_removed_edges();  // A task may have hidden some.
    const auto details = graph.details;
    for (std::size_t step = 0; step < steps_.size(); ++step) {
      graph.keep_parts(steps_[step].parts);
      blaming(*steps_[step].component, [&] { transforms_[step](graph); });
      graph.details = details;
    }
    graph.keep_parts(output_parts_);
  });
  return featured;
}

Value resolved_features(const std::vector<Built>& steps) {
  Value list = Value::list();
  for (const Built& step : steps) {
    // An empty list says nothing, and a step that has nothing else to say is just its name.
    const bool is_bare =
        std::ranges::all_of(step.resolved.members(), [](const Value::Member& member) {
          return member.key == "use" || (member.value.is_list() && member.value.items().empty() &&
                                         member.value.where.file.empty());
        });
    list.append(is_bare ? Value(step.name) : step.resolved);
  }
  return list;
}

void FeaturedStream::for_each_batch(Index batch_size, const Visitor& visit) const {
  if (const auto graphs = graphs_.if_made(); !graphs.empty()) {
    GraphSpan(graphs).for_each_batch(batch_size, visit);
    return;
  }
  plain_.for_each_batch(batch_size, [&](auto batch) { visit(chain_.apply(batch, context_)); });
}

void FeaturedStream::for_each_shuffled_batch(Index batch_size, unsigned long seed,
                                             const Visitor& visit) const {
  plain_.for_each_shuffled_batch(batch_size, seed,
                                 [&](auto batch) { visit(chain_.apply(batch, context_)); });
}

std::span<const Graph> FeaturedStream::all() const {
  return graphs_.get([&] { return chain_.apply(plain_.all(), context_); });
}

}  // namespace gromlet::host
