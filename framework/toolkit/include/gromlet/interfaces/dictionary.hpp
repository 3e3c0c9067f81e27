#pragma once

#include <gromlet/interfaces/distance.hpp>
#include <gromlet/interfaces/model.hpp>

namespace gromlet {

/// One graph in terms of the atoms. The graph's own class plays no part in it.
struct Encoding {
  std::vector<double> posterior;  ///< γ
  std::vector<double> distances;  ///< d
  std::vector<Matrix> couplings;  ///< S per atom, if asked for; rows in the graph's numbering.
  double log_likelihood = 0;
  Index unconverged = 0;  ///< Solves that stopped at their iteration limit.
};

struct TraceRow {
  Index iteration = 0;
  double log_likelihood = 0;
  double objective = 0;         ///< With the regulariser's reward.
  double posterior_change = 0;  ///< The mean L1 change of γ since the row before.
};

class DictionaryModel : public Model {
 public:
  ~DictionaryModel() override;
  /// For a method whose abilities() say that it has atoms.
  static const DictionaryModel& of(const Model& model);

  virtual const std::vector<Atom>& atoms() const = 0;
  virtual const std::vector<double>& priors() const = 0;
  virtual const std::vector<TraceRow>& trace() const = 0;
  virtual const AtomDistance& distance() const = 0;

  virtual std::vector<Encoding> encode(std::span<const Graph> graphs, bool with_couplings,
                                       Context& context) const = 0;
  /// By default the posterior.
  virtual std::vector<double> graph_embedding(const Encoding& encoding) const;
  /// By default, row v is (γ_1 S_1[v,:], ..., γ_K S_K[v,:]).
  virtual Matrix node_embeddings(const Graph& graph, const Encoding& encoding) const;

  /// Empty unless the model predicts classes.
  virtual std::vector<std::string> classes() const;
  /// In the order of classes().
  virtual std::vector<double> class_probabilities(const Encoding& encoding) const;

  Representation representation_of(std::span<const Graph> graphs, Context& context) const override;
  Matrix embed_nodes(const GraphStream& graphs, Context& context) const override;
  Value apply(const GraphStream& graphs, const ApplyOptions& options, Outputs& outputs,
              Context& context) const override;
  Archive census_of(const GraphStream& graphs, Context& context) const override;

  /// Encodes a stream in batches of bounded memory, and visits the graphs in order.
  void for_each_encoding(const GraphStream& graphs, bool with_couplings, Context& context,
                         const std::function<void(const Graph&, const Encoding&)>& visit) const;
};

/// Learns atoms. Its models are DictionaryModels.
class Dictionary : public Trainable {
 public:
  static constexpr const char* kInterface = "dictionary";
  ~Dictionary() override;
  MethodAbilities abilities() const override;
};

}  // namespace gromlet
