#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <gromlet/blame.hpp>
#include <gromlet/interfaces/task.hpp>
#include <gromlet/interfaces/writer.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/toolkit/reconstruction.hpp>

#include "reconstruction_figure.hpp"

namespace gromlet {
namespace {

/// With more feature columns than this, as many labels give, only the structure is written.
constexpr Index kMostWrittenColumns = 1000;

struct Rebuilt {
  double error = 0;
  double bound = 0;
  Graph graph;
};

Graph as_graph(const Graph& original, const Atom& atom, double threshold) {
  Graph graph = original;
  set_edges_from(atom, threshold, original.parts().loops, graph);
  graph.labels.clear();
  graph.features = {};
  graph.attributes = atom.features.columns() <= kMostWrittenColumns ? atom.features : Matrix();
  return graph;
}

class Reconstruct final : public Task {
 public:
  void declare(Schema& schema) override {
    schema
        .parameter("write", written_,
                   "How many reconstructed graphs to write, from the first. auto: all.")
        .at_least(0);
    schema
        .parameter("threshold", threshold_,
                   "Written graphs leave out edges of no more than this weight.")
        .at_least(0);
    schema.slot("format", writer_, "tu", "Writes the reconstructed graphs.");
  }

  std::optional<std::string> refuses(const Component& method) const override {
    return method.abilities().has_atoms ? std::nullopt : std::optional("it needs a dictionary");
  }

  std::vector<DeclaredScore> declared_scores(const Value& /*metrics*/) const override {
    return {{.metric = "error", .better = DeclaredScore::Better::kLower, .is_fraction = false}};
  }

  Value run(Job& job) const override {
    const DictionaryModel& model = DictionaryModel::of(job.model());
    Context& context = job.context();
    const Index count = job.graphs().size();
    CsvWriter errors(job.outputs(), "reconstruction_errors.csv", {"graph", "error", "bound"});
    std::vector<Graph> written;
    double total_error = 0;
    double total_bound = 0;
    const auto progress = context.progress("reconstructing", count);
    job.graphs().for_each_batch(GraphStream::kDefaultBatch, [&](std::span<const Graph> batch) {
      const std::vector<Encoding> encodings = model.encode(batch, true, context);
      std::vector<Rebuilt> rebuilt(batch.size());
      context.parallel_for(std::ssize(batch), [&](Index i) {
        rebuilt[i] = rebuild(model, batch[i], encodings[i], context);
        progress->advance();
      });
      for (auto& [error, bound, graph] : rebuilt) {
        errors.text(graph.id).number(error).number(bound).end_row();
        total_error += error;
        total_bound += bound;
        if (std::ssize(written) < written_.value_or(count)) {
          written.push_back(std::move(graph));
        }
      }
    });
    errors.commit();
    job.outputs().add_figure([&] { return reconstruction_figure(model, job.graphs(), context); });
    if (!written.empty()) {
      if (const Index columns = model.atoms().front().features.columns();
          columns > kMostWrittenColumns) {
        context.warn(fmt::format("the reconstructions are written without their {} feature columns",
                                 columns));
      }
      blaming(*writer_, [&] {
        return writer_->write(GraphSpan(written), "reconstructions" + writer_->extension(),
                              job.outputs(), context);
      });
    }
    return Value::map(
        {{"graphs", count}, {"error", total_error / count}, {"bound", total_bound / count}});
  }

 private:
  /// The bound is Theorem 3.2 of the FRAME paper. It holds at the identity coupling, so the error's
  /// solve starts there.
  Rebuilt rebuild(const DictionaryModel& model, const Graph& graph, const Encoding& encoding,
                  Context& context) const {
    const AtomDistance& distance = model.distance();
    const Prepared prepared = distance.prepare(graph);
    const Atom whole = reconstruct(graph, model.atoms(), encoding);
    Matrix identity(graph.nodes(), graph.nodes());
    for (Index node = 0; node < graph.nodes(); ++node) {
      identity(node, node) = whole.mass[node];
    }
    WarmStart state{distance.in_solver_order(*prepared, identity), {}};

    Rebuilt result{INFINITY, 0, as_graph(graph, whole, threshold_)};
    for (std::size_t k = 0; k < model.atoms().size(); ++k) {
      const Prepared part =
          distance.prepare_atom(project(graph, model.atoms()[k], encoding.couplings[k]));
      result.bound += encoding.posterior[k] * distance.evaluate(*prepared, *part, state.coupling);
    }
    constexpr int kMostWarmSolves = 16;
    const Prepared target = distance.prepare_atom(whole);
    Stop stop = Stop::kIterationLimit;
    for (int solve = 0; solve < kMostWarmSolves && stop == Stop::kIterationLimit; ++solve) {
      const Solution solution = distance.improve(*prepared, *target, state, context);
      result.error = solution.value;
      stop = solution.summary.stop;
    }
    return result;
  }

  std::optional<int> written_;
  double threshold_ = 0;
  Slot<Writer> writer_;
};

GROMLET_COMPONENT(Reconstruct, "reconstruct",
                  "Rebuilds each graph from the atoms, and measures the error.");

}  // namespace
}  // namespace gromlet
