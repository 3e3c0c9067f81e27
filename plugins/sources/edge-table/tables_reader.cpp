#include "tables_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <gromlet/formats/numbers.hpp>
#include <gromlet/text.hpp>

namespace gromlet::formats {
namespace {

using RowNumbers = std::vector<std::size_t>;

/// One graph's rows in each table.
struct Group {
  std::string_view id;
  Location where;
  RowNumbers edges = {};
  RowNumbers nodes = {};
  RowNumbers graphs = {};
};

/// Removes and returns what comes before the next `mark` outside quotes and brackets.
std::string_view take_until(std::string_view& text, char mark) {
  char quote = 0;
  int depth = 0;
  std::size_t end = 0;
  for (; end < text.size() && (text[end] != mark || quote != 0 || depth > 0); ++end) {
    const char letter = text[end];
    if (quote != 0) {
      quote = letter == quote && text[end - 1] != '\\' ? '\0' : quote;
    } else if (letter == '\'' || letter == '"') {
      quote = letter;
    } else if (std::string_view("[({").find(letter) != std::string_view::npos) {
      ++depth;
    } else if (std::string_view("])}").find(letter) != std::string_view::npos) {
      --depth;
    }
  }
  std::string_view part = trim(text.substr(0, end));
  text.remove_prefix(std::min(end + 1, text.size()));
  if (part.starts_with("np.") && part.ends_with(')')) {
    part = part.substr(0, part.size() - 1).substr(part.find('(') + 1);  // np.float64(0.5)
  }
  const bool is_quoted = part.size() >= 2 && (part[0] == '\'' || part[0] == '"');
  return is_quoted ? part.substr(1, part.size() - 2) : part;
}

/// networkx ends each line with a Python dictionary: {'weight': 2.5}.
void set_from_dictionary(std::string_view text, FieldTable& fields) {
  for (text = text.substr(1, text.size() - 2); !trim(text).empty();) {
    const std::string_view name = take_until(text, ':');
    fields.set(name, take_until(text, ','));
  }
}

/// A table's columns that hold fields.
class FieldColumns {
 public:
  FieldColumns(const Layout& layout, const std::vector<Group>& groups, RowNumbers Group::*rows)
      : table_(layout.table), rows_(rows) {
    for (std::size_t column = 0; column < table_.width(); ++column) {
      // Under pandas' default header ",0,1,2", the weight is named as it is without a header.
      const bool is_third = layout.has_row_numbers() && column == 3 && table_.width() == 4 &&
                            table_.column_name(column) == "2";
      names_.push_back(is_third ? "3" : table_.column_name(column));
      const bool is_id = column == layout.graph || std::ranges::count(layout.ids, column) > 0;
      const std::string key = name_key(names_.back());
      const bool may_have_gaps =
          key == "graphclass" || key == "graphlabel" || key == "split" ||
          (rows == &Group::edges && (key == "class" || key == "y" || key == "response"));
      const bool may_share = !is_id && layout.graph;
      const auto odd_row = may_share ? first_odd_row(groups, column, may_have_gaps) : std::nullopt;
      const bool is_shared = may_share && !odd_row;
      // Nodes may have classes of their own.
      if (odd_row && (key == "graphclass" || key == "graphlabel" ||
                      (key == "class" && rows == &Group::edges))) {
        doubts.push_back(table_.where(*odd_row).prefix(
            fmt::format("{} is {} here, but not in this graph's first row, so the column is not "
                        "taken as the graphs' class",
                        in_quotes(names_.back()), in_quotes(table_.cell(*odd_row, column)))));
      }
      const bool is_about_graph = rows == &Group::graphs
                                      ? !is_id
                                      : is_shared && (may_have_gaps || key == "class" ||
                                                      (key == "label" && rows == &Group::edges));
      is_index_.push_back(column == 0 && layout.has_row_numbers());
      is_own_.push_back(!is_id && !is_about_graph);
      if (is_about_graph || is_shared) {
        shared_.emplace_back(column, is_about_graph ? Hint::kNone : Hint::kOnRequest);
      }
    }
  }

  /// A column that has one value in each graph, such as the class, is a field of the graph too.
  void set_graph_fields(const Group& group, FieldTable& graphs) const {
    for (const auto& [column, hint] : shared_) {
      if (!(group.*rows_).empty() && !graphs.is_set(names_[column])) {
        graphs.set(names_[column], first_value(group, column), hint);
      }
    }
  }

  void set_own_fields(std::size_t row, FieldTable& fields) const {
    const Table::Cells cells = table_.row(row);
    for (std::size_t column = 0; column < cells.size(); ++column) {
      if (!is_own_[column]) {
        continue;
      }
      if (table_.header().empty() && cells[column].starts_with('{') &&
          cells[column].ends_with('}')) {
        set_from_dictionary(cells[column], fields);
      } else {
        fields.set(names_[column], cells[column],
                   is_index_[column] ? Hint::kOnRequest : Hint::kNone);
      }
    }
  }

  std::vector<std::string> doubts;

 private:
  std::string_view first_value(const Group& group, std::size_t column) const {
    const auto filled = std::ranges::find_if(
        group.*rows_, [&](std::size_t row) { return !table_.cell(row, column).empty(); });
    return filled == (group.*rows_).end() ? "" : table_.cell(*filled, column);
  }

  /// The first row that differs from the first value of its graph. People often type that once.
  std::optional<std::size_t> first_odd_row(const std::vector<Group>& groups, std::size_t column,
                                           bool may_have_gaps) const {
    for (const Group& group : groups) {
      const std::string_view first = first_value(group, column);
      for (const std::size_t row : group.*rows_) {
        const std::string_view value = table_.cell(row, column);
        if (value != first && !(may_have_gaps && value.empty())) {
          return row;
        }
      }
    }
    return std::nullopt;
  }

  const Table& table_;
  RowNumbers Group::*rows_;
  std::vector<std::string> names_;
  std::vector<bool> is_own_;
  std::vector<bool> is_index_;
  std::vector<std::pair<std::size_t, Hint>> shared_;
};

class Joiner {
 public:
  Joiner(const Layout& edges, const Layout* nodes, const Layout* graphs, Records& records)
      : edges_(edges), nodes_(nodes), records_(records), type_(edges.table.find({"type"})) {
    for (const Layout* other : {nodes, graphs}) {
      if (other != nullptr && other->graph && !edges.graph) {
        throw InputError(
            {edges.table.file()},
            fmt::format("{} names graphs, but the edges have no such column; name it with 'graph'",
                        other->table.file()));
      }
    }
    for (const Layout* layout : {&edges, nodes, graphs}) {
      observe_ids(layout);
    }
    if (graphs != nullptr) {
      sort_into_groups(*graphs, &Group::graphs);
    }
    if (nodes != nullptr && edges.graph && !nodes->graph) {
      index_shared_nodes(*nodes);
    } else if (nodes != nullptr) {
      sort_into_groups(*nodes, &Group::nodes);
    }
    sort_into_groups(edges, &Group::edges);
    if (graphs != nullptr) {
      columns_.emplace_back(*graphs, groups_, &Group::graphs);
    }
    if (nodes != nullptr) {
      columns_.emplace_back(*nodes, groups_, &Group::nodes);
    }
    columns_.emplace_back(edges, groups_, &Group::edges);
  }

  /// Returns how many nodes the node table lacks.
  Index read(GraphSink& sink) {
    for (const FieldColumns& columns : columns_) {
      for (const std::string& doubt : columns.doubts) {
        sink.warn(doubt);
      }
    }
    for (const Group& group : groups_) {
      records_.enter(group.where.file);
      records_.add_graph(group.where.line);
      records_.graphs.set("id", group.id);
      for (const FieldColumns& columns : columns_) {
        columns.set_graph_fields(group, records_.graphs);
      }
      for (const std::size_t row : group.nodes) {
        add_listed_node(row);
      }
      records_.enter(edges_.table.file());
      for (const std::size_t row : group.edges) {
        add_edge(row);
      }
      add_counted_nodes();
    }
    return nodes_ != nullptr ? unlisted_ : 0;
  }

 private:
  void observe_ids(const Layout* layout) {
    for (std::size_t row = 0; layout != nullptr && row < layout->table.size(); ++row) {
      for (const std::size_t column : layout->ids) {
        node_ids_.observe(layout->table.cell(row, column));
      }
      if (layout->graph) {
        graph_ids_.observe(layout->table.cell(row, *layout->graph));
      }
    }
  }

  /// They count from 1 unless a node 0 is there.
  void add_counted_nodes() {
    const long first = records_.find_node("0") ? 0 : 1;
    for (long node = first; node < first + edges_.counted_nodes; ++node) {
      if (!records_.find_node(std::to_string(node))) {
        records_.add_node(std::to_string(node), 1);
      }
    }
  }

  void sort_into_groups(const Layout& layout, RowNumbers Group::*rows) {
    const Table& table = layout.table;
    for (std::size_t row = 0; row < table.size(); ++row) {
      const std::string_view id =
          layout.graph ? graph_ids_.plain(table.cell(row, *layout.graph)) : "";
      if (layout.graph && id.empty()) {
        throw InputError(table.where(row), "the row names no graph; fill in every row");
      }
      const auto [position, is_new] = positions_.try_emplace(id, groups_.size());
      if (is_new) {
        groups_.push_back({id, table.where(row)});
      } else if (rows == &Group::graphs) {
        throw InputError(table.where(row),
                         "graph " + in_quotes(id) + " is listed twice; keep one row");
      }
      (groups_[position->second].*rows).push_back(row);
    }
  }

  /// A node table without graphs describes a node in every graph whose edges name it.
  void index_shared_nodes(const Layout& nodes) {
    for (std::size_t row = 0; row < nodes.table.size(); ++row) {
      if (const auto id = node_ids_.plain(nodes.table.cell(row, nodes.ids[0]));
          !shared_nodes_.emplace(id, row).second) {
        throw InputError(nodes.table.where(row),
                         "node " + in_quotes(id) +
                             " is listed twice; keep one row, or add the column of graphs");
      }
    }
  }

  int add_listed_node(std::size_t row) {
    records_.enter(nodes_->table.file());
    const int node = records_.add_node(node_ids_.plain(nodes_->table.cell(row, nodes_->ids[0])),
                                       nodes_->table.line(row));
    columns_[columns_.size() - 2].set_own_fields(row, records_.nodes);
    records_.enter(edges_.table.file());
    return node;
  }

  int end_of(std::size_t row, std::size_t column) {
    const std::string_view id = node_ids_.plain(edges_.table.cell(row, column));
    if (id.empty()) {
      throw InputError(
          edges_.table.where(row),
          "an edge needs two nodes; check 'separator', and list lone nodes in a table 'nodes'");
    }
    if (const auto known = records_.find_node(id)) {
      return *known;
    }
    if (const auto shared = shared_nodes_.find(id); shared != shared_nodes_.end()) {
      return add_listed_node(shared->second);
    }
    ++unlisted_;
    return records_.add_node(id, edges_.table.line(row));
  }

  void add_edge(std::size_t row) {
    const int from = end_of(row, edges_.ids[0]);
    records_.add_edge(from, end_of(row, edges_.ids[1]), edges_.table.line(row));
    columns_.back().set_own_fields(row, records_.edges);
    const std::string type = type_ ? lowercase(edges_.table.cell(row, *type_)) : "";
    if (type == "directed") {
      records_.mark_directed();
    } else if (type == "undirected") {
      records_.mark_two_way();
    }
  }

  const Layout& edges_;
  const Layout* nodes_;
  Records& records_;
  std::optional<std::size_t> type_;  // Gephi's column.
  WholeNumbers node_ids_;
  WholeNumbers graph_ids_;
  std::vector<Group> groups_;
  std::unordered_map<std::string_view, std::size_t> positions_;
  std::unordered_map<std::string_view, std::size_t> shared_nodes_;
  std::vector<FieldColumns> columns_;  // Of the graphs, nodes and edges, where there are such.
  Index unlisted_ = 0;
};

}  // namespace

void read_tables(const Layout& edges, const std::optional<Layout>& nodes,
                 const std::optional<Layout>& graphs, Records& records, GraphSink& sink) {
  const Index unlisted =
      Joiner(edges, nodes ? &*nodes : nullptr, graphs ? &*graphs : nullptr, records).read(sink);
  if (nodes && unlisted > 0) {
    sink.warn(fmt::format("{}: nodes that only the edges name, and that were added: {}",
                          nodes->table.file(), unlisted));
  }
}

}  // namespace gromlet::formats
