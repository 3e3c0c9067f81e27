#pragma once

#include <gromlet/interfaces/model.hpp>

namespace gromlet {

/// Gives each graph a vector.
class EmbeddingModel : public Model {
 public:
  ~EmbeddingModel() override;

  virtual std::vector<std::string> column_names() const = 0;
  /// Fills the graph's row, which comes zeroed. It is called for many graphs at once.
  virtual void embed(const Graph& graph, std::span<double> row, Context& context) const = 0;

  Representation representation_of(std::span<const Graph> graphs, Context& context) const override;
  Value apply(const GraphStream& graphs, const ApplyOptions& options, Outputs& outputs,
              Context& context) const override;
};

/// A method whose models are EmbeddingModels.
class GraphEmbedding : public Trainable {
 public:
  static constexpr const char* kInterface = "graph-embedding";
  ~GraphEmbedding() override;
  MethodAbilities abilities() const override;

  /// Whether renumbering the nodes leaves the rows as they are.
  virtual bool invariant() const { return true; }
  /// Warns if a few of the training graphs all have one row.
  void review_fit(const Model& model, const GraphStream& graphs, Context& context) const override;
};

/// An embedding that learns nothing: a row follows from its graph alone.
class FixedEmbedding : public GraphEmbedding {
 public:
  ~FixedEmbedding() override;
  MethodAbilities abilities() const override;

  /// For graphs with so many dense and one-hot feature columns.
  virtual std::vector<std::string> column_names(Index dense, Index indicators) const = 0;
  /// As in EmbeddingModel.
  virtual void embed(const Graph& graph, std::span<double> row) const = 0;

  std::unique_ptr<Model> fit(const GraphStream& graphs, Context& context) const override;
  std::unique_ptr<Model> load(const Archive& saved) const override;
};

}  // namespace gromlet
