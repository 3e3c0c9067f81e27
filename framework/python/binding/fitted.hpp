#pragma once

#include <gromlet/interfaces/dictionary.hpp>

#include "graph_list.hpp"
#include "host/data/feature_chain.hpp"
#include "host/plan/method_plan.hpp"
#include "session.hpp"

namespace gromlet::python {

using Arrays = std::map<std::string, Matrix>;

/// A model with its method and its fitted features: a model file, alive.
class Fitted {
 public:
  static Fitted fit(Session& session, const Value& method, const GraphList& graphs, long seed);
  /// `name` is for messages.
  static Fitted load(Session& session, const std::string& npz, const std::string& name);
  /// A copy that is trained further, with `changes` to its parameters.
  Fitted resumed(Session& session, const Value& changes, const GraphList& graphs) const;

  /// `class_type` is kept for Python, unless it is empty.
  std::string to_npz(const std::string& class_type) const;
  /// {method, features, seed, interface, metrics, class_type}, and a dictionary's classes.
  Value facts() const;
  const DictionaryModel& dictionary() const;

  /// A row per graph of: embedding, posterior, distances, class_probabilities and log_likelihood.
  Arrays encode(Session& session, const GraphList& graphs) const;
  /// Empty for a dictionary.
  std::vector<std::string> column_names() const;
  /// Of a kernel, an embedding or a predictor.
  Matrix rows(Session& session, const GraphList& graphs) const;
  /// A row per node of each graph in turn.
  Matrix node_embeddings(Session& session, const GraphList& graphs) const;
  /// The report's figure of the atoms, as SVG. `graphs` may be null.
  std::string draw(Session& session, const GraphList* graphs) const;

 private:
  Fitted(host::Built method, const std::vector<host::Built>& steps, host::FeatureChain features,
         long seed, Value data);

  host::ModelFile contents() const;
  void with_features(Session& session, const GraphList& graphs,
                     const std::function<void(const GraphStream&, Context&)>& work) const;

  host::Built method_;
  host::Built task_;  // Empty unless it is a predictor.
  Value steps_;
  host::FeatureChain features_;
  long seed_;
  Value data_;  // What it remembers of the training data.
  Archive census_;
  std::string class_type_;
  std::unique_ptr<Model> model_;
};

}  // namespace gromlet::python
