#include <fmt/core.h>

#include <algorithm>
#include <gromlet/formats/record_source.hpp>
#include <gromlet/table.hpp>
#include <gromlet/text.hpp>

#include "missing.hpp"

namespace gromlet::formats {
namespace {

const std::vector<std::string> kClassColumns = {"class", "graphclass", "graphlabel", "label",
                                                "y",     "target",     "category"};
const std::vector<std::string> kIdColumns = {"graph", "graphid", "id", "file", "filename", "name"};

void assign_in_order(std::vector<std::string> classes, std::span<Graph> graphs,
                     const std::string& path) {
  while (classes.size() > graphs.size() && classes.back().empty()) {
    classes.pop_back();
  }
  if (classes.size() > graphs.size()) {
    std::erase(classes, "");
  }
  if (classes.size() != graphs.size()) {
    throw InputError({path, std::min(std::ssize(classes), std::ssize(graphs) + 1)},
                     fmt::format("the file has {} classes, but there are {} graphs; give each a "
                                 "line. If it was found unasked, 'class: none' leaves it out",
                                 classes.size(), graphs.size()));
  }
  for (std::size_t index = 0; index < graphs.size(); ++index) {
    graphs[index].graph_class = std::move(classes[index]);
  }
}

using GraphsById = std::unordered_map<std::string_view, Graph*>;

/// By its id, or by its file's name with folders and extensions.
Graph* graph_named(std::string_view name, const GraphsById& graphs) {
  for (std::string_view id : {name, name.substr(name.rfind('/') + 1)}) {
    for (; !id.empty(); id = id.substr(0, id.rfind('.') == id.npos ? 0 : id.rfind('.'))) {
      if (const auto found = graphs.find(id); found != graphs.end()) {
        return found->second;
      }
    }
  }
  return nullptr;
}

void assign_by_id(const Table& table, std::size_t id_column, std::size_t class_column,
                  const GraphsById& graphs) {
  if (table.size() == 0) {
    throw InputError({table.file()}, "the table has a header and no classes; is it cut short?");
  }
  std::unordered_map<const Graph*, long> lines;
  for (std::size_t row = 0; row < table.size(); ++row) {
    const std::string_view id = table.cell(row, id_column);
    Graph* graph = graph_named(id, graphs);
    if (graph == nullptr) {
      throw InputError(table.where(row),
                       fmt::format("there is no graph {}; ids look like {}, and 'id' chooses them",
                                   in_quotes(id), in_quotes(graphs.begin()->first)));
    }
    if (const auto [first, is_new] = lines.emplace(graph, table.line(row)); !is_new) {
      throw InputError(table.where(row), fmt::format("graph {} is also on line {}; keep one",
                                                     in_quotes(id), first->second));
    }
    graph->graph_class = table.cell(row, class_column);
  }
}

/// Each line is one class, which may hold blanks. A heading is dropped.
std::vector<std::string> classes_by_line(const std::string& text, const Table& table,
                                         std::size_t graphs) {
  std::vector<std::string> classes;
  for (Rows rows(text, table.separator() == ' ' ? '\t' : table.separator(), table.file());
       rows.next();) {
    if (rows.fields().size() > 1) {
      throw InputError(
          rows.where(),
          "expected one class on each line, or a header with the columns id and class");
    }
    classes.emplace_back(rows.fields().empty() ? "" : rows.fields().front());
  }
  if (classes.size() > graphs && std::ranges::count(kClassColumns, name_key(classes[0])) > 0) {
    classes.erase(classes.begin());
  }
  return classes;
}

}  // namespace

void read_class_file(const DataFile& file, std::span<Graph> graphs, GraphSink& sink) {
  sink.record("class", file.name());
  GraphsById by_id;
  for (Graph& graph : graphs) {
    graph.graph_class.reset();
    by_id[graph.id] = &graph;
  }
  if (graphs.empty()) {
    return;
  }
  const std::string text = file.text();
  const Table table(text, file.path(), [](const std::vector<std::string>& keys) {
    return keys.size() > 1 && std::ranges::find_first_of(keys, kClassColumns) != keys.end() &&
           std::ranges::find_first_of(keys, kIdColumns) != keys.end();
  });
  const auto id_column = table.find(kIdColumns);
  if (const auto class_column = table.find(kClassColumns); id_column && class_column) {
    assign_by_id(table, *id_column, *class_column, by_id);
  } else if (table.size() == 1 && graphs.size() > 1) {
    assign_in_order({table.row(0).begin(), table.row(0).end()}, graphs, file.path());
  } else if (table.width() == 2 &&
             (table.separator() != ' ' || graph_named(table.cell(0, 0), by_id) != nullptr)) {
    assign_by_id(table, 0, 1, by_id);
  } else {
    assign_in_order(classes_by_line(text, table, graphs.size()), graphs, file.path());
  }
  drop_missing_classes(graphs, file.path(), sink);
}

}  // namespace gromlet::formats
