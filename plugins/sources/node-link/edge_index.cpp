#include "edge_index.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <gromlet/formats/contents.hpp>
#include <gromlet/text.hpp>

namespace gromlet::formats {
namespace {

/// Marks a field of rows that settle_tensors() has yet to split into columns.
constexpr char kUnsettled = '\n';

struct Tensor {
  std::string field;
  const Tree* rows;
};

/// Those of `names` that the graph has. A null or an empty list is none.
std::vector<Tensor> tensors_in(const Tree& graph, std::initializer_list<const char*> names) {
  std::vector<Tensor> found;
  for (const char* name : names) {
    if (const Tree* rows = graph.find(name); rows != nullptr && !rows->children.empty()) {
      const std::string_view key = name;
      found.push_back({key == "pos"           ? Contents::kCoordinatesField
                       : key == "edge_weight" ? name
                                              : kUnsettled + std::string(name),
                       rows});
    }
  }
  return found;
}

void require_rows(const std::vector<Tensor>& tensors, Index count, const char* items,
                  const Records& records) {
  for (const auto& [field, rows] : tensors) {
    if (std::ssize(rows->children) != count) {
      records.fail(rows->line,
                   fmt::format("{} has {}, but the graph has {}", in_quotes(rows->key),
                               counted(std::ssize(rows->children), "row"), counted(count, items)));
    }
  }
}

void set_rows(const std::vector<Tensor>& tensors, Index row, FieldTable& table) {
  for (const auto& [field, rows] : tensors) {
    table.set(field, rows->children[row].spelled());
  }
}

long whole_number(const Tree& value, const Records& records) {
  const long number = parse_integer(value.text).value_or(-1);
  if (number < 0 || number > kMostNodesPerGraph) {
    records.fail(value.line,
                 "expected a node's number or a count, found " + in_quotes(value.spelled()));
  }
  return number;
}

/// The numbers of "[1, [2, 3]]", with an empty one for a null.
std::vector<std::string_view> items_in(std::string_view list) {
  std::vector<std::string_view> items;
  for (std::size_t start = 0; start <= list.size();) {
    const std::size_t end = std::min(list.find(',', start), list.size());
    std::string_view item = list.substr(start, end - start);
    item.remove_prefix(std::min(item.find_first_not_of("[ "), item.size()));
    items.push_back(item.substr(0, item.find(']')));
    start = end + 1;
  }
  return items;
}

/// Into NAME, or NAME1, NAME2 and so on. False if its rows differ in length.
bool split_into_columns(const Field& lists, Hint hint, FieldTable& table) {
  const std::size_t width = items_in(lists.values.front()).size();
  std::vector<Field> columns;
  for (std::size_t column = 0; column < width; ++column) {
    columns.push_back({lists.name + (width > 1 ? std::to_string(column + 1) : ""), hint});
  }
  for (std::size_t at = 0; at < lists.values.size(); ++at) {
    const std::vector<std::string_view> items = items_in(lists.values[at]);
    if (items.size() != width) {
      return false;
    }
    for (std::size_t column = 0; column < width; ++column) {
      if (!items[column].empty()) {
        columns[column].rows.push_back(lists.rows[at]);
        columns[column].values.emplace_back(items[column]);
      }
    }
  }
  for (Field& column : columns) {
    table.put(std::move(column));
  }
  return true;
}

void settle(const std::string& name, bool is_feature, FieldTable& table) {
  std::optional<Field> lists = table.take(kUnsettled + name);
  if (!lists) {
    return;
  }
  lists->name = name;
  const bool has_reals = std::ranges::any_of(lists->values, [](const std::string& row) {
    return row.find_first_not_of("0123456789-[], ") != std::string::npos;
  });
  if ((is_feature && has_reals) ||
      !split_into_columns(*lists, is_feature ? Hint::kLabel : Hint::kNone, table)) {
    // A target whose length varies belongs to the nodes, and no task takes such.
    lists->hint = is_feature ? Hint::kAttribute : Hint::kOnRequest;
    table.put(std::move(*lists));
  }
}

}  // namespace

void add_edge_index_graph(const Tree& graph, const Tree& edge_index, Records& records) {
  const std::vector<Tree> none;
  const std::vector<Tree>& rows = edge_index.children;
  if (edge_index.kind != Tree::Kind::kList ||
      (!rows.empty() && (rows.size() != 2 || rows[0].kind != Tree::Kind::kList ||
                         rows[0].children.size() != rows[1].children.size()))) {
    records.fail(edge_index.line,
                 "'edge_index' must be two lists of one length: the edges' starts, and their ends");
  }
  const std::vector<Tree>& starts = rows.empty() ? none : rows[0].children;
  const std::vector<Tree>& ends = rows.empty() ? none : rows[1].children;
  const std::vector<Tensor> of_nodes = tensors_in(graph, {"x", "node_feat", "z", "pos"});
  const std::vector<Tensor> of_edges = tensors_in(graph, {"edge_attr", "edge_feat", "edge_weight"});

  Index nodes = of_nodes.empty() ? 0 : std::ssize(of_nodes[0].rows->children);
  if (!graph.spelled("num_nodes").empty()) {
    nodes = whole_number(*graph.find("num_nodes"), records);
  } else if (of_nodes.empty()) {
    for (std::size_t edge = 0; edge < starts.size(); ++edge) {
      nodes = std::max(
          {nodes, whole_number(starts[edge], records) + 1, whole_number(ends[edge], records) + 1});
    }
  }
  require_rows(of_nodes, nodes, "node", records);
  require_rows(of_edges, std::ssize(starts), "edge", records);

  records.add_graph(graph.line);
  records.graphs.set(kUnsettled + std::string("y"), graph.spelled("y"));
  set_fields(graph, records.graphs,
             {"edge_index", "num_nodes", "y", "x", "node_feat", "z", "pos", "edge_attr",
              "edge_feat", "edge_weight"});
  const Index step = of_nodes.empty() ? nodes : 1;
  for (Index node = 0; node < nodes; node += step) {
    records.add_numbered_nodes(step, 0, graph.line);
    set_rows(of_nodes, node, records.nodes);
  }
  for (Index edge = 0; edge < std::ssize(starts); ++edge) {
    records.add_edge(whole_number(starts[edge], records), whole_number(ends[edge], records),
                     starts[edge].line);
    set_rows(of_edges, edge, records.edges);
  }
}

void settle_tensors(Records& records) {
  for (const char* name : {"x", "node_feat", "z"}) {
    settle(name, true, records.nodes);
  }
  for (const char* name : {"edge_attr", "edge_feat"}) {
    settle(name, true, records.edges);
  }
  settle("y", false, records.graphs);
}

}  // namespace gromlet::formats
