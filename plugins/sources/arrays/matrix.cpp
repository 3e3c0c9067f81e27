// Adjacency, correlation and distance matrices.

#include <fmt/core.h>

#include <algorithm>
#include <gromlet/plugin.hpp>
#include <gromlet/table.hpp>
#include <gromlet/text.hpp>

#include "array_source.hpp"
#include "matrix_graph.hpp"
#include "sparse_matrix.hpp"
#include "text_matrix.hpp"

namespace gromlet::formats {
namespace {

/// `stack_is_last` for the shape (n, n, graphs), which is usual in MATLAB.
Square square_in(const NpyArray& array, Index graph, bool stack_is_last, const DataFile& file) {
  const Index size = array.shape[1];
  const Index step = stack_is_last ? array.shape[2] : 1;
  const Index first = stack_is_last ? graph : graph * size * size;
  Square square{{file.path()}, size};
  for (Index row = 0; row < size; ++row) {
    for (Index column = 0; column < size; ++column) {
      square.add(row, column, array.numbers[first + (row * size + column) * step]);
    }
  }
  return square;
}

/// left_cell_labels.csv and nodes.csv describe nodes; labels.csv holds the graphs' classes.
bool is_node_table(const DataFile& file) {
  const std::string key = name_key(file.stem());
  return file.extension() != ".npy" &&
         std::ranges::any_of(words_of("nodes regions rois nodelabels celllabels celltypes"),
                             [&](std::string_view ending) { return key.ends_with(ending); });
}

/// The one whose name starts like the matrix's, or else one for all matrices.
std::optional<DataFile> node_table_for(const DataFile& matrix,
                                       const std::vector<DataFile>& others) {
  const std::string stem = matrix.stem();
  const std::string own = matrix.folder() + stem.substr(0, stem.find_last_of("_-"));
  for (const std::string& start : {own + "_", matrix.folder()}) {
    for (const std::string_view name :
         words_of("nodes regions rois node_labels cell_labels cell_types")) {
      for (const char* extension : {".csv", ".tsv", ".txt"}) {
        if (auto found = find_file(others, start + std::string(name) + extension)) {
          return found;
        }
      }
    }
  }
  return std::nullopt;
}

/// From a table with a row for each, in order. A lone column without a header is their label.
void add_listed_nodes(const DataFile& file, const Square& square, Records& records) {
  Table table(file.text(), file.path(), [](const auto& /*keys*/) { return false; });
  if (static_cast<Index>(table.size()) == square.size + 1) {
    table.take_first_row_as_header();
  }
  if (static_cast<Index>(table.size()) != square.size) {
    throw InputError({file.path()}, fmt::format("has {}, but {} has {}; give each node a row",
                                                counted(table.size(), "row"), square.where.file,
                                                counted(square.size, "node")));
  }
  for (std::size_t row = 0; row < table.size(); ++row) {
    if (square.names.empty()) {
      records.add_numbered_nodes(1, 0, square.where.line);
    } else {
      records.add_node(square.names[row], square.where.line);
    }
    if (table.header().empty() && (table.width() == 1 || table.separator() == ' ')) {
      records.nodes.set(
          "label",
          join(std::vector<std::string>(table.row(row).begin(), table.row(row).end()), " "),
          Hint::kLabel);
      continue;
    }
    for (std::size_t column = 0; column < table.width(); ++column) {
      records.nodes.set(table.column_name(column), table.cell(row, column));
    }
  }
}

class MatrixSource final : public ArraySource {
  void declare(Schema& schema) override {
    ArraySource::declare(schema);
    schema
        .parameter("kind", settings_.kind,
                   "What the values are. auto takes a diagonal of ones for correlations, and "
                   "CAJAL's rows for distances.")
        .one_of({"auto", "adjacency", "correlation", "distance"});
    schema.parameter("magnitudes", settings_.magnitudes, "Take absolute values.");
    schema.parameter(
        "threshold", settings_.threshold,
        "Keep the edges of at least this weight, or at most this distance. auto keeps all.");
    schema
        .parameter("strongest", settings_.strongest,
                   "Keep this many of each node's heaviest or nearest edges; 0 for all.")
        .at_least(0);
    schema.parameter("nodes", nodes_, "A table with a row of fields for each node, in order.")
        .path();
  }

  bool fits(const NpyArray& outline) const override {
    const std::vector<Index>& shape = outline.shape;
    return (shape.size() == 2 || shape.size() == 3) &&
           (shape[0] == shape[1] || (shape.size() == 3 && shape[1] == shape[2]));
  }

  Stack stack_of(const NpyArray& array, const DataFile& file, Records& records,
                 GraphSink& sink) const override {
    if (!fits(array)) {
      throw InputError({file.path()},
                       "its array is neither a square matrix nor a stack of them; if its rows are "
                       "points, set 'use: points'");
    }
    const std::vector<Index>& shape = array.shape;
    const bool is_last =
        shape.size() == 3 && shape[0] == shape[1] &&
        (shape[1] != shape[2] || (!square_in(array, 0, false, file).is_symmetric() &&
                                  square_in(array, 0, true, file).is_symmetric()));
    return {shape.size() == 2 ? 1 : shape[is_last ? 2 : 0], [&, is_last](Index graph) {
              add_square(square_in(array, graph, is_last, file), std::nullopt, records, sink);
            }};
  }

  int recognizes_text(const DataFile& file, std::string_view head) const override {
    if (is_matrix_market(head) || file.name() == "format.npy") {
      return kByKeywords;
    }
    if (file.extension() == ".npy" || file.extension() == ".mtx") {
      return kByExtension;
    }
    return evidence_of_matrix(file, head);
  }

  bool is_companion(const DataFile& file, const std::vector<DataFile>& others) const override {
    return file.path() == nodes_ || is_node_table(file) || ArraySource::is_companion(file, others);
  }

  void parse_other(const DataFile& file, const std::vector<DataFile>& others, Records& records,
                   GraphSink& sink) const override {
    // Beside a single file, a table of that name may belong to something else.
    std::optional<DataFile> nodes = node_table_for(file, others);
    if (nodes && file.path() == data_path() && nodes->stem().find('_') == std::string::npos) {
      nodes.reset();
    }
    const auto add = [&](Square square) {
      records.add_graph(square.where.line);
      records.graphs.set("id", square.id);
      add_square(std::move(square), nodes, records, sink);
    };
    if (is_scipy_matrix(file, others)) {
      add(read_scipy_matrix(file, others));
    } else if (std::string text = file.text(); is_matrix_market(text)) {
      add(read_matrix_market(text, file.path()));
    } else {
      read_text_matrices(std::move(text), file.path(), field_roles().decimal, add);
    }
  }

  void add_square(Square square, const std::optional<DataFile>& found_nodes, Records& records,
                  GraphSink& sink) const {
    if (const auto nodes = nodes_.empty() ? found_nodes : DataFile(nodes_)) {
      add_listed_nodes(*nodes, square, records);
      sink.record("node table", nodes->name());
    } else if (square.names.empty()) {
      records.add_numbered_nodes(square.size, 0, square.where.line);
    } else {
      for (const std::string& name : square.names) {
        records.add_node(name, square.where.line);
      }
    }
    add_matrix_edges(std::move(square), settings_, records, sink);
  }

  void finish(const std::vector<DataFile>& others, Records& records,
              GraphSink& sink) const override {
    ArraySource::finish(others, records, sink);
    Index negative = 0;
    for (const Records::Shape& shape : records.shapes) {
      negative +=
          std::ranges::count_if(shape.edges, [](const Edge& edge) { return edge.weight < 0; });
    }
    if (negative > 0 && !settings_.threshold && field_roles().weight != "none") {
      sink.warn(
          fmt::format("{}: {} with a negative weight. FGW and FRAME compare those as they are; wl "
                      "counts them as plain edges; "
                      "the Laplacian kernels, and paths or heat as a structure, refuse them. "
                      "'magnitudes: true' takes "
                      "absolute values, 'threshold: 0' drops them, and 'threshold: -1' confirms "
                      "correlations as they are",
                      data_path(), counted(negative, "edge")));
    }
  }

  MatrixSettings settings_;
  std::string nodes_;
};

GROMLET_COMPONENT(MatrixSource, "matrix",
                  "Reads adjacency, correlation and distance matrices, from text, NumPy, SciPy or "
                  "Matrix Market.");

}  // namespace
}  // namespace gromlet::formats
