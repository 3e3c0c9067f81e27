#pragma once

#include <gromlet/archive.hpp>
#include <gromlet/component.hpp>
#include <gromlet/context.hpp>
#include <gromlet/graph.hpp>
#include <gromlet/outputs.hpp>

namespace gromlet {

struct Representation;  // In <gromlet/interfaces/task.hpp>.

struct ApplyOptions {
  bool csv = false;     ///< Also CSV, with the graphs' own ids.
  bool libsvm = false;  ///< Also LIBSVM's precomputed format, for kernels.
  bool node_embeddings = true;
  Archive* census = nullptr;  ///< Gets Model::census_of() the graphs, if that comes at no cost.
};

/// What a method learned. It may refer to its method, which outlives it.
class Model {
 public:
  virtual ~Model();

  virtual Archive save() const = 0;
  /// Writes what the model says of `graphs`, and returns a map of metrics. The task `fit` and the
  /// command `apply` both come here, so that they agree.
  virtual Value apply(const GraphStream& graphs, const ApplyOptions& options, Outputs& outputs,
                      Context& context) const = 0;

  /// A row for each graph, of the kind that the method's abilities() name.
  virtual Representation representation_of(std::span<const Graph> graphs, Context& context) const;
  /// A row for each node of each graph in turn, if the abilities() say so.
  virtual Matrix embed_nodes(const GraphStream& graphs, Context& context) const;
  /// A map of figures about the training.
  virtual Value metrics() const;
  /// A map of the values that `auto` parameters took, by path: {"generation.sigma": 12.5}.
  virtual Value chosen() const;
  /// What tasks need to know of the training graphs once those are gone. Model files keep it.
  virtual Archive census_of(const GraphStream& graphs, Context& context) const;
};

/// A method that is fitted to graphs, such as a dictionary or a graph kernel.
class Trainable : public Component {
 public:
  ~Trainable() override;
  /// A new kind of method adds what its rows hold.
  MethodAbilities abilities() const override;

  virtual std::unique_ptr<Model> fit(const GraphStream& graphs, Context& context) const = 0;
  virtual std::unique_ptr<Model> load(const Archive& saved) const = 0;
  /// Trains a saved model further. By default the model stays as it is.
  virtual std::unique_ptr<Model> resume(const Archive& saved, const GraphStream& graphs,
                                        Context& context) const;
  /// Whether fit() learns from the graphs' classes.
  virtual bool supervised() const { return false; }
  /// Called after fit(), to warn of a model that says nothing.
  virtual void review_fit(const Model& model, const GraphStream& graphs, Context& context) const;
};

}  // namespace gromlet
