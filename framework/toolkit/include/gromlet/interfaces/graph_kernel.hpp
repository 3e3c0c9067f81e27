#pragma once

#include <gromlet/interfaces/model.hpp>

namespace gromlet {

class Distance;

/// What output files need to know of a kernel's training graphs.
struct TrainingSet {
  TrainingSet() = default;
  explicit TrainingSet(std::span<const Graph> graphs);
  explicit TrainingSet(const Archive& saved);

  /// An archive for the model to add its own arrays to.
  Archive save() const;
  Index size() const { return std::ssize(ids); }

  std::vector<std::string> ids;
  std::vector<std::string> classes;  ///< Distinct.
};

/// A kernel fitted to training graphs.
class KernelModel : public Model {
 public:
  /// Without a training set, override training_size(); files then number their columns.
  KernelModel() = default;
  explicit KernelModel(TrainingSet training) : training_(std::move(training)) {}
  ~KernelModel() override;
  /// For a method whose abilities() say that it gives a kernel.
  static const KernelModel& of(const Model& model);

  const TrainingSet& training() const { return training_; }
  virtual Index training_size() const { return training_.size(); }
  /// A row per graph and a column per training graph. A row must not depend on the other graphs.
  virtual Matrix rows(std::span<const Graph> graphs, Context& context) const = 0;
  /// Each graph's value with itself; or nothing, from a kernel that cannot tell.
  virtual std::vector<double> self_values(std::span<const Graph> graphs, Context& context) const;
  /// The same for the graphs that it was fitted on, which every kernel can tell.
  std::vector<double> diagonal(std::span<const Graph> training, Context& context) const;

  /// The names of the columns of node_embeddings(); none if the kernel does not embed nodes.
  virtual std::vector<std::string> node_embedding_columns() const;
  /// A row per node of each graph in turn.
  virtual Matrix node_embeddings(std::span<const Graph> graphs, Context& context) const;

  /// Visits each graph's row in order. They are computed a tile at a time, so the matrix is never
  /// whole in memory. `visit` may feed only files and metrics: see Blocks::only_for_files.
  void for_each_row(const GraphStream& graphs, Context& context,
                    const std::function<void(const Graph&, std::span<const double>)>& visit) const;
  Representation representation_of(std::span<const Graph> graphs, Context& context) const override;
  Matrix embed_nodes(const GraphStream& graphs, Context& context) const override;
  Value apply(const GraphStream& graphs, const ApplyOptions& options, Outputs& outputs,
              Context& context) const override;

 private:
  TrainingSet training_;
};

/// A similarity between graphs. Its models are KernelModels.
class GraphKernel : public Trainable {
 public:
  static constexpr const char* kInterface = "graph-kernel";
  ~GraphKernel() override;
  MethodAbilities abilities() const override;

  virtual bool positive_semidefinite() const { return true; }
  /// Whether renumbering the nodes leaves the values as they are.
  virtual bool invariant() const { return true; }
  /// Whether a value depends on its two graphs alone, so that folds can share one matrix.
  virtual bool pairwise() const { return false; }
  /// Whether its models have node_embeddings().
  virtual bool embeds_nodes() const { return false; }

  enum class Flaw { kNearlyAllZero, kNearlyAllOne, kIndefinite };
  /// The setting that cures it, for a warning: "raise 'width'".
  virtual std::string cure(Flaw flaw) const;
  /// Looks for those flaws among a few of the training graphs.
  void review_fit(const Model& model, const GraphStream& graphs, Context& context) const override;
};

/// A kernel that is a function of the distance in its slot "distance". Folds, tuned values and
/// other methods then share one matrix of distances.
class KernelOfDistance : public GraphKernel {
 public:
  static constexpr const char* kSlot = "distance";
  ~KernelOfDistance() override;
  MethodAbilities abilities() const override;

  virtual const Distance& distance() const = 0;
  /// The rows() of some graphs under the model fitted on those listed in `training`, given the
  /// `distances` between them all.
  virtual Matrix rows_from(const Matrix& distances, std::span<const int> training) const = 0;
};

}  // namespace gromlet
