#include "plugins/sources/reading.hpp"

#include <gromlet/text.hpp>
#include <sstream>

#include "core/yaml.hpp"
#include "host/data/dataset.hpp"
#include "host/exec/runtime.hpp"

namespace gromlet::testing {
namespace {

std::string spell_node(const Graph& graph, Index node) {
  std::string text = graph.node_id(node);
  for (const auto& column : graph.labels) {
    text += ":" + column[node];
  }
  for (Index column = 0; column < graph.attributes.columns(); ++column) {
    text += (column == 0 ? "(" : " ") + format_real(graph.attributes(node, column));
  }
  text += graph.attributes.empty() ? "" : ")";
  return graph.mass.empty() ? text : text + "*" + format_real(graph.mass[node]);
}

}  // namespace

std::string Reading::text() const {
  std::vector<std::string> lines;
  for (const Graph& graph : graphs) {
    std::string line = graph.id + (graph.graph_class ? "=" + *graph.graph_class : "");
    line += graph.split.empty() ? " |" : " " + graph.split + " |";
    for (Index node = 0; node < graph.nodes(); ++node) {
      line += " " + spell_node(graph, node);
    }
    line += " |";
    for (const Edge& edge : graph.adjacency.edges()) {
      line += " " + graph.node_id(edge.from) + "-" + graph.node_id(edge.to);
      line += edge.weight == 1 ? "" : ":" + format_real(edge.weight);
    }
    lines.push_back(line);
  }
  return join(lines, "\n");
}

Reading read_path(const std::string& path, const std::string& settings) {
  static const host::Registry kRegistry;
  Value spec = parse_yaml("{" + settings + "}", "test");
  if (!path.empty()) {
    spec.set("path", path);
  }
  host::Mistakes mistakes;
  const host::DataPlan plan = host::plan_data(spec, {kRegistry, mistakes});
  mistakes.throw_if_any();
  std::ostringstream ignored;
  host::Console console(ignored, {.quiet = true});
  host::Runtime runtime(console, 1, 0);
  const host::Dataset data(plan, runtime);
  return {plan.source.name,
          {data.all().begin(), data.all().end()},
          data.choices(),
          join(console.warnings(), "\n")};
}

Reading read_files(const Files& files, const std::string& path, std::string settings) {
  const Sandbox sandbox;
  for (const auto& [name, bytes] : files) {
    sandbox.write(name, bytes);
  }
  return read_path(sandbox.path(path), replaced(std::move(settings), "$/", sandbox.path()));
}

Reading read_file(const std::string& name, const std::string& bytes, const std::string& settings) {
  return read_files({{name, bytes}}, name, settings);
}

std::string refusal(const Files& files, const std::string& path, const std::string& settings) {
  return input_error_of([&] { read_files(files, path, settings); });
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string repeated(const std::string& text, int times) {
  return replaced(std::string(times, '@'), "@", text);
}

}  // namespace gromlet::testing
