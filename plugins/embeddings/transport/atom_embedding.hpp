#pragma once

#include <gromlet/interfaces/graph_embedding.hpp>

#include "flat_atom.hpp"

namespace gromlet::transport {

/// The graphs that atoms are learned from, in random batches.
class Training {
 public:
  Training(const AtomSpace& atom_space, std::span<const Graph> graphs, Index batch,
           Context& run_context);

  /// Adds to `sums` for one graph.
  using Tally = std::function<void(const PreparedGraph& graph, std::span<double> sums)>;
  /// The `width` sums over the next batch.
  std::vector<double> sum_over_batch(Index width, const Tally& tally);
  /// One of a random order, which starts again at its end.
  const PreparedGraph& drawn(Index number) const {
    return *prepared_[order_[number % order_.size()]];
  }

  /// Pools a batch onto `atom`, and moves it to their mean.
  void move_to_mean(std::span<double> atom);
  /// Random graphs, each pooled onto the barycenter, so that their nodes correspond.
  Matrix aligned_graphs(Index count);

  const AtomSpace& space;
  Context& context;
  AtomBox box;

 private:
  std::vector<Prepared> prepared_;
  std::vector<int> order_;
  Index batch_;
  Index taken_ = 0;
};

/// An embedding by atoms that are learned under a distance.
class AtomEmbedding : public GraphEmbedding {
 public:
  /// Fills the row of a graph.
  using Embedder = std::function<void(const PreparedGraph&, std::span<double>, Context&)>;

  void declare(Schema& schema) override;
  void validate(std::vector<Objection>& objections) const override;
  void check_data(const DataOutline& data) const override { distance_->check_data(data); }
  bool invariant() const override { return distance_->invariant(); }
  bool yields_its_name() const override { return true; }
  std::unique_ptr<Model> fit(const GraphStream& graphs, Context& context) const override;
  std::unique_ptr<Model> load(const Archive& saved) const override;

  virtual std::vector<std::string> column_names(const AtomSpace& space, Index atoms) const = 0;
  /// It may refer to both arguments.
  virtual Embedder embedder(const AtomSpace& space, const Matrix& atoms) const = 0;

 protected:
  /// Whether the graphs pick the atom's masses.
  virtual bool needs_free_masses() const { return false; }
  /// A row for each atom.
  virtual Matrix first_atoms(Training& training) const = 0;
  /// One iteration, on one batch.
  virtual void improve(Matrix& atoms, Training& training) const = 0;

  std::optional<int> atom_size_;
  int iterations_ = 20;

 private:
  int batch_ = 256;
  Slot<AtomDistance> distance_;
};

/// An embedding whose rows are the shares of several atoms.
class MixtureEmbedding : public AtomEmbedding {
 public:
  void declare(Schema& schema) override;
  std::vector<std::string> column_names(const AtomSpace& /*space*/, Index atoms) const override {
    return numbered_header({}, "atom", atoms);
  }

 protected:
  Matrix first_atoms(Training& training) const override { return training.aligned_graphs(atoms_); }

  int atoms_ = 12;
};

}  // namespace gromlet::transport
