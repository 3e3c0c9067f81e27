#include <gromlet/blame.hpp>
#include <gromlet/interfaces/dictionary.hpp>
#include <gromlet/interfaces/task.hpp>
#include <gromlet/interfaces/writer.hpp>
#include <gromlet/plugin.hpp>

#include "atom_profile.hpp"
#include "sample_figure.hpp"

namespace gromlet::sample {
namespace {

double density_of(const Graph& graph) {
  const double nodes = graph.nodes();
  return nodes > 1 ? 2 * graph.adjacency.edge_count() / (nodes * (nodes - 1)) : 0;
}

class SampleTask final : public Task {
 public:
  void declare(Schema& schema) override {
    schema.parameter("graphs", count_, "How many graphs to draw.").at_least(1).at_most(1e6);
    schema.slot("format", writer_, "tu", "Writes the drawn graphs.");
  }

  std::optional<std::string> refuses(const Component& method) const override {
    return method.abilities().has_atoms ? std::nullopt : std::optional("it needs a dictionary");
  }

  Value run(Job& job) const override {
    const DictionaryModel& model = DictionaryModel::of(job.model());
    Context& context = job.context();
    std::vector<AtomProfile> profiles(model.atoms().begin(), model.atoms().end());
    double training_density = 0;
    model.for_each_encoding(
        job.graphs(), true, context, [&](const Graph& graph, const Encoding& encoding) {
          training_density += density_of(graph);
          for (std::size_t k = 0; k < profiles.size(); ++k) {
            profiles[k].add(graph, encoding.couplings[k], encoding.posterior[k]);
          }
        });
    std::vector<double> priors = model.priors();
    for (std::size_t k = 0; k < profiles.size(); ++k) {
      priors[k] = profiles[k].finish() ? priors[k] : 0;
    }

    std::vector<Graph> drawn(count_);
    context.parallel_for(count_, [&](Index i) {
      Random random(mix(mix(context.seed(), "sample"), i));
      const Index atom = random.pick(priors);
      drawn[i] = profiles[atom].draw(random);
      drawn[i].id = std::to_string(i + 1);
      drawn[i].graph_class = std::to_string(atom);
    });
    blaming(*writer_, [&] {
      return writer_->write(GraphSpan(drawn), "samples" + writer_->extension(), job.outputs(),
                            context);
    });

    double density = 0;
    for (const Graph& graph : drawn) {
      density += density_of(graph);
    }
    job.outputs().add_figure([drawn = std::move(drawn)] { return sample_figure(drawn); });
    return Value::map({{"graphs", count_},
                       {"density", density / count_},
                       {"training_density", training_density / job.graphs().size()}});
  }

 private:
  int count_ = 100;
  Slot<Writer> writer_;
};

GROMLET_COMPONENT(SampleTask, "sample",
                  "Draws new graphs from a dictionary; each one's class is its atom.");

}  // namespace
}  // namespace gromlet::sample
