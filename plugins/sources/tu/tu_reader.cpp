#include "tu_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <gromlet/formats/edges.hpp>
#include <gromlet/formats/record_source.hpp>
#include <gromlet/formats/row_file.hpp>
#include <gromlet/text.hpp>
#include <map>
#include <numeric>
#include <set>

#include "optional_columns.hpp"
#include "temporal.hpp"

namespace gromlet::tu {
namespace {

using formats::DataFile;
using formats::RowFile;

void require_column(const RowFile& file, int column, const char* setting) {
  if (column > std::ssize(file.fields())) {
    file.fail(fmt::format("'{}' names column {}, but there are {}", setting, column,
                          file.fields().size()));
  }
}

/// The positions of the `wanted` columns, or of all but the column `used`.
std::vector<int> kept_columns(const RowFile& file, std::vector<int> wanted, const char* setting,
                              int used = 0) {
  if (wanted.empty()) {
    wanted.resize(file.fields().size());
    std::iota(wanted.begin(), wanted.end(), 1);
    std::erase(wanted, used);
  }
  std::erase(wanted, 0);
  for (int& column : wanted) {
    require_column(file, column--, setting);
  }
  return wanted;
}

class Reader {
 public:
  Reader(const std::vector<DataFile>& files, std::string prefix, const Settings& settings,
         GraphSink& sink)
      : files_(files),
        prefix_(std::move(prefix)),
        settings_(settings),
        keys_(settings.parts.settled_with(sink)),
        sink_(sink) {}

  std::vector<Graph> read() {
    read_indicator();
    is_temporal_ =
        part("node_labels") && has_label_histories(*part("node_labels"), part("info").has_value());
    read_edges();
    if (settings_.class_file.empty()) {
      read_classes();
    } else {
      formats::read_class_file(DataFile(settings_.class_file), graphs_, sink_);
    }
    read_node_labels();
    read_node_attributes();
    read_node_masses();
    read_responses();
    if (const auto file = part("graph_indicator")) {
      formats::unify_classes(graphs_, file->path(), sink_);
    }
    return std::move(graphs_);
  }

 private:
  struct Place {
    int graph;
    int node;
  };

  std::optional<DataFile> part(const char* name) const {
    return formats::find_file(files_, prefix_ + name + ".txt");
  }

  DataFile required(const char* name, const char* purpose) const {
    if (auto file = part(name)) {
      return *file;
    }
    const auto sister = part("A") ? part("A") : part("graph_indicator");
    throw InputError(
        {sister ? sister->path() : prefix_},
        fmt::format("its sister file NAME_{}.txt is missing; it must say {}", name, purpose));
  }

  void read_indicator() {
    RowFile file(required("graph_indicator", "which graph each node is in"));
    std::vector<long> owners;
    owners.reserve(file.most_rows(1));
    for (long owner = 0; file.next_integers({&owner, 1}, "one graph id");) {
      owners.push_back(owner);
    }
    if (std::ssize(owners) > formats::kMostItems) {
      file.fail(fmt::format("the data has more than the limit of {} nodes", formats::kMostItems));
    }
    std::ranges::unique_copy(owners, std::back_inserter(ids_));
    std::ranges::sort(ids_);
    ids_.erase(std::unique(ids_.begin(), ids_.end()), ids_.end());
    graphs_.resize(ids_.size());
    sizes_.assign(ids_.size(), 0);
    places_.reserve(owners.size());
    const bool is_grouped = std::ranges::is_sorted(owners);
    int index = 0;
    for (const long owner : owners) {
      if (ids_[index] != owner) {
        index = static_cast<int>(std::ranges::lower_bound(ids_, owner) - ids_.begin());
      }
      places_.push_back({index, sizes_[index]++});
      Graph& graph = graphs_[index];
      if (places_.back().node == 0) {
        graph.id = std::to_string(owner);
        graph.first_node_id = std::ssize(places_);
      } else if (places_.back().node == formats::kMostNodesPerGraph) {
        file.fail(fmt::format("graph {} has more than the limit of {} nodes", owner,
                              formats::kMostNodesPerGraph));
      }
      if (!is_grouped) {
        graph.node_ids.push_back(std::to_string(places_.size()));
      }
    }
  }

  std::vector<double> no_weights() {
    if (!settings_.weight) {
      sink_.settle("weight", Value::list());
    }
    return {};
  }

  /// The weight on each line of the edge list, or nothing.
  std::vector<double> read_weights(Index count) {
    // Our writer adds a file of weights where the edge attributes are something else.
    const char* name =
        !settings_.weight && part("edge_weights") ? "edge_weights" : "edge_attributes";
    const bool is_attribute = name == std::string_view("edge_attributes");
    const bool is_taken = is_attribute && (keys_.asked().edge_attributes || is_temporal_);
    if (settings_.weight == 0 || (!settings_.weight && (!part(name) || is_taken))) {
      return no_weights();
    }
    RowFile file(required(name, "what 'weight' names"), settings_.decimal);
    const int column = settings_.weight.value_or(1);
    std::vector<double> weights;
    while (std::ssize(weights) < count) {
      file.require_row(count, "edges");
      if (!settings_.weight && file.fields().size() > 1) {
        sink_.record("weight", "none; set 'weight' to the column of edge_attributes to use");
        if (formats::PartKeys::is_none(keys_.edge_attributes)) {
          sink_.warn(
              fmt::format("{}: its {} columns go unused; name the weight's with 'weight', or set "
                          "that to 0 to confirm",
                          required(name, "").path(), file.fields().size()));
        }
        return no_weights();
      }
      if (const Value* before = sink_.remembered("weight");
          !settings_.weight && before != nullptr && before->is_list() && before->items().empty()) {
        sink_.warn("the model was fitted without 'weight', so the edge attributes are left out");
        return {};
      }
      require_column(file, column, "weight");
      weights.push_back(file.real(column - 1));
    }
    file.require_end(count, "edges");
    weight_column_ = is_attribute ? column : 0;
    sink_.record("weight", fmt::format("{}, column {}", name, column));
    return weights;
  }

  /// The two nodes of each line, from 0.
  std::vector<std::array<int, 2>> read_edge_list(const DataFile& source) const {
    RowFile file(source);
    std::vector<std::array<int, 2>> listed;
    listed.reserve(file.most_rows(2));
    for (std::array<long, 2> ends{};
         file.next_integers(ends, "two node numbers and a comma between");) {
      for (const long node : ends) {
        if (node < 1 || node > std::ssize(places_)) {
          file.fail(fmt::format("there is no node {}; the graph indicator lists the nodes 1 to {}",
                                node, places_.size()));
        }
      }
      const int from = places_[ends[0] - 1].graph;
      const int to = places_[ends[1] - 1].graph;
      if (from != to) {
        file.fail(
            fmt::format("the edge joins graph {} to graph {}; check it against the graph "
                        "indicator, and that nodes are numbered through the whole set",
                        ids_[from], ids_[to]));
      }
      listed.push_back({static_cast<int>(ends[0] - 1), static_cast<int>(ends[1] - 1)});
    }
    if (std::ssize(listed) > formats::kMostItems) {
      file.fail(fmt::format("the data has more than the limit of {} edges", formats::kMostItems));
    }
    return listed;
  }

  /// If each graph numbers its nodes from 1, all edges land in the first graphs, many times over.
  void require_shared_numbering(const std::vector<std::array<int, 2>>& listed,
                                const DataFile& source) const {
    if (sizes_.size() < 2) {
      return;
    }
    const int largest = std::ranges::max(sizes_);
    const auto is_low = [&](const auto& edge) { return std::max(edge[0], edge[1]) < largest; };
    if (places_.size() > static_cast<std::size_t>(largest) + 1 &&
        std::ranges::all_of(listed, is_low) &&
        std::set(listed.begin(), listed.end()).size() < listed.size()) {
      throw InputError(
          {source.path()},
          fmt::format(
              "edges repeat, and name only the first {} of {} nodes. Does each graph number "
              "its nodes from 1? The format numbers them through the whole set",
              largest, places_.size()));
    }
  }

  /// A counting sort. Empty if the lines are in that order already, as they nearly always are.
  std::vector<int> lines_by_graph(const std::vector<std::array<int, 2>>& listed) const {
    const auto graph_of = [&](const std::array<int, 2>& edge) { return places_[edge[0]].graph; };
    if (std::ranges::is_sorted(listed, {}, graph_of)) {
      return {};
    }
    std::vector<int> ends(graphs_.size() + 1, 0);
    for (const auto& edge : listed) {
      ++ends[graph_of(edge) + 1];
    }
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    std::vector<int> lines(listed.size());
    for (int line = 0; line < std::ssize(listed); ++line) {
      lines[ends[graph_of(listed[line])]++] = line;
    }
    return lines;
  }

  void read_edges() {
    const DataFile source = required("A", "which nodes are joined");
    const auto listed = read_edge_list(source);
    require_shared_numbering(listed, source);
    const std::vector<double> weights = read_weights(std::ssize(listed));
    const Index count = std::ssize(listed);
    const auto labels = read_label_columns(
        {part("edge_labels"), "edge_labels", "edge_labels", keys_.edge_labels, count, "edges"},
        sink_);
    const Matrix attributes =
        read_number_columns({part("edge_attributes"), "edge_attributes", "edge_attributes",
                             keys_.edge_attributes, count, "edges", weight_column_},
                            settings_.decimal, false, sink_)
            .values;
    const std::vector<int> lines = lines_by_graph(listed);
    formats::EdgeRule rule(keys_.asked());
    EdgeTable table{.directed = keys_.directed};
    int at = 0;
    for (int index = 0; index < std::ssize(graphs_); ++index) {
      table.edges.clear();
      table.labels.assign(labels.size(), {});
      table.attributes = Matrix(0, attributes.columns());
      for (; at < count; ++at) {
        const int line = lines.empty() ? at : lines[at];
        const auto& [from, to] = listed[line];
        if (places_[from].graph != index) {
          break;
        }
        table.edges.push_back(
            {places_[from].node, places_[to].node, weights.empty() ? 1 : weights[line]});
        for (std::size_t column = 0; column < labels.size(); ++column) {
          table.labels[column].push_back(labels[column][line]);
        }
        if (!attributes.empty()) {
          table.attributes.append_row(attributes.row(line));
        }
      }
      rule.apply(graphs_[index], sizes_[index], table, keys_.loops);
    }
    rule.report(sink_, source.path());
  }

  void read_responses() {
    const auto [positions, values] =
        read_number_columns({part("graph_attributes"), "graph_attributes", "response",
                             keys_.response, std::ssize(graphs_), "graphs"},
                            settings_.decimal, true, sink_);
    for (Index index = 0; index < values.rows(); ++index) {
      auto& responses = graphs_[index].edit_details().responses;
      for (Index column = 0; column < values.columns(); ++column) {
        if (!std::isnan(values(index, column))) {
          responses.push_back({std::to_string(positions[column] + 1), values(index, column)});
        }
      }
    }
  }

  /// Where ids have gaps, the file has a line either for each graph or for each id up to the last.
  void read_classes() {
    const auto source = part("graph_labels");
    if (!source) {
      return;
    }
    std::vector<std::string> classes;
    Index filled = 0;  // The last line that is not blank.
    for (RowFile file(*source); file.next_or_blank();) {
      const auto& fields = file.fields();
      classes.emplace_back(fields.size() > 1 ? trim(file.text()) : fields.empty() ? "" : fields[0]);
      filled = fields.empty() ? filled : std::ssize(classes);
    }
    const Index count = std::ssize(graphs_);
    // With a class for each graph, blank lines are only spacing, unless they are the gaps in the
    // ids.
    if (std::ssize(classes) - std::ranges::count(classes, "") == count &&
        (count == 0 || ids_.back() != filled || filled == count)) {
      std::erase(classes, "");
      filled = count;
    }
    const bool by_id = count > 0 && filled > count && ids_.front() >= 1 && filled <= ids_.back() &&
                       std::ssize(classes) >= ids_.back();
    if (!by_id && (std::ssize(classes) < count || filled > count)) {
      throw InputError(
          {source->path(), std::min(std::ssize(classes), count + 1)},
          fmt::format("the file has {} classes, but there are {} graphs; give each a line, "
                      "blank if it has no class",
                      filled, count));
    }
    for (Index index = 0; index < count; ++index) {
      if (const std::string& name = classes[by_id ? ids_[index] - 1 : index]; !name.empty()) {
        graphs_[index].graph_class = name;
      }
    }
    for (Index id = 1; by_id && id <= filled; ++id) {
      if (!classes[id - 1].empty() && !std::ranges::binary_search(ids_, id)) {
        sink_.warn(Location{source->path(), id}.prefix(fmt::format(
            "graph {} has a class but no nodes, and is left out, as are any others like it", id)));
        break;
      }
    }
    sink_.record("class", "graph_labels");
  }

  template <class Take>
  void for_each_node_row(const DataFile& source, const Take& take) {
    RowFile file(source, settings_.decimal);
    for (const Place& place : places_) {
      file.require_row(std::ssize(places_), "nodes");
      take(file, graphs_[place.graph], place.node);
    }
    file.require_end(std::ssize(places_), "nodes");
  }

  static double finite(const RowFile& file, Index field, const Graph& graph, int node) {
    const double value = file.real(field);
    if (!std::isfinite(value)) {
      file.fail(fmt::format("graph {}, node {}: {} is not finite; replace it with a number",
                            graph.id, graph.node_id(node), in_quotes(file.fields()[field])));
    }
    return value;
  }

  static bool names_a_column(const std::vector<int>& columns) {
    return std::ranges::count(columns, 0) < std::ssize(columns);
  }

  void read_node_labels() {
    if (!part("node_labels") && !names_a_column(settings_.labels)) {
      return;
    }
    std::optional<std::vector<int>> kept;
    const DataFile own = required("node_labels", "what 'labels' names");
    const DataFile source = is_temporal_ ? first_and_last_labels(own) : own;
    if (is_temporal_) {
      sink_.warn(own.path() +
                 ": this is a temporal set. Each node gets its first and its last label, "
                 "and the edges' times are attributes and no weights");
    }
    for_each_node_row(source, [&](const RowFile& file, Graph& graph, int /*node*/) {
      if (!kept) {
        kept = kept_columns(file, settings_.labels, "labels");
      }
      graph.labels.resize(kept->size());
      for (std::size_t column = 0; column < kept->size(); ++column) {
        graph.labels[column].reserve(graph.nodes());
        graph.labels[column].emplace_back(file.fields()[(*kept)[column]]);
      }
    });
    sink_.record("labels", kept && kept->empty() ? "none" : "node_labels");
  }

  void read_node_attributes() {
    if (!part("node_attributes") && settings_.mass == 0 && !names_a_column(settings_.attributes)) {
      return;
    }
    std::optional<std::vector<int>> kept;
    std::vector<double> row;
    const DataFile source = required("node_attributes", "what 'attributes' or 'mass' names");
    for_each_node_row(source, [&](const RowFile& file, Graph& graph, int node) {
      if (!kept) {
        require_column(file, settings_.mass, "mass");
        kept = kept_columns(file, settings_.attributes, "attributes", settings_.mass);
      }
      row.clear();
      for (const int column : *kept) {
        row.push_back(finite(file, column, graph, node));
      }
      if (!row.empty()) {
        graph.attributes.append_row(row);
      }
      if (settings_.mass > 0) {
        graph.mass.push_back(finite(file, settings_.mass - 1, graph, node));
      }
    });
    sink_.record("attributes", kept && kept->empty() ? "none" : "node_attributes");
    if (settings_.mass > 0) {
      sink_.record("mass", fmt::format("node_attributes, column {}", settings_.mass));
    }
  }

  void read_node_masses() {
    const auto source = part("node_masses");
    if (!source || settings_.mass > 0) {
      return;
    }
    for_each_node_row(*source, [](const RowFile& file, Graph& graph, int node) {
      if (file.fields().size() != 1) {
        file.fail("expected one mass, found " + in_quotes(file.text()));
      }
      graph.mass.push_back(finite(file, 0, graph, node));
    });
    sink_.record("mass", "node_masses");
  }

  const std::vector<DataFile>& files_;
  std::string prefix_;
  const Settings& settings_;
  formats::PartKeys keys_;
  GraphSink& sink_;
  std::vector<long> ids_;  // Of the graphs, sorted.
  bool is_temporal_ = false;
  int weight_column_ = 0;  // Of the edge attributes, from 1.
  std::vector<int> sizes_;
  std::vector<Place> places_;
  std::vector<Graph> graphs_;
};

}  // namespace

std::vector<std::string> prefixes_in(const std::vector<DataFile>& files) {
  std::map<long, std::set<std::string>> by_depth;
  for (const DataFile& file : files) {
    // "group_a.txt" is more likely an edge list, so only the other file may be in any case.
    for (const auto& [name, part] :
         {std::pair(file.name(), std::string_view("_A.txt")),
          std::pair(lowercase(file.name()), std::string_view("_graph_indicator.txt"))}) {
      if (name.ends_with(part)) {
        by_depth[std::ranges::count(name, '/')].insert(
            lowercase(name.substr(0, name.size() - part.size() + 1)));
      }
    }
  }
  return by_depth.empty()
             ? std::vector<std::string>()
             : std::vector(by_depth.begin()->second.begin(), by_depth.begin()->second.end());
}

std::vector<Graph> read_files(const std::vector<DataFile>& files, const std::string& prefix,
                              const Settings& settings, GraphSink& sink) {
  return Reader(files, prefix, settings, sink).read();
}

}  // namespace gromlet::tu
