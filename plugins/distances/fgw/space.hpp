#pragma once

#include <cmath>
#include <gromlet/interfaces/distance.hpp>

#include "layer.hpp"

namespace gromlet::fgw {

/// The parameters of the objective.
struct Objective {
  double alpha = 0.5;
  double q = 2;
  std::string structure = "adjacency";
  double heat_time = 1;
  std::string loss_name = "square";
  bool edge_labels = false;
  bool free_columns = false;
  bool free_rows = false;

  bool is_kl() const { return loss_name.front() == 'k'; }
  /// Its logarithms are of x plus this, as in POT, so that a missing edge costs much and not all.
  static constexpr double kLeastInLog = 1e-18;

  /// Whether the gradient is C1 S C2 and constants.
  bool is_sum_of_products() const { return q == 2 && !is_kl() && !free_columns && alpha > 0; }

  /// Whether the structure is the edges' weights as they are.
  bool takes_weights() const { return structure == "adjacency" || structure == "edges"; }

  /// |x|^q
  double loss(double x) const {
    if (q == 2) {
      return x * x;
    }
    return q == 1 ? std::abs(x) : std::pow(std::abs(x), q);
  }
  /// The terms of the loss between structures that have the first entry alone, and the second.
  double first_term(double a) const {
    return is_kl() ? a * std::log(a + kLeastInLog) - a : loss(a);
  }
  double second_term(double b) const { return is_kl() ? b : loss(b); }
};

/// The one-hot features, by column, so that two graphs meet only on the labels that they share.
struct Indicators {
  std::vector<int> columns;    ///< Those in use, sorted.
  std::vector<int> offsets;    ///< Into entries, per column in use, and the end.
  std::vector<Entry> entries;  ///< (node, column, value)
  std::vector<double> squared_norms;

  std::span<const Entry> at(Index position) const {
    return std::span(entries).subspan(offsets[position], offsets[position + 1] - offsets[position]);
  }
  /// Empty if the column is not in use.
  std::span<const Entry> of_column(int column) const;
};

/// Signals on the nodes, each after several steps of a random walk. Matching them gives the start.
struct Descriptors {
  std::vector<int> channels;  ///< Which signals it has, sorted.
  PaddedMatrix values;        ///< A block of rows per channel; a column per node.
  /// From 0 to 1, along a line on which close-knit nodes stand together.
  std::vector<double> positions;
};

/// How the values of one feature column, or of the structure, spread under the masses.
struct Spread {
  Index column = 0;
  double mean = 0;
  double deviation = 0;
  double level = 0;  ///< Its only value but 0; or 0 if it has several.
};

/// A graph in canonical order, or an atom in its own, laid out for solving.
struct Space final : PreparedGraph {
  std::vector<int> order;
  std::vector<double> mass;
  Layer structure;
  std::vector<Layer> bonds;  ///< Under `edge_labels`, these take the place of the structure.
  bool has_negative_entry = false;
  /// Σ f(C_ik) μ_i μ_k, for the loss's own term in the first structure, and that in the second.
  double structure_moment = 0;
  double moment_as_second = 0;
  PaddedMatrix features;  ///< Xᵀ: a row per dense column.
  Indicators indicators;
  Index indicator_columns = 0;
  Descriptors descriptors;
  /// For lower bounds: the structure's, then those of the columns in use. An atom has none.
  std::vector<Spread> spreads;
  std::uint64_t hash = 0;
  /// If some nodes have no mass, the others alone; otherwise null.
  std::unique_ptr<const Space> support;

  Index nodes() const { return std::ssize(mass); }
  std::span<const Layer> layers(const Objective& objective) const {
    return objective.edge_labels ? std::span(bonds) : std::span(&structure, 1);
  }
};

std::unique_ptr<Space> make_space(const Graph& original, const Objective& objective);
std::unique_ptr<Space> make_space(const Atom& atom, const Objective& objective);
/// For one solve: it has no features, descriptors or hash, and is in the order given.
Space bare_space(const Matrix& structure, std::vector<double> mass, const Objective& objective);

/// Throws InputError if the graph can have no structure but its adjacency.
void require_dense_structure(const Graph& graph, const Objective& objective);

/// Whether the objective cannot tell the two apart under the identity coupling.
bool are_copies(const Space& first, const Space& second, const Objective& objective);

/// Equal for graphs that have the same objective with any other, and the same starts.
std::uint64_t fingerprint(const Space& space);

}  // namespace gromlet::fgw
