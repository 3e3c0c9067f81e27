// Stepwise EM (Cappé and Moulines, 2009): the M step reads running means of the statistics.

#include <algorithm>
#include <cmath>
#include <deque>
#include <gromlet/checkpoint.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/toolkit/scores.hpp>

#include "atom_update.hpp"
#include "frame_base.hpp"

namespace gromlet::frame {
namespace {

void blend_sums(double keep, std::vector<double>& sums, double take,
                const std::vector<double>& other) {
  std::ranges::transform(sums, other, sums.begin(),
                         [&](double a, double b) { return keep * a + take * b; });
}

/// A stream cannot be trained on again if an outlier draws an atom away. So graphs that are far
/// beyond the rest of their batch count for less. Returns whether there are any.
bool weigh_outliers_down(const Matrix& distances, std::vector<double>& weights) {
  constexpr double kOrdinaryShare = 0.98;
  constexpr double kFar = 2;
  std::vector<double> nearest(distances.rows());
  for (Index i = 0; i < distances.rows(); ++i) {
    nearest[i] = std::ranges::min(distances.row(i));
  }
  const double far = kFar * quantile_of(nearest, kOrdinaryShare);
  bool has_outliers = false;
  for (Index i = 0; i < distances.rows(); ++i) {
    if (far > 0 && nearest[i] > far) {
      weights[i] = far / nearest[i];
      has_outliers = true;
    }
  }
  return has_outliers;
}

/// Trains a mixture a batch at a time. The running tally is scaled to `total` graphs, so that a
/// regulariser weighs as it does in batch EM.
class OnlineTrainer {
 public:
  OnlineTrainer(const Parts& parts, Learned learned, Index total, Context& context)
      : parts_(parts),
        learned_(std::move(learned)),
        total_(total),
        context_(context),
        updater_(parts, learned_.mixture, context) {
    for (const Prepared& atom : prepare_atoms(*parts.distance, learned_.mixture.atoms)) {
      parts.distance->widen(*atom, updater_.box());
    }
  }

  /// A batch shorter than `batch_size` moves the atoms less.
  void learn(Sample& batch, Index batch_size, double decay) {
    Mixture& mixture = learned_.mixture;
    require_same_columns(batch.graph(0), mixture);
    Coupler coupler(parts_, batch, mixture.size(), context_);
    Tally tally = coupler.pass(mixture, Coupler::Posteriors::kUpdate);
    log_likelihood_ += tally.log_likelihood;
    const Matrix distances = coupler.distances();
    keep_recent(distances);
    if (!parts_.generation->sigma() && weigh_outliers_down(distances, batch.weights)) {
      tally = coupler.pass(mixture, Coupler::Posteriors::kUpdate);
    }
    if (running_.statistics.empty()) {
      anchor(tally.total_weight / batch.size());
    }
    const double batches_seen = static_cast<double>(learned_.graphs_seen) / batch_size;
    const double step = std::pow(batches_seen + 2, -decay) * batch.size() / batch_size;
    const double take = step * total_ / batch.size();
    blend_sums(1 - step, running_.shares, take, tally.shares);
    blend_sums(1 - step, running_.costs, take, tally.costs);
    for (Index k = 0; k < mixture.size(); ++k) {
      blend_sums(1 - step, running_.masses[k], take, tally.masses[k]);
      running_.statistics[k].blend(1 - step, tally.statistics[k], take);
    }
    batch.widen(updater_.box(), context_);
    updater_.update(mixture, running_, nullptr);
    update_priors(mixture, running_);
    learned_.graphs_seen += batch.size();
  }

  /// Adds a row to the trace. Each graph counts as it was scored when its batch came.
  void end_pass() {
    double change = 0;
    for (Index k = 0; k < learned_.mixture.size(); ++k) {
      change += std::abs(learned_.mixture.priors[k] - last_priors_[k]);
    }
    const Index pass = learned_.trace.empty() ? 1 : learned_.trace.back().iteration + 1;
    learned_.trace.push_back({pass, log_likelihood_, log_likelihood_ + updater_.reward(), change});
    last_priors_ = learned_.mixture.priors;
    log_likelihood_ = 0;
  }

  const Learned& learned() const { return learned_; }

  void warn_if_collapsed() const {
    Matrix distances;
    for (const std::vector<double>& row : recent_distances_) {
      distances.append_row(row);
    }
    warn_of_collapse(parts_, learned_.mixture, distances,
                     std::vector<int>(distances.rows(), kNoClass), context_);
  }

  Archive save() const {
    Archive saved = learned_.save();
    const AtomBox& box = updater_.box();
    saved.put_vector("running", Tally(running_).drain());
    saved.put_vector("last_priors", last_priors_);
    saved.put_vector("feature_low", box.feature_low);
    saved.put_vector("feature_high", box.feature_high);
    saved.put_vector("scalars", {{log_likelihood_, box.structure_low, box.structure_high}});
    return saved;
  }

  /// Takes the rest of what save() wrote; its Learned goes to the constructor.
  void restore(const Archive& saved) {
    const std::vector<double>& scalars = saved.vector("scalars", 3);
    running_.shape(learned_.mixture);
    running_.add(saved.vector("running"));
    last_priors_ = saved.vector("last_priors");
    log_likelihood_ = scalars[0];
    updater_.box() = {scalars[1], scalars[2], saved.vector("feature_low"),
                      saved.vector("feature_high")};
  }

 private:
  void keep_recent(const Matrix& distances) {
    constexpr Index kEnoughToJudge = 1000;
    for (Index i = 0; i < distances.rows(); ++i) {
      recent_distances_.emplace_back(distances.row(i).begin(), distances.row(i).end());
      if (std::ssize(recent_distances_) > std::min(kEnoughToJudge, total_)) {
        recent_distances_.pop_front();
      }
    }
  }

  /// Starts the running tally as if every graph so far had been equal to its atom.
  void anchor(double mean_slope) {
    const AtomDistance& distance = *parts_.distance;
    const Mixture& mixture = learned_.mixture;
    running_.costs.assign(mixture.size(), 0.0);
    for (Index k = 0; k < mixture.size(); ++k) {
      const Atom& atom = mixture.atoms[k];
      const double share = running_.shares.emplace_back(total_ * mixture.priors[k]);
      PaddedMatrix identity(atom.nodes(), atom.nodes());
      std::vector<double>& mass = running_.masses.emplace_back(atom.nodes(), 0.0);
      for (Index j = 0; j < atom.nodes(); ++j) {
        identity(j, j) = atom.mass[j];
        mass[j] = distance.learns_mass() ? share * atom.mass[j] : 0;
      }
      const Prepared prepared = prepare_atom(distance, atom);
      distance.accumulate(*prepared, *prepared, identity, share * mean_slope,
                          running_.statistics.emplace_back(atom));
    }
  }

  const Parts& parts_;
  Learned learned_;
  Index total_;
  Context& context_;
  AtomUpdater updater_;
  Tally running_;
  double log_likelihood_ = 0;
  std::deque<std::vector<double>> recent_distances_;  // A row for each of the last graphs.
  std::vector<double> last_priors_ = learned_.mixture.priors;
};

class OnlineFrame final : public FrameBase {
 public:
  void declare(Schema& schema) override {
    FrameBase::declare(schema);
    schema.parameter("batch_size", batch_size_, "Graphs in each mini-batch.").at_least(1);
    schema.parameter("passes", passes_, "Passes over the graphs.").at_least(1);
    schema.parameter("decay", decay_, "Batch t is blended in with the step (t + 2)^-decay.")
        .above(0.5)
        .at_most(1);
  }

  void validate(std::vector<Objection>& objections) const override {
    FrameBase::validate(objections);
    if (!parts().distance->quadratic()) {
      objections.push_back(
          {"distance", "running means describe the atoms only for q = 2; use 'frame' for other q"});
    }
  }

  std::unique_ptr<Model> fit(const GraphStream& graphs, Context& context) const override {
    return train(std::nullopt, graphs, context);
  }

  std::unique_ptr<Model> resume(const Archive& saved, const GraphStream& graphs,
                                Context& context) const override {
    Learned learned = read_saved(saved);
    if (!learned.classes.empty()) {
      throw InputError("the saved atoms belong to classes, which online-frame cannot keep them to");
    }
    return train(std::move(learned), graphs, context);
  }

 private:
  std::unique_ptr<Model> train(std::optional<Learned> start, const GraphStream& graphs,
                               Context& context) const {
    const std::vector<AtomShape> shapes = start ? std::vector<AtomShape>() : default_shapes(graphs);
    const Index batch_size = start ? batch_size_ : std::min<Index>(batch_size_, graphs.size());
    const auto progress = context.progress("fitting atoms", passes_ * graphs.size());
    const Index batches = (graphs.size() + batch_size - 1) / batch_size;
    const auto checkpoint = context.checkpoint();
    std::optional<OnlineTrainer> trainer;
    Index done = 0;  // Batches, over all passes.
    if (const auto saved = checkpoint->restore()) {
      trainer.emplace(parts(), Learned::load(*saved), graphs.size(), context).restore(*saved);
      done = saved->value("batches").integer();
    }
    const auto state = [&] {
      Archive saved = trainer->save();
      saved.put_value("batches", done);
      return saved;
    };
    for (Index pass = done / batches; pass < passes_; ++pass) {
      Index number = pass * batches;
      graphs.for_each_shuffled_batch(batch_size, mix(context.seed(), pass), [&](auto batch) {
        progress->advance(std::ssize(batch));
        if (number++ < done) {
          return;
        }
        Sample sample(batch, *parts().distance);
        if (!trainer) {
          trainer.emplace(parts(), start ? std::move(*start) : first_atoms(sample, shapes, context),
                          graphs.size(), context);
        }
        trainer->learn(sample, batch_size, decay_);
        if (++done % batches == 0) {
          trainer->end_pass();
        }
        checkpoint->offer(state);
      });
    }
    checkpoint->finish(state);
    trainer->warn_if_collapsed();
    return trained_model(trainer->learned(), context);
  }

  /// Batch EM on the first mini-batch, without the regulariser, whose β counts in all the graphs.
  Learned first_atoms(Sample& sample, std::span<const AtomShape> shapes, Context& context) const {
    Parts plain = parts();
    plain.regularizer = nullptr;
    Mixture mixture =
        fit_without_collapse(plain, {.iterations = 5, .rounds = 3}, sample, shapes, context)
            .mixture;
    std::ranges::fill(sample.weights, 1.0);
    // One batch is too few to rule an atom out for good.
    for (double& prior : mixture.priors) {
      prior = (prior * sample.size() + 1) / (sample.size() + mixture.size());
    }
    return {std::move(mixture), {}, {}, 0};
  }

  int batch_size_ = 256;
  int passes_ = 2;
  double decay_ = 0.6;
};

GROMLET_COMPONENT(OnlineFrame, "online-frame",
                  "FRAME from mini-batches, in memory that does not grow with the data.");

}  // namespace
}  // namespace gromlet::frame
