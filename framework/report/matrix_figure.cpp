#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <gromlet/words.hpp>

#include "core/npy_header.hpp"
#include "report/result_figures.hpp"

namespace gromlet::report {
namespace {

struct ShownGraph {
  int row = 0;
  std::string name;
  std::string group;
};

std::vector<ShownGraph> sample_by_class(const GraphStream& graphs, std::uint64_t seed) {
  const std::vector<int> sample = spread_sample(graphs.size(), HeatMap::kMostRows, seed);
  std::vector<ShownGraph> shown;
  for (const Graph& graph : sample_graphs(graphs, HeatMap::kMostRows, seed)) {
    shown.push_back(
        {sample[shown.size()], graph.id, graph.graph_class ? "class " + *graph.graph_class : ""});
  }
  std::ranges::stable_sort(shown, natural_less, &ShownGraph::group);
  return shown;
}

/// A few extreme values would leave one colour for all the others.
std::optional<std::pair<double, double>> central_range(const Matrix& matrix) {
  constexpr std::size_t kTailDivisor = 100;
  std::vector<double> values;
  std::ranges::copy_if(matrix.values(), std::back_inserter(values),
                       [](double value) { return std::isfinite(value); });
  std::ranges::sort(values);
  const std::size_t tail = values.size() / kTailDivisor;
  if (tail == 0 || values[tail] == values[values.size() - 1 - tail]) {
    return std::nullopt;
  }
  return std::pair(values[tail], values[values.size() - 1 - tail]);
}

}  // namespace

Figure matrix_figure(const MatrixFile& file, const GraphStream& graphs, std::uint64_t seed) {
  const Index count = graphs.size();
  std::string header = npy_header({count, count});
  const Index width =
      (static_cast<Index>(std::filesystem::file_size(file.path)) - std::ssize(header)) /
      (count * Index{sizeof(double)});
  std::ifstream stream(file.path, std::ios::binary);
  stream.read(header.data(), std::ssize(header));
  if (width < 1 || header != npy_header({count, width})) {
    return {};
  }
  stream.exceptions(std::ios::failbit);

  HeatMap map;
  std::vector<int> rows;
  for (const auto& [row, name, group] : sample_by_class(graphs, seed)) {
    rows.push_back(row);
    map.rows.names.push_back(name);
    map.rows.groups.push_back(group);
  }
  std::string caption = "It shows " + sample_phrase(std::ssize(rows), count);
  caption += map.rows.groups.back().empty() ? "." : ", in order of class.";
  std::vector<int> columns = rows;
  if (file.columns_are_rows && width == count) {
    map.columns = map.rows;
  } else {
    columns = spread_sample(width, HeatMap::kMostRows, seed);
    caption += fmt::format(" The columns are {} of the {} training graphs.", columns.size(), width);
  }
  Matrix whole_row(1, width);
  for (const int row : rows) {
    stream.seekg(std::ssize(header) + row * width * Index{sizeof(double)});
    stream.read(reinterpret_cast<char*>(whole_row.data()), width * Index{sizeof(double)});
    map.values.append_row(submatrix(whole_row, std::vector{0}, columns).row(0));
  }
  map.range = central_range(map.values);
  caption += map.range ? " The colours span the 1st to the 99th percentile." : "";
  return {"heat-map", file.holds_distances ? "Distances" : "Kernel values", caption, {{map}}};
}

}  // namespace gromlet::report
