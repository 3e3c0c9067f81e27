#pragma once

// Graphs as a file has them, before anyone has said what their fields mean.

#include <gromlet/error.hpp>
#include <gromlet/graph.hpp>
#include <map>
#include <unordered_map>

namespace gromlet::formats {

inline constexpr Index kMostNodesPerGraph = 10'000'000;
/// Of nodes, and of listed edges, in one data set.
inline constexpr Index kMostItems = 1'000'000'000;
inline constexpr Index kMostFields = 10'000;
inline constexpr int kDeepestNesting = 64;
/// The message for that limit.
std::string too_deep();

/// Every graph has these fields: its file's name without the extension, and that file's folder.
inline constexpr const char* kFileField = "$file";
inline constexpr const char* kFolderField = "$folder";

/// What a format knows about a field. Otherwise the field's name decides. kName and kClass hold
/// only if the values suit them.
enum class Hint { kNone, kLabel, kAttribute, kOnRequest, kName, kClass };

/// A column with gaps. A list is spelled "[1, 2]".
struct Field {
  std::string name;
  Hint hint = Hint::kNone;
  std::vector<int> rows = {};  ///< Ascending.
  std::vector<std::string> values = {};

  /// Empty where it has none.
  std::string_view at(Index row) const;
};

/// The fields of all graphs, all nodes or all edges of a data set.
class FieldTable {
 public:
  void add_rows(Index count, const std::string& file, long line);
  /// For the last row. An empty value is a gap, and a second value makes a list.
  void set(std::string_view name, std::string_view value, Hint hint = Hint::kNone);

  /// A whole column, once all rows are there. It replaces one of the same name.
  void put(Field field);
  /// Removes the field of that name, if there is one.
  std::optional<Field> take(std::string_view name);

  /// Whether the last row has that field.
  bool is_set(std::string_view name) const;

  Index size() const { return size_; }
  Location where(Index row) const;
  const std::vector<Field>& fields() const { return fields_; }

 private:
  struct Run {
    int first_row;
    int file;
    long line;
  };

  Index size_ = 0;
  std::vector<Run> runs_;
  std::vector<std::string> files_;
  std::vector<Field> fields_;
  std::map<std::string, std::size_t, std::less<>> positions_;
};

/// A reader adds a graph, then its nodes and edges, and sets the fields of each as it goes.
class Records {
 public:
  struct Shape {
    Index first_node = 0;  ///< Its first row in `nodes`.
    Index nodes = 0;
    Index first_edge = 0;
    std::vector<Edge> edges = {};
    std::vector<std::string> node_ids = {};  ///< Empty if they count up from first_node_id.
    long first_node_id = 0;
    bool directed = false;
    std::vector<int> two_way_edges = {};  ///< By position. Listed only if keeps_directions.
    Matrix structure = {};                ///< As in GraphDetails, and so are the coordinates.
    Matrix coordinates = {};
    bool is_skipped = false;  ///< It has no nodes, and the source has told the user why.
  };

  /// The file that the next graphs, nodes or edges are in.
  void enter(const std::string& file) { file_ = file; }
  [[noreturn]] void fail(long line, const std::string& message) const;

  void add_graph(long line);
  void mark_directed() { shapes.back().directed = true; }
  /// The format says that the last edge has no direction, so it has none under `directed: true`.
  void mark_two_way();
  /// A graph's nodes either all have ids, or are all numbered.
  int add_node(std::string_view id, long line);
  void add_numbered_nodes(Index count, long first_id, long line);
  std::optional<int> find_node(std::string_view id) const;
  /// By position in the graph, from 0.
  void add_edge(Index from, Index to, long line);
  void add_edge(std::string_view from, std::string_view to, long line);
  /// For formats that hold weights as numbers, and not in a field.
  void add_weighted_edge(const Edge& edge, long line);

  /// The values of kFileField and kFolderField for the next graphs.
  std::pair<std::string, std::string> origin;
  FieldTable graphs;
  FieldTable nodes;
  FieldTable edges;
  std::vector<Shape> shapes;
  /// Set where the format's node ids only serve its edges, so that names are better ids.
  bool ids_are_handles = false;
  bool keeps_directions = false;
  /// Set where the format fixes the order of its labels. Otherwise they are sorted by name.
  bool orders_labels = false;
  Index graphs_before = 0;  ///< In the earlier pieces of a file.

 private:
  std::string file_;
  std::unordered_map<std::string, int> positions_;
};

/// A parsed GML or JSON value.
struct Tree {
  enum class Kind { kScalar, kList, kMap };

  std::string key;
  std::string text = {};
  long line = 0;
  Kind kind = Kind::kScalar;
  std::vector<Tree> children = {};

  const Tree* find(std::string_view child) const;
  /// A scalar's text, or "[1, 2]".
  std::string spelled() const;
  /// Empty if there is no such child.
  std::string spelled(std::string_view child) const;
};

/// Sets a field for each child but those in `except`. Those of a nested map are named
/// "outer.inner".
void set_fields(const Tree& map, FieldTable& table,
                std::initializer_list<std::string_view> except = {});

}  // namespace gromlet::formats
