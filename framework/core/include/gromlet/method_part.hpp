#pragma once

// For a method that is made of other methods.

#include <gromlet/archive.hpp>
#include <gromlet/component.hpp>
#include <gromlet/context.hpp>
#include <gromlet/graph.hpp>

namespace gromlet {

/// A method with its own feature steps and weight, as the host built it.
class MethodPart {
 public:
  /// Gives copies of the graphs as the method is to see them.
  using Featurizer = std::function<std::vector<Graph>(std::span<const Graph>, Context&)>;
  virtual ~MethodPart();

  virtual const Component& method() const = 0;
  virtual double weight() const = 0;
  /// As a pipeline has it, with every default.
  virtual const Value& spec() const = 0;
  /// Of the method and its feature steps.
  virtual void check_data(const DataOutline& data) const = 0;

  /// Without steps of its own, a part keeps the features that the graphs come with.
  virtual Archive fit_features(std::span<const Graph> training, Context& context) const = 0;
  virtual Featurizer featurizer(const Archive& fitted) const = 0;
};

using PartList = std::vector<std::shared_ptr<const MethodPart>>;

/// What Schema::methods() is filled with.
struct MethodParts {
  PartList listed;
  /// Builds one more, for a method that picks its parts by the data. Throws InputError.
  std::function<std::shared_ptr<const MethodPart>(const Value& spec)> make;
};

}  // namespace gromlet
