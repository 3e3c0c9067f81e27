// Reads a graph from each line: its class, its number of nodes, and edges such as 0-1.

#include <gromlet/interfaces/source.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/rows.hpp>
#include <gromlet/text.hpp>

namespace {
using namespace gromlet;

constexpr int kMostNodes = 1'000'000;

/// An InputError ends the program with its message and the status 2.
int number_in(std::string_view text, int low, int high, const Location& where) {
  const std::optional<long> number = parse_integer(text);
  if (!number || *number < low || *number > high) {
    throw InputError(where, "expected a whole number from " + std::to_string(low) + " to " +
                                std::to_string(high) + ", not " + in_quotes(text));
  }
  return static_cast<int>(*number);
}

Graph parse_graph(const Rows& rows, EdgeRepairs& repairs) {
  const std::vector<std::string_view>& fields = rows.fields();
  const int nodes = number_in(fields.size() > 1 ? fields[1] : "", 1, kMostNodes, rows.where());
  std::vector<Edge> edges;
  for (const std::string_view edge : std::span(fields).subspan(2)) {
    const std::size_t dash = edge.find('-');
    if (dash == std::string_view::npos) {
      throw InputError(rows.where(), "expected an edge such as 0-1, not " + in_quotes(edge));
    }
    edges.push_back({number_in(edge.substr(0, dash), 0, nodes - 1, rows.where()),
                     number_in(edge.substr(dash + 1), 0, nodes - 1, rows.where())});
  }
  Graph graph;
  graph.id = std::to_string(rows.line());
  graph.graph_class = fields[0];
  graph.adjacency = Adjacency(nodes, edges, &repairs);
  return graph;
}

class GraphLines final : public Source {
 public:
  void declare(Schema& schema) override {
    schema.parameter("path", path_, "The file to read.").path().required();
  }

  int claims(const std::string& path) const override {
    return path.ends_with(".my-plugin") ? 100 : 0;
  }

  void read(GraphSink& sink, Context& /*context*/) const override {
    const std::string text = read_text(path_);
    Rows rows(text, ' ', path_);
    EdgeRepairs repairs;
    for (bool wanted = true; wanted && rows.next();) {
      wanted = rows.fields().empty() || sink.add(parse_graph(rows, repairs));
    }
    sink.report(repairs, path_);
  }

 private:
  std::string path_;
};

GROMLET_COMPONENT(GraphLines, "my-plugin", "Reads a class, a size and edges from each line.");

}  // namespace
