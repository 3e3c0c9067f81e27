#pragma once

#include <functional>
#include <gromlet/matrix.hpp>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace gromlet {

/// A small dense attributed graph: a dictionary's atom, a barycenter or a reconstruction.
struct Atom {
  Matrix structure;  ///< Symmetric unless the graphs have arcs. The diagonal counts.
  Matrix features;   ///< A row per node: the dense columns, then the one-hot ones.
  Index dense_columns = 0;
  std::vector<double> mass;  ///< ν
  /// Where edge labels count: a matrix for each. They add up to the structure.
  std::map<std::string, Matrix> bonds = {};

  Index nodes() const { return structure.rows(); }
  bool directed() const;
  /// The label of the heaviest bond there; empty without bonds.
  std::string bond_between(Index from, Index to) const;
};

/// The range that the data spans, zeros included for structure. Atoms stay inside it.
struct AtomBox {
  double structure_low = 0;
  double structure_high = 0;
  std::vector<double> feature_low;
  std::vector<double> feature_high;
};

/// Σ w·distance(graph, atom) under fixed couplings, as a function of the atom: each entry x adds
/// weight·x² − 2·sum·x. That is exact for q = 2; otherwise it has the right gradient at the atom.
class AtomStatistics {
 public:
  AtomStatistics() = default;
  explicit AtomStatistics(const Atom& shape);

  bool fits(const Atom& shape) const;
  /// The row of feature_sum for a one-hot column. Write those through here, so drain() finds them.
  double* indicator_sum(Index column);

  /// The share of structure_sum of one edge label.
  PaddedMatrix& bond_sum(const std::string& label);

  /// An entry of an atom's structure, or of one of its bonds.
  struct Cell {
    Index row;
    Index column;
    double current;
    double sum;
    double weight;
  };
  /// For an atom solver: sets each entry to next(cell). It minds symmetry and bonds.
  void update_structure(Atom& atom, const std::function<double(const Cell&)>& next) const;

  /// Appends the statistics to `packed`, with only the one-hot columns in use, and zeroes them.
  void drain(std::vector<double>& packed);
  /// Adds what drain() wrote, and returns the rest of `packed`.
  std::span<const double> add(std::span<const double> packed);
  /// this ← keep·this + take·other, for q = 2.
  void blend(double keep, const AtomStatistics& other, double take);

  /// How much the sum rises when the atom moves from `from` to `to`.
  double change(const Atom& from, const Atom& to) const;
  /// The gradient of the sum, laid out as an atom.
  Atom gradient(const Atom& at) const;

  PaddedMatrix structure_sum;          ///< Σ w SᵀCS
  PaddedMatrix structure_weight;       ///< Σ w ννᵀ
  PaddedMatrix feature_sum;            ///< Σ w XᵀS, a row per feature column
  std::vector<double> feature_weight;  ///< Σ w ν
  /// For q = 1 alone: for each structure value, the weight that it has on each entry.
  std::map<double, Matrix> structure_histogram;
  bool directed = false;  ///< Whether any graph's structure was not symmetric.

 private:
  std::map<std::string, PaddedMatrix> bond_sums_;
  Index dense_columns_ = 0;
  std::vector<int> used_indicators_;
  std::vector<bool> is_used_;
};

}  // namespace gromlet
