// Edge lists and CSV, with an optional table of nodes and one of graphs.

#include <algorithm>
#include <gromlet/formats/foreign.hpp>
#include <gromlet/formats/record_source.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/text.hpp>

#include "ends.hpp"
#include "tables_reader.hpp"

namespace gromlet::formats {
namespace {

/// The file whose name has `to` where this one has `from`: got-nodes.csv for got-edges.csv.
std::optional<DataFile> sister(const DataFile& file, const std::vector<DataFile>& others,
                               const std::string& from, const std::string& to) {
  std::string stem = lowercase(file.stem());
  const std::size_t at = stem.rfind(from);
  return at == stem.npos ? std::nullopt
                         : find_file(others, file.folder() + stem.replace(at, from.size(), to) +
                                                 file.extension());
}

std::optional<DataFile> table_for(const DataFile& edges, const std::vector<DataFile>& others,
                                  const std::string& given, const char* kind) {
  if (!given.empty()) {
    return DataFile(given);
  }
  const auto found = sister(edges, others, "edge", kind);
  return found ? found : sister(edges, others, "link", kind);
}

class EdgeTable final : public RecordSource {
  void declare(Schema& schema) override {
    RecordSource::declare(schema);
    schema.parameter("source", settings_.source,
                     "The column where edges start: a name, or a number from 1.");
    schema.parameter("target", settings_.target, "The column where edges end.");
    schema.parameter("graph", settings_.graph,
                     "The column that says which graph a row is in; or none.");
    schema.parameter("nodes", nodes_, "A table of nodes. nodes.csv is found beside edges.csv.")
        .path();
    schema.parameter("node", settings_.node, "The column of ids in the table of nodes.");
    schema.parameter("graphs", graphs_, "A table of graphs. graphs.csv is found beside edges.csv.")
        .path();
    schema.parameter("separator", settings_.separator, "What parts the edges' columns.")
        .one_of({"auto", "comma", "semicolon", "tab", "space", "bar"});
    schema
        .parameter("header", settings_.header,
                   "Whether the edges' first row names the columns, or counts the nodes and edges.")
        .one_of({"auto", "true", "false", "counts"});
  }

  /// A table of nodes beside the edges is good evidence, whatever its columns suggest to others.
  int claims(const std::string& path) const override {
    const int score = RecordSource::claims(path);
    if (score != kByRows) {
      return score;
    }
    const std::vector<DataFile> files = files_at(path);
    const auto is_sister = [&](const DataFile& file) { return is_companion(file, files); };
    return std::ranges::any_of(files, is_sister) ? kByColumns + 2 : score;
  }

  int recognizes(const DataFile& file, std::string_view head) const override {
    const int evidence = evidence_of_edges(head);
    if (evidence <= kByRows && foreign_format_advice(file, head)) {
      return 0;
    }
    if (evidence > 0) {
      return evidence;
    }
    const std::string extension = file.extension();
    return extension == ".csv" || extension == ".tsv" || extension == ".edgelist" ||
                   extension == ".edges"
               ? kByExtension
               : 0;
  }

  bool is_companion(const DataFile& file, const std::vector<DataFile>& others) const override {
    for (const char* kind : {"node", "graph"}) {
      if (sister(file, others, kind, "edge") || sister(file, others, kind, "link")) {
        return true;
      }
    }
    return file.path() == nodes_ || file.path() == graphs_;
  }

  void parse(const DataFile& file, const std::vector<DataFile>& others, Records& records,
             GraphSink& sink) const override {
    const Layout edges = edge_layout(file.text(), file.path(), settings_);
    sink.record("edge ends", edges.table.column_name(edges.ids[0]) + ", " +
                                 edges.table.column_name(edges.ids[1]));
    for (const std::string& doubt : edges.doubts) {
      sink.warn(doubt);
    }
    TableSettings settings = settings_;
    if (edges.graph) {
      sink.record("graph column", edges.table.column_name(*edges.graph));
      settings.graph =
          settings.graph == "auto" ? edges.table.column_name(*edges.graph) : settings.graph;
    }
    std::optional<Layout> nodes;
    if (const auto table = table_for(file, others, nodes_, "node")) {
      nodes = node_layout(*table, settings);
      sink.record("node table", table->name());
    }
    std::optional<Layout> graphs;
    if (const auto table = table_for(file, others, graphs_, "graph")) {
      graphs = graph_layout(*table, settings);
      sink.record("graph table", table->name());
    }
    read_tables(edges, nodes, graphs, records, sink);
  }

  TableSettings settings_;
  std::string nodes_;
  std::string graphs_;
};

GROMLET_COMPONENT(EdgeTable, "edge-table",
                  "Reads edge lists and CSV, with tables of nodes and graphs.");

}  // namespace
}  // namespace gromlet::formats
