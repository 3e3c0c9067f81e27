#pragma once

#include <gromlet/interfaces/dictionary.hpp>
#include <gromlet/random.hpp>

namespace gromlet {

/// What the graphs of one atom look like, node by node, in the data's own terms: edges, weights,
/// labels and attributes before any feature step. New graphs are drawn from it.
class AtomProfile {
 public:
  explicit AtomProfile(const Atom& atom);
  explicit AtomProfile(const Archive& saved);

  void add(const Graph& graph, const Matrix& coupling, double posterior);
  Archive save() const;

  /// Call it once, before draw(). False if no graph had a share in the atom.
  bool finish();
  Graph draw(Random& random) const;

 private:
  /// Weights of outcomes.
  template <class Outcome>
  struct Urn {
    std::map<Outcome, double> weights;
    std::vector<std::pair<double, Outcome>> running_totals;

    void finish();
    const Outcome& draw(Random& random) const;
  };

  struct Node {
    double mass = 0;
    std::vector<Urn<std::string>> labels;
    std::vector<double> means;
    std::vector<double> squared_deviations;
  };

  static void add_node(const Graph& graph, Index index, double share, Node& node);
  void add_edges(const Graph& graph, const Matrix& coupling, double posterior);
  std::string draw_label(int from, int to, Random& random) const;
  std::vector<int> deal(Index count, Random& random) const;

  std::vector<Node> nodes_;
  Urn<Index> sizes_;
  // Each is a mass of node pairs, by the atom nodes that the two are sent to.
  Matrix pairs_;  // Without the pairs of a node with itself, which are never edges.
  Matrix edges_;
  Matrix weights_;
  std::map<std::string, Matrix> edges_by_label_;
  bool weighted_ = false;
  bool directed_ = false;
};

/// A profile for each atom of a dictionary.
struct Census {
  explicit Census(const DictionaryModel& model);
  Census(const DictionaryModel& model, const Archive& saved);
  void add(const Graph& graph, const Encoding& encoding);
  Archive save() const;

  std::vector<AtomProfile> profiles;
  Index graphs = 0;
  double density = 0;  ///< The mean share of node pairs that are edges.
};

double density_of(const Graph& graph);

}  // namespace gromlet
