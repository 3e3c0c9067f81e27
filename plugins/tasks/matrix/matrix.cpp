#include <algorithm>
#include <gromlet/interfaces/graph_kernel.hpp>
#include <gromlet/interfaces/task.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/toolkit/pairwise.hpp>
#include <gromlet/toolkit/representation.hpp>

namespace gromlet {
namespace {

void copy_to_csv(TileWriter& matrix, std::span<const Graph> graphs, Outputs& outputs) {
  std::vector<std::string> header = {"graph"};
  std::ranges::transform(graphs, std::back_inserter(header), &Graph::id);
  CsvWriter file(outputs, "matrix.csv", header);
  std::vector<double> row(graphs.size());
  for (Index i = 0; i < std::ssize(graphs); ++i) {
    matrix.read_row(i, row);
    file.text(graphs[i].id).numbers(row).end_row();
  }
  file.commit();
}

class MatrixTask final : public Task {
 public:
  void declare(Schema& schema) override {
    schema.parameter("csv", options_.csv, "Also write matrix.csv, with the graphs' own ids.");
    schema.parameter("libsvm", options_.libsvm,
                     "Also write a kernel as matrix.libsvm, in LIBSVM's precomputed format.");
  }

  std::optional<std::string> refuses(const Component& method) const override {
    const MethodAbilities can = method.abilities();
    if (can.gives_distances() && options_.libsvm) {
      return "LIBSVM's format is for kernels; wrap the distance in 'distance-kernel', or remove "
             "'libsvm'";
    }
    if (can.gives_distances() || can.gives_kernel()) {
      return std::nullopt;
    }
    return "it needs a distance or a graph kernel; embeddings come from 'fit'";
  }

  void check_job(const Component& method, const DataOutline& data) const override {
    require_pairs_fit(method, data);
  }

  Value run(Job& job) const override {
    if (const MethodAbilities can = job.method().abilities(); can.gives_distances()) {
      return write_distances(*can.distance, job);
    }
    return job.model().apply(job.graphs(), options_, job.outputs(), job.context());
  }

 private:
  Value write_distances(const Distance& distance, Job& job) const {
    const auto graphs = job.graphs().all();
    const Index count = std::ssize(graphs);
    TileWriter file(job.outputs(), "matrix.npy", count, count);
    const WrittenDistances found = write_pairwise_distances(
        distance, distance.prepare_all(graphs, job.context()), file, job.context());
    file.commit();
    if (options_.csv) {
      copy_to_csv(file, graphs, job.outputs());
    }
    return Value::map({{"graphs", count},
                       {"mean", found.mean},
                       {"solves", found.solves},
                       {"solves_stopped_short", found.stopped_short}});
  }

  ApplyOptions options_{.node_embeddings = false};
};

GROMLET_COMPONENT(MatrixTask, "matrix",
                  "Writes the distances or kernel values between all graphs.");

}  // namespace
}  // namespace gromlet
