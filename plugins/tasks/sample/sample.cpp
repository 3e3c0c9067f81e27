#include <algorithm>
#include <gromlet/blame.hpp>
#include <gromlet/interfaces/dictionary.hpp>
#include <gromlet/interfaces/task.hpp>
#include <gromlet/interfaces/writer.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/toolkit/atom_profile.hpp>

#include "sample_figure.hpp"

namespace gromlet::sample {
namespace {

Census census_for(const DictionaryModel& model, Job& job) {
  const Archive saved =
      job.graphs().size() > 0 ? model.census_of(job.graphs(), job.context()) : job.saved_census();
  if (!saved.has("density")) {
    throw InputError(
        "the model does not say what its graphs look like, as it is from Gromlet 0.1 or from "
        "partial_fit; give the pipeline their 'data'");
  }
  return {model, saved};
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

  bool runs_without_data() const override { return true; }

  Value run(Job& job) const override {
    const DictionaryModel& model = DictionaryModel::of(job.model());
    Context& context = job.context();
    Census census = census_for(model, job);
    std::vector<AtomProfile>& profiles = census.profiles;
    std::vector<double> priors = model.priors();
    for (std::size_t k = 0; k < profiles.size(); ++k) {
      priors[k] = profiles[k].finish() ? priors[k] : 0;
    }

    Archive::require(std::ranges::max(priors) > 0, "no atom has any graphs");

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
    return Value::map(
        {{"graphs", count_}, {"density", density / count_}, {"training_density", census.density}});
  }

 private:
  int count_ = 100;
  Slot<Writer> writer_;
};

GROMLET_COMPONENT(SampleTask, "sample",
                  "Draws new graphs from a dictionary; each one's class is its atom.");

}  // namespace
}  // namespace gromlet::sample
