#include <algorithm>
#include <gromlet/interfaces/task.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/toolkit/pairwise.hpp>
#include <numeric>

namespace {
using namespace gromlet;

class Outliers final : public Task {
 public:
  std::optional<std::string> refuses(const Component& method) const override {
    if (is<Distance>(method)) {
      return std::nullopt;
    }
    return "it needs a distance";
  }

  Value run(Job& job) const override {
    const auto& distance = dynamic_cast<const Distance&>(job.method());
    const std::span<const Graph> graphs = job.graphs().all();
    const std::vector<Prepared> prepared = distance.prepare_all(graphs, job.context());
    const Matrix distances = pairwise_distances(distance, prepared, job.context()).values;

    CsvWriter file(job.outputs(), "outliers.csv", {"graph", "mean_distance"});
    double largest = 0;
    for (Index i = 0; i < distances.rows(); ++i) {
      const auto row = distances.row(i);
      const double mean = std::accumulate(row.begin(), row.end(), 0.0) / distances.columns();
      file.text(graphs[i].id).number(mean).end_row();
      largest = std::max(largest, mean);
    }
    file.commit();
    return Value::map({{"graphs", distances.rows()}, {"largest_mean_distance", largest}});
  }
};

GROMLET_COMPONENT(Outliers, "my-plugin", "Writes each graph's mean distance to all the graphs.");

}  // namespace
