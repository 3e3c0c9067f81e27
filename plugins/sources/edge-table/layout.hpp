#pragma once

// Finds out which columns of the three tables hold ids.

#include <gromlet/formats/files.hpp>
#include <gromlet/table.hpp>

namespace gromlet::formats {

/// A column is a name, a number from 1, or auto.
struct TableSettings {
  std::string source = "auto";
  std::string target = "auto";
  std::string graph = "auto";
  std::string node = "auto";
  std::string separator = "auto";
  std::string header = "auto";
};

/// A table and its columns of ids. The others hold fields.
struct Layout {
  Table table;
  std::optional<std::size_t> graph = {};
  /// The two ends of an edge, the id of a node, or nothing for a graph.
  std::vector<std::size_t> ids = {};
  /// From a first line of counts: the nodes are numbered, and some may have no edge.
  long counted_nodes = 0;
  std::vector<std::string> doubts = {};  ///< Warnings.

  /// pandas and R write row numbers under an empty name.
  bool has_row_numbers() const { return !table.header().empty() && table.header()[0].empty(); }
};

Layout edge_layout(std::string text, const std::string& file, const TableSettings& settings);
Layout node_layout(const DataFile& file, const TableSettings& settings);
Layout graph_layout(const DataFile& file, const TableSettings& settings);

/// With a header only if that names the ends of edges.
Table edge_table_of(std::string text, const std::string& file, const TableSettings& settings);
bool has_graph_column(const Table& table);

}  // namespace gromlet::formats
