#include "support/files.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <gromlet/text.hpp>
#include <map>

#include "io/json.hpp"
#include "io/npy.hpp"
#include "support/skip.hpp"

namespace gromlet::testing {

namespace fs = std::filesystem;

std::string source_path(const std::string& relative) {
  return GROMLET_SOURCE_DIRECTORY "/" + relative;
}
std::string build_path(const std::string& relative) {
  return GROMLET_BUILD_DIRECTORY "/" + relative;
}

std::optional<std::string> real_data(const std::string& relative) {
  std::vector<fs::path> places = {source_path("../shared/data/" + relative)};
  if (const char* root = std::getenv("GROMLET_DATA")) {
    places.insert(places.begin(),
                  {root / fs::path(relative), root / fs::path(relative).filename()});
  }
  for (const fs::path& place : places) {
    if (fs::exists(place)) {
      return place;
    }
  }
  skip(relative + " is not in GROMLET_DATA", !fs::exists(source_path("../shared")));
  return std::nullopt;
}

Value read_json(const std::string& path) { return parse_json(read_text(path), path); }

Matrix read_npy(const std::string& path) {
  Archive archive;
  archive.arrays[path] = parse_npy(read_bytes(path)).value();
  return archive.matrix(path);
}

bool exists(const std::string& path) { return fs::exists(path); }

bool contains(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

Sandbox::Sandbox() : root_(fs::temp_directory_path() / "gromlet-test-XXXXXX") {
  REQUIRE(mkdtemp(root_.data()) != nullptr);
}

Sandbox::~Sandbox() {
  std::error_code ignored;
  fs::remove_all(root_, ignored);
}

std::string Sandbox::write(const std::string& name, const std::string& bytes) const {
  fs::create_directories(fs::path(path(name)).parent_path());
  std::ofstream(path(name), std::ios::binary) << bytes;
  return path(name);
}

void Sandbox::write_graphs(const std::string& folder, std::span<const Graph> graphs) const {
  const bool weighted =
      std::ranges::any_of(graphs, [](const Graph& graph) { return graph.adjacency.weighted(); });
  std::map<std::string, std::string> tables = {{"A", ""}};
  Index first_node = 1;
  Index id = 0;
  for (const Graph& graph : graphs) {
    ++id;
    for (const Edge& edge : graph.adjacency.edges()) {
      tables["A"] += fmt::format("{}, {}\n", first_node + edge.from, first_node + edge.to);
      if (weighted) {
        tables["edge_attributes"] += fmt::format("{}\n", edge.weight);
      }
    }
    for (Index node = 0; node < graph.nodes(); ++node) {
      tables["graph_indicator"] += fmt::format("{}\n", id);
      if (!graph.labels.empty()) {
        tables["node_labels"] += graph.labels[0][node] + "\n";
      }
      if (graph.attributes.columns() > 0) {
        tables["node_attributes"] +=
            fmt::format("{}\n", fmt::join(graph.attributes.row(node), ", "));
      }
    }
    if (graph.graph_class) {
      tables["graph_labels"] += *graph.graph_class + "\n";
    }
    first_node += graph.nodes();
  }
  fs::remove_all(path(folder));
  for (const auto& [name, text] : tables) {
    write(fmt::format("{}/SET_{}.txt", folder, name), text);
  }
}

std::string Sandbox::read(const std::string& name) const { return read_bytes(path(name)); }

Outcome Sandbox::shell(const std::string& command) const {
  // A data set's name must never reach the user's cache or the network from a test.
  const std::string script =
      "cd '" + root_ + "' && PATH='" + build_path("bin") + "':$PATH && " +
      "export XDG_CACHE_HOME=$PWD/.cache GROMLET_DATA_URL=file:///none && {\n" + command +
      "\n} >.out 2>.error";
  const int status = std::system(script.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read(".out"), read(".error")};
}

Value Sandbox::run(const std::string& pipeline, const std::string& out,
                   const std::string& options) const {
  write("pipeline.yaml", pipeline);
  const Outcome outcome = shell("gromlet run pipeline.yaml --out " + out + " " + options);
  REQUIRE_MESSAGE(outcome.status == 0, outcome.error);
  return read_json(path(out + "/results.json")).at("results");
}

}  // namespace gromlet::testing
