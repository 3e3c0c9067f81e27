#pragma once

// Small seeded inputs. They come from no plugin, so that a check tests one component alone.

#include <gromlet/atom.hpp>
#include <gromlet/random.hpp>

#include "subject.hpp"

namespace gromlet::conformance {

/// Positive, with a sum of 1.
std::vector<double> sample_masses(Index count, Random& random);
/// With entries in [low, high).
Matrix sample_matrix(Index rows, Index columns, double low, double high, Random& random);
/// Its entries lie in [0, 1).
Atom sample_atom(Index nodes, Index dense_columns, Index columns, Random& random);

/// What sample graphs carry. Labels and attributes are their features too.
struct Extras {
  bool labels = false;
  bool attributes = false;
  bool weights = false;
  bool masses = false;
  bool isolated_nodes = false;
  bool classes = false;
};
/// With ids from 1. They are connected, but for isolated nodes.
std::vector<Graph> sample_graphs(const std::vector<int>& sizes, const Extras& extras);

struct GraphSet {
  std::string name;
  std::vector<Graph> graphs;
  std::vector<Graph> others;  ///< Alike, but not for training. One has a label that is new.
};

/// Runs a check "takes ..." for each kind of graph set, and returns the sets that `use` got
/// through. A component may refuse a set with InputError, but not all of them.
std::vector<GraphSet> accepted_sets(const Subject& subject,
                                    const std::function<void(const GraphSet&)>& use);

/// Its id, nodes and edges.
std::string shown(const Graph& graph);
/// Renumbered at random.
Graph shuffled(const Graph& graph);
/// Changes the edges and features where they are, which shows in whatever still refers to them.
void deface(Graph& graph);
/// All that a source gives of a graph, for expect_same().
Archive contents_of(const Graph& graph);
/// A row per node, with the one-hot columns written out but for the unseen ones.
Matrix dense_rows(const Features& features);

}  // namespace gromlet::conformance
