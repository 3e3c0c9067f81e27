#pragma once

#include "host/plan/builder.hpp"
#include "host/store/model_file.hpp"

namespace gromlet::host {

/// The interfaces whose components can be methods.
std::vector<std::string> method_interfaces(const Registry& registry);

/// A method with its features, checked but not yet fitted.
struct MethodPlan {
  Built method;
  std::optional<std::vector<Built>> features;  ///< Empty for the data's default.
  std::string saved_path;                      ///< Of the model that it starts from, if any.
  std::shared_ptr<const ModelFile> saved;

  /// Of the method and its features together.
  GraphParts parts_used() const;
  explicit operator bool() const { return static_cast<bool>(method); }
};

/// `shared_features` is the pipeline's own `features`, or null.
MethodPlan plan_method(const Value& given, const Value* shared_features, const Builder& builder);
/// For a model that is in memory. `given` is a map of the parameters to change.
MethodPlan plan_saved_method(Value given, std::shared_ptr<const ModelFile> saved,
                             const Builder& builder);

}  // namespace gromlet::host
