#pragma once

#include <gromlet/method_part.hpp>

#include "host/plan/method_plan.hpp"

namespace gromlet::host {

class PlannedPart final : public MethodPart {
 public:
  PlannedPart(MethodPlan plan, double weight);

  const Component& method() const override { return *plan_.method.component; }
  double weight() const override { return weight_; }
  const Value& spec() const override { return spec_; }
  void check_data(const DataOutline& data) const override;
  Archive fit_features(std::span<const Graph> training, Context& context) const override;
  Featurizer featurizer(const Archive& fitted) const override;

  const MethodPlan& plan() const { return plan_; }

 private:
  MethodPlan plan_;
  double weight_;
  Value spec_;
};

/// Builds the methods that `given` lists, and adds the graph parts that they use to `used`. Returns
/// the list with every default.
Value plan_parts(const Value& given, const Builder& builder, MethodParts& parts, GraphParts& used);

}  // namespace gromlet::host
