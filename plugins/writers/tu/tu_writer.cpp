#include <fmt/core.h>

#include <algorithm>
#include <gromlet/formats/contents.hpp>
#include <gromlet/graph_details.hpp>
#include <gromlet/interfaces/writer.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/text.hpp>
#include <map>

namespace gromlet {
namespace {

/// The files of one data set. Each is opened by its first line.
class TuFiles {
 public:
  TuFiles(const std::string& name, Outputs& outputs)
      : prefix_(name + "/" + name.substr(name.rfind('/') + 1) + "_"), outputs_(outputs) {
    file("A");  // Even without edges.
  }

  void add_line(const std::string& part, const std::string& line) { file(part).write(line + "\n"); }

  void commit() {
    for (const auto& [part, open] : files_) {
      open->commit();
    }
  }

 private:
  OutputFile& file(const std::string& part) {
    auto& open = files_[part];
    if (!open) {
      open = outputs_.open(prefix_ + part + ".txt");
    }
    return *open;
  }

  std::string prefix_;
  Outputs& outputs_;
  std::map<std::string, std::unique_ptr<OutputFile>> files_;
};

/// Other tools expect numbers here. Text is kept all the same, in quotes where it would be split.
std::string field_for(const std::string& text, const Graph& graph) {
  if (trim(text).empty()) {
    throw InputError(
        fmt::format("graph {}: the TU format cannot hold a missing label; choose another format",
                    in_quotes(graph.id)));
  }
  if (text.find_first_of(",;|\"#% \t\r\n") == text.npos) {
    return text;
  }
  std::string field = "\"";
  for (const char letter : text) {
    field.append(letter == '"' ? 2 : 1, letter);
  }
  return field + '"';
}

/// Adds the labels and the attributes of one node or edge, where there are any.
void write_fields(const std::string& kind, const std::vector<std::vector<std::string>>& labels,
                  const Matrix& attributes, Index row, const Graph& graph, TuFiles& files) {
  std::vector<std::string> fields;
  fields.reserve(labels.size());
  for (const auto& column : labels) {
    fields.push_back(field_for(column[row], graph));
  }
  if (!fields.empty()) {
    files.add_line(kind + "_labels", join(fields));
  }
  fields.clear();
  for (Index column = 0; column < attributes.columns(); ++column) {
    fields.push_back(format_real(attributes(row, column)));
  }
  if (!fields.empty()) {
    files.add_line(kind + "_attributes", join(fields));
  }
}

/// The format lists an undirected edge from both ends.
void write_edges(const Graph& graph, Index first_number, const formats::Contents& contents,
                 TuFiles& files) {
  const EdgeTable table = graph.edge_table();
  std::vector<std::array<int, 3>> arcs;  // From, to, and the edge's index.
  for (int index = 0; index < std::ssize(table.edges); ++index) {
    const auto& [from, to, weight] = table.edges[index];
    arcs.push_back({from, to, index});
    if (!table.directed && from != to) {
      arcs.push_back({to, from, index});
    }
  }
  std::ranges::sort(arcs);
  for (const auto& [from, to, index] : arcs) {
    files.add_line("A", fmt::format("{}, {}", first_number + from, first_number + to));
    write_fields("edge", table.labels, table.attributes, index, graph, files);
    // A lone edge attribute is read as the weight, unless the weights have a file of their own.
    if (contents.weights || contents.parts.edge_attributes) {
      files.add_line(contents.parts.edge_attributes ? "edge_weights" : "edge_attributes",
                     format_real(table.edges[index].weight));
    }
  }
}

void write_responses(const Graph& graph, const std::vector<std::string>& names, TuFiles& files) {
  std::vector<std::string> fields(names.size(), "nan");
  if (graph.details) {
    for (const auto& [name, value] : graph.details->responses) {
      fields[std::ranges::find(names, name) - names.begin()] = format_real(value);
    }
  }
  files.add_line("graph_attributes", join(fields));
}

void warn_of_lost_parts(const formats::Contents& contents, Context& context) {
  if (contents.splits) {
    context.warn("the TU format has no split into train, valid and test; it is left out");
  }
  if (contents.parts.structure) {
    context.warn("the TU format cannot hold a graph's own structure; it is left out");
  }
  if (contents.parts.arcs) {
    context.warn(
        "the TU format does not say that its edges are arcs; read it with 'directed: true'");
  }
  if (std::ranges::any_of(contents.responses,
                          [](const std::string& name) { return !parse_integer(name); })) {
    context.warn("the TU format has no names for responses; its columns are " +
                 join(contents.responses));
  }
}

void write_node(const Graph& graph, Index node, const formats::Contents& contents, TuFiles& files) {
  write_fields("node", graph.labels, graph.attributes, node, graph, files);
  if (contents.masses) {
    files.add_line("node_masses", format_real(graph.mass.empty() ? 1 : graph.mass[node]));
  }
}

class TuWriter final : public Writer {
 public:
  void write(const GraphStream& graphs, const std::string& name, Outputs& outputs,
             Context& context) const override {
    const formats::Contents contents(graphs);
    bool loses_ids = false;
    TuFiles files(name, outputs);
    Index graph_number = 0;
    Index first_number = 1;
    graphs.for_each([&](const Graph& graph) {
      const std::string owner = std::to_string(++graph_number);
      context.check_interrupt();
      loses_ids = loses_ids || !graph.node_ids.empty() || (!graph.id.empty() && graph.id != owner);
      for (Index node = 0; node < graph.nodes(); ++node) {
        files.add_line("graph_indicator", owner);
        write_node(graph, node, contents, files);
      }
      write_edges(graph, first_number, contents, files);
      if (contents.parts.responses) {
        write_responses(graph, contents.responses, files);
      }
      if (contents.classes) {
        files.add_line("graph_labels",
                       graph.graph_class ? field_for(*graph.graph_class, graph) : "");
      }
      first_number += graph.nodes();
    });
    files.commit();
    if (loses_ids) {
      context.warn("the TU format has no ids: graphs and nodes are numbered from 1, in order");
    }
    warn_of_lost_parts(contents, context);
  }
};

GROMLET_COMPONENT(TuWriter, "tu", "Writes a folder in the TU collection's text format.");

}  // namespace
}  // namespace gromlet
