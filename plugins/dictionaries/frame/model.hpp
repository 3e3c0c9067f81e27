#pragma once

#include <gromlet/interfaces/dictionary.hpp>

#include "mixture.hpp"

namespace gromlet::frame {

/// What training leaves, and a model file holds.
struct Learned {
  Mixture mixture;
  std::vector<std::string> classes;
  std::vector<TraceRow> trace;
  Index graphs_seen = 0;

  Archive save() const;
  static Learned load(const Archive& saved);
};

struct EmbeddingOptions {
  std::string graph = "posterior";
  bool nodes_per_mass = false;
};

class FrameModel final : public DictionaryModel {
 public:
  /// `metrics` are added to those that follow from the trace.
  FrameModel(const Parts& parts, const EmbeddingOptions& options, Learned learned,
             Value metrics = Value::map());

  const std::vector<Atom>& atoms() const override { return learned_.mixture.atoms; }
  const std::vector<double>& priors() const override { return learned_.mixture.priors; }
  const std::vector<TraceRow>& trace() const override { return learned_.trace; }
  const AtomDistance& distance() const override { return *parts_.distance; }
  std::vector<std::string> classes() const override { return learned_.classes; }

  std::vector<Encoding> encode(std::span<const Graph> graphs, bool with_couplings,
                               Context& context) const override;
  std::vector<double> graph_embedding(const Encoding& encoding) const override;
  Matrix node_embeddings(const Graph& graph, const Encoding& encoding) const override;
  std::vector<double> class_probabilities(const Encoding& encoding) const override;

  Archive save() const override { return learned_.save(); }
  Value metrics() const override;
  Value chosen() const override;

 private:
  /// For each atom: the distance, whether the solve stopped short, and the coupling if asked for.
  std::vector<double> solve_against_atoms(const Graph& graph, bool with_couplings,
                                          Context& context) const;

  const Parts& parts_;
  const EmbeddingOptions& options_;
  Learned learned_;
  Value metrics_;
  std::vector<Prepared> prepared_atoms_;
};

/// Throws InputError unless the graph has the feature columns of the atoms.
void require_same_columns(const Graph& graph, const Mixture& mixture);

}  // namespace gromlet::frame
