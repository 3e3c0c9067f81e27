#pragma once

#include "host/data/dataset.hpp"
#include "host/data/feature_chain.hpp"
#include "host/exec/runtime.hpp"
#include "host/plan/pipeline.hpp"

namespace gromlet::host {

/// The method's feature steps, or the default ones for the data.
std::vector<Built> feature_steps(const MethodPlan& method, const Registry& registry,
                                 const Dataset& data);

/// Fits the method, and has it warn of a model that says nothing.
std::unique_ptr<Model> fit_and_judge(const Trainable& method, const GraphStream& graphs,
                                     Context& context);

/// One tune point of a setup, on its data.
class PlannedCandidate final : public Candidate {
 public:
  PlannedCandidate(const Setup& setup, const TunePoint& point, const Registry& registry,
                   const Dataset& data, Runtime& context);

  const Component& method() const override { return *plan().method.component; }
  const Value& choices() const override { return choices_; }
  bool pretrained() const override { return plan().saved != nullptr; }
  std::vector<Graph> with_features(std::span<const Graph> graphs,
                                   std::span<const Graph> training) const override;
  std::unique_ptr<Model> fit(const GraphStream& graphs) const override;
  std::shared_ptr<const Representation> remember(
      const std::string& slot, std::uint64_t key,
      const std::function<Representation()>& compute) const override;
  std::unique_ptr<Candidate> for_part(const MethodPart& part) const override;

  const MethodPlan& plan() const { return *plan_; }
  const std::vector<Built>& steps() const { return steps_; }
  /// A saved model's features stay as they were fitted.
  FeatureChain fit_features(const GraphStream& training) const;

 private:
  const MethodPlan* plan_;
  const Value& choices_;
  std::vector<Built> steps_;
  bool is_part_ = false;
  Runtime& context_;
  RepresentationCaches& caches_;
  std::string cache_prefix_;
};

}  // namespace gromlet::host
