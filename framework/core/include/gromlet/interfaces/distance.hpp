#pragma once

#include <gromlet/atom.hpp>
#include <gromlet/graph.hpp>
#include <gromlet/interfaces/coupling_solver.hpp>

namespace gromlet {

/// Whatever a distance works out once per graph. It must not refer to the graph.
class PreparedGraph {
 public:
  virtual ~PreparedGraph();
};
using Prepared = std::unique_ptr<const PreparedGraph>;

class Distance : public Component {
 public:
  static constexpr const char* kInterface = "distance";
  ~Distance() override;
  MethodAbilities abilities() const override;

  virtual Prepared prepare(const Graph& graph) const = 0;
  /// If `coupling` is given and gives_couplings(), it gets a row per node of `first` and a column
  /// per node of `second`, in the graphs' own numbering.
  virtual Solution between(const PreparedGraph& first, const PreparedGraph& second,
                           Matrix* coupling, Context& context) const = 0;

  /// A number that between() cannot be below, at a small part of its cost. Searches skip the pairs
  /// that it rules out.
  virtual double lower_bound(const PreparedGraph& /*first*/,
                             const PreparedGraph& /*second*/) const {
    return 0;
  }

  /// A hash of all that between() reads of a graph. Of the graphs that share one, a matrix solves
  /// only the first.
  virtual std::optional<std::uint64_t> fingerprint(const PreparedGraph& /*graph*/) const {
    return std::nullopt;
  }

  virtual bool gives_couplings() const { return false; }
  /// False if a coupling may leave mass of the first graph unmatched, as well as of the second.
  virtual bool moves_all_mass() const { return true; }
  virtual bool symmetric() const { return true; }
  /// Whether renumbering the nodes leaves the value as it is.
  virtual bool invariant() const { return true; }

  /// Throws InputError if between() could not get the memory for graphs of these sizes.
  virtual void require_pair_fits(Index /*first_nodes*/, Index /*second_nodes*/) const {}

  std::vector<Prepared> prepare_all(std::span<const Graph> graphs, Context& context) const;
};

/// A distance that atoms can be fitted under: it gives couplings and atom statistics.
///
/// Here a coupling has a column per atom node, and a row per graph node in the order node_order().
/// A prepared atom may stand in for the graph too.
class AtomDistance : public Distance {
 public:
  ~AtomDistance() override;
  MethodAbilities abilities() const override;
  bool gives_couplings() const override { return true; }

  virtual Prepared prepare_atom(const Atom& atom) const = 0;
  virtual std::span<const int> node_order(const PreparedGraph& graph) const = 0;

  /// Solves afresh if `state` is empty, and otherwise lowers the value from there.
  virtual Solution improve(const PreparedGraph& graph, const PreparedGraph& atom, WarmStart& state,
                           Context& context) const = 0;
  /// The value of a given coupling.
  virtual double evaluate(const PreparedGraph& graph, const PreparedGraph& atom,
                          const PaddedMatrix& coupling) const = 0;
  /// Adds weight·distance(graph, atom) under `coupling`. The weight may be negative.
  virtual void accumulate(const PreparedGraph& graph, const PreparedGraph& atom,
                          const PaddedMatrix& coupling, double weight,
                          AtomStatistics& statistics) const = 0;
  /// The atom that averages what `coupling` sends to each of its columns.
  virtual Atom coarsen(const PreparedGraph& graph, const PaddedMatrix& coupling) const = 0;
  /// Widens `box`, which may be empty, to hold the graph.
  virtual void widen(const PreparedGraph& graph, AtomBox& box) const = 0;

  /// Whether the statistics are exact for every atom, not only near the present one.
  virtual bool quadratic() const = 0;
  /// Whether each graph picks its own mass on the atom.
  virtual bool learns_mass() const { return false; }

  /// `coupling` with its rows in the graph's own numbering, and back.
  Matrix in_graph_order(const PreparedGraph& graph, const PaddedMatrix& coupling) const;
  PaddedMatrix in_solver_order(const PreparedGraph& graph, const Matrix& coupling) const;
};

}  // namespace gromlet
