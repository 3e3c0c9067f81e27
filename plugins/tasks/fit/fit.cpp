#include <gromlet/interfaces/graph_kernel.hpp>
#include <gromlet/interfaces/task.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/toolkit/representation.hpp>

#include "convergence_figure.hpp"
#include "subgraphs.hpp"

namespace gromlet::fit {
namespace {

void write_trace(const DictionaryModel& model, Outputs& outputs) {
  CsvWriter file(outputs, "trace.csv",
                 {"iteration", "log_likelihood", "objective", "posterior_change"});
  for (const TraceRow& row : model.trace()) {
    file.text(std::to_string(row.iteration)).number(row.log_likelihood).number(row.objective);
    file.number(row.posterior_change).end_row();
  }
  file.commit();
}

class Fit final : public Task {
 public:
  void declare(Schema& schema) override {
    schema.parameter("csv", options_.csv,
                     "Also write the arrays as CSV, with the graphs' own ids.");
    schema.parameter("libsvm", options_.libsvm,
                     "Also write a graph kernel's matrix in LIBSVM's precomputed format.");
    schema.parameter("node_embeddings", options_.node_embeddings,
                     "Write node_embeddings.npy, which can be large.");
    schema
        .parameter("subgraphs", subgraphs_, "A CSV file with the columns subgraph, graph and node.")
        .path();
    schema
        .parameter(
            "subgraph_embedding", subgraph_embedding_,
            "One entry per atom, or the sum of the nodes' rows, which tells subgraphs apart.")
        .one_of({"posterior", "nodes"});
  }

  std::optional<std::string> refuses(const Component& method) const override {
    const MethodAbilities can = method.abilities();
    if (!can.fits) {
      return "a distance has nothing to fit; try the task 'matrix'";
    }
    if (!subgraphs_.empty() && !can.has_atoms) {
      return "only a dictionary embeds subgraphs";
    }
    if (options_.libsvm && !can.gives_kernel()) {
      return "'libsvm' writes a kernel matrix, so it needs a graph kernel";
    }
    return std::nullopt;
  }

  void check_job(const Component& method, const DataOutline& data) const override {
    require_pairs_fit(method, data);
  }

  Value run(Job& job) const override {
    // Read first, so that a wrong id does not wait for the training.
    const auto subgraphs =
        subgraphs_.empty() ? std::nullopt : std::make_optional<Subgraphs>(subgraphs_, job.graphs());
    const Model& model = job.model();
    // A dictionary's census comes from the pass that embeds the graphs.
    const bool has_atoms = job.method().abilities().has_atoms;
    Archive census;
    ApplyOptions options = options_;
    options.census = &census;
    if (!has_atoms) {
      job.save_model("model.npz");
    }
    Value metrics = model.metrics();
    const Value applied = model.apply(job.graphs(), options, job.outputs(), job.context());
    for (const Value::Member& metric : applied.members()) {
      metrics.set(metric.key, metric.value);
    }
    if (has_atoms) {
      job.save_model_with("model.npz", census);
      const DictionaryModel* dictionary = &DictionaryModel::of(model);
      write_trace(*dictionary, job.outputs());
      job.outputs().add_figure([=] { return convergence_figure(*dictionary, metrics); });
      if (subgraphs) {
        subgraphs->write_embeddings(*dictionary, subgraph_embedding_ == "posterior", options_.csv,
                                    job.outputs(), job.context());
      }
    }
    return metrics;
  }

 private:
  ApplyOptions options_;
  std::string subgraphs_;
  std::string subgraph_embedding_ = "posterior";
};

GROMLET_COMPONENT(Fit, "fit",
                  "Fits the method on all graphs; writes the model and the embeddings.");

}  // namespace
}  // namespace gromlet::fit
