#pragma once

#include <functional>
#include <gromlet/graph_parts.hpp>
#include <gromlet/matrix.hpp>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace gromlet {

struct Edge {
  int from = 0;
  int to = 0;
  double weight = 1;
};

/// What had to be mended to make edge lists simple and undirected.
struct EdgeRepairs {
  Index loops = 0;      ///< Dropped.
  Index repeats = 0;    ///< Listed again in the same direction; merged.
  Index conflicts = 0;  ///< Listed with different weights; the largest is kept.
};

/// A symmetric sparse weight matrix with an empty diagonal. Neighbours are sorted.
class Adjacency {
 public:
  Adjacency() = default;
  /// An edge may be listed once, in both directions, or repeated.
  Adjacency(Index nodes, std::span<const Edge> edges, EdgeRepairs* repairs = nullptr);

  Index nodes() const { return offsets_.empty() ? 0 : std::ssize(offsets_) - 1; }
  Index edge_count() const { return std::ssize(neighbors_) / 2; }
  Index degree(Index node) const { return offsets_[node + 1] - offsets_[node]; }
  std::span<const int> neighbors(Index node) const {
    return std::span(neighbors_).subspan(offsets_[node], degree(node));
  }
  std::span<const double> weights(Index node) const {
    return std::span(weights_).subspan(offsets_[node], degree(node));
  }
  /// Whether any weight differs from 1.
  bool weighted() const;
  /// Each edge once, with from < to.
  std::vector<Edge> edges() const;
  Matrix dense() const;
  /// Its node i is this one's order[i]. `position` is the inverse of `order`.
  Adjacency renumbered(std::span<const int> order, std::span<const int> position) const;

  bool operator==(const Adjacency&) const = default;

 private:
  void take_tidy(std::span<const Edge> edges);

  std::vector<int> offsets_;
  std::vector<int> neighbors_;
  std::vector<double> weights_;
};

/// The rows that methods see: dense columns, then one-hot columns that are never stored densely.
struct Features {
  /// Labels that fitting never saw get columns from here on, which match no fitted column.
  static constexpr int kFirstUnseenColumn = 1 << 30;

  Matrix dense;                   ///< A row per node.
  std::vector<Entry> indicators;  ///< (node, column, value), sorted by node, then column.
  Index indicator_columns = 0;    ///< The same for all graphs of a set.

  Index columns() const { return dense.columns() + indicator_columns; }
  void append_dense(const Matrix& block);
  /// Appends a block of `width` one-hot columns. In `block`, columns from `width` on are unseen.
  void append_indicators(std::span<const Entry> block, Index width);
};

// In <gromlet/graph_details.hpp>.
struct EdgeTable;
struct GraphDetails;

struct Graph {
  /// Of any number in it, so that squares and their sums stay finite.
  static constexpr double kLargestValue = 1e100;

  std::string id;
  Adjacency adjacency;
  /// Empty for uniform. Sources may give counts: the host rescales them to sum to 1.
  std::vector<double> mass;
  /// Discrete labels as the file spells them: labels[column][node].
  std::vector<std::vector<std::string>> labels;
  Matrix attributes;                       ///< A row per node, or empty.
  std::optional<std::string> graph_class;  ///< Empty when unlabelled.
  std::string split;                       ///< "train", "valid" or "test", where the data says.
  std::vector<std::string> node_ids;       ///< Empty when they count up from first_node_id.
  long first_node_id = 0;
  Features features;  ///< Filled by the feature steps.
  /// Edge labels, arcs and the other GraphParts; null for a plain graph. Copies share them.
  std::shared_ptr<const GraphDetails> details = {};

  Index nodes() const { return adjacency.nodes(); }
  std::string node_id(Index node) const;
  /// μ, also when it is uniform. Solvers need positive masses, so a 0 comes as a negligible one.
  std::vector<double> masses() const;

  GraphParts parts() const;
  /// The edges with those of the `kept` parts that the graph has.
  EdgeTable edge_table(GraphParts kept = GraphParts::all()) const;
  /// Details of its own, to change. An edge table must be tidied(), and agree with the adjacency.
  GraphDetails& edit_details();
  void keep_parts(GraphParts kept);
  /// For after a change to the adjacency.
  void drop_details_of_removed_edges();
};

/// Rescales the masses, and throws InputError, naming the graph and node, for what no method takes.
void normalize(Graph& graph);

/// A copy whose node i is the node order[i] of `graph`.
Graph renumbered(const Graph& graph, std::span<const int> order);

/// With the one-hot columns written out, but for those of labels that fitting never saw.
Matrix written_out_features(const Graph& graph);

/// The distinct classes, numbers by value and then text.
std::vector<std::string> distinct_classes(std::span<const Graph> graphs);

/// Graphs that can be passed over many times without all being in memory.
class GraphStream {
 public:
  using Visitor = std::function<void(std::span<const Graph>)>;
  static constexpr Index kDefaultBatch = 1024;

  virtual ~GraphStream();
  virtual Index size() const = 0;
  /// In input order. Batches have `batch_size` graphs, but for the last.
  virtual void for_each_batch(Index batch_size, const Visitor& visit) const = 0;
  /// In a seeded random order where the graphs are in memory, else in input order.
  virtual void for_each_shuffled_batch(Index batch_size, unsigned long seed,
                                       const Visitor& visit) const;
  /// Loads every graph. The span lives as long as the stream.
  virtual std::span<const Graph> all() const = 0;

  void for_each(const std::function<void(const Graph&)>& visit) const;
};

/// A stream over graphs that someone else owns.
class GraphSpan final : public GraphStream {
 public:
  explicit GraphSpan(std::span<const Graph> graphs) : graphs_(graphs) {}
  Index size() const override { return std::ssize(graphs_); }
  void for_each_batch(Index batch_size, const Visitor& visit) const override;
  void for_each_shuffled_batch(Index batch_size, unsigned long seed,
                               const Visitor& visit) const override;
  std::span<const Graph> all() const override { return graphs_; }

 private:
  std::span<const Graph> graphs_;
};

}  // namespace gromlet
