#pragma once

#include <cmath>
#include <gromlet/interfaces/distance.hpp>

namespace gromlet::fgw {

/// The parameters of the objective.
struct Objective {
  double alpha = 0.5;
  double q = 2;
  std::string structure = "adjacency";
  double heat_time = 1;
  bool free_columns = false;

  /// Whether the structure is the edges' weights as they are.
  bool takes_weights() const { return structure == "adjacency" || structure == "edges"; }

  /// |x|^q
  double loss(double x) const {
    if (q == 2) {
      return x * x;
    }
    return q == 1 ? std::abs(x) : std::pow(std::abs(x), q);
  }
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
  std::vector<Entry> structure;  ///< The non-zeros of C, sorted by value.
  PaddedMatrix dense_structure;  ///< C again, if so much of it is non-zero that this is faster.
  double structure_moment = 0;   ///< Σ |C_ik|^q μ_i μ_k
  PaddedMatrix features;         ///< Xᵀ: a row per dense column.
  Indicators indicators;
  Index indicator_columns = 0;
  Descriptors descriptors;
  /// For lower bounds: the structure's, then those of the columns in use. An atom has none.
  std::vector<Spread> spreads;
  std::uint64_t hash = 0;
  /// If some nodes have no mass, the others alone; otherwise null.
  std::unique_ptr<const Space> support;

  Index nodes() const { return std::ssize(mass); }
  /// result += scale · C · right
  void add_structure_times(double scale, const PaddedMatrix& right, PaddedMatrix& result) const;
  /// C as a dense matrix: its own, or `scratch`.
  const PaddedMatrix& structure_matrix(PaddedMatrix& scratch) const;
};

std::unique_ptr<Space> make_space(const Graph& original, const Objective& objective);
std::unique_ptr<Space> make_space(const Atom& atom, const Objective& objective);

/// Throws InputError if the graph can have no structure but its adjacency.
void require_dense_structure(const Graph& graph, const Objective& objective);

/// Whether the objective cannot tell the two apart under the identity coupling.
bool are_copies(const Space& first, const Space& second, const Objective& objective);

/// Equal for graphs that have the same objective with any other, and the same starts.
std::uint64_t fingerprint(const Space& space);

/// Calls visit(value, entries) for each run of structure entries of one value.
template <class Visit>
void for_each_structure_value(const Space& space, const Visit& visit) {
  for (std::span<const Entry> rest = space.structure; !rest.empty();) {
    std::size_t count = 1;
    while (count < rest.size() && rest[count].value == rest[0].value) {
      ++count;
    }
    visit(rest[0].value, rest.first(count));
    rest = rest.subspan(count);
  }
}

}  // namespace gromlet::fgw
