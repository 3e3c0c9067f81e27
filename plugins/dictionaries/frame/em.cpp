#include "em.hpp"

#include <cmath>
#include <gromlet/checkpoint.hpp>
#include <gromlet/memory.hpp>

#include "atom_update.hpp"
#include "storage.hpp"

namespace gromlet::frame {
namespace {

bool has_settled(const std::vector<TraceRow>& trace, double tolerance) {
  const double last = trace.back().objective;
  return tolerance > 0 && trace.size() > 1 &&
         last - trace[trace.size() - 2].objective <= tolerance * std::abs(last);
}

/// Refuses a training whose couplings, bases and atoms would not fit.
void require_room(const Sample& sample, std::span<const AtomShape> shapes, int processes) {
  constexpr double kCopiesOfAnAtom = 8;  // The atom, its statistics, candidates and layouts.
  double values = 0;
  for (const AtomShape& shape : shapes) {
    const double width = PaddedMatrix::padded(std::ssize(shape.mass));
    values += (sample.nodes() * (width + 3) + sample.size() * (3 * width + 16)) / processes +
              kCopiesOfAnAtom * width * (width + sample.feature_columns());
  }
  require_memory(values * sizeof(double), "the atoms and their couplings to all graphs",
                 "use fewer or smaller atoms, or online-frame");
}

/// Maximises J = Σ_i log Σ_k π_k exp(−ψ(d_ik)) + the regulariser's reward, from where `fitted` is.
void run_em(const Parts& parts, const Schedule& schedule, const Sample& sample, Coupler& coupler,
            Fitted& fitted, Context& context, Progress& progress,
            const std::function<void()>& after_iteration) {
  auto& [mixture, trace, distances] = fitted;
  AtomUpdater updater(parts, mixture, context);
  sample.widen(updater.box(), context);

  for (Index iteration = std::ssize(trace);; ++iteration) {
    // E step: the distances d, and from them the posteriors γ.
    Tally tally = coupler.pass(mixture, Coupler::Posteriors::kUpdate);
    trace.push_back({iteration, tally.log_likelihood, tally.log_likelihood + updater.reward(),
                     iteration == 0 ? 0 : tally.posterior_change / sample.size()});
    if (iteration == schedule.iterations || has_settled(trace, schedule.tolerance)) {
      progress.advance((schedule.iterations - iteration) * schedule.rounds);
      distances = coupler.distances();
      return;
    }
    // M step: barycenter rounds with the weights γ ψ′(d), then the priors π.
    for (int round = 0; round < schedule.rounds; ++round) {
      if (round > 0) {
        tally = coupler.partial_pass(mixture, round);
      }
      updater.update(mixture, tally, &coupler);
      progress.advance();
    }
    update_priors(mixture, tally);
    after_iteration();
  }
}

/// One training, from a new seeding or from its checkpoint.
Fitted train_once(const Parts& parts, const Schedule& schedule, const Sample& sample, Index atoms,
                  const std::function<Start()>& seed, Context& context, Progress& progress) {
  const auto checkpoint = context.checkpoint();
  Coupler coupler(parts, sample, atoms, context);
  Fitted fitted;
  if (const auto saved = checkpoint->restore()) {
    fitted = {load_mixture(*saved), load_trace(*saved), {}};
    if (saved->has("distances")) {
      fitted.distances = saved->matrix("distances");
      progress.advance(Index{schedule.iterations} * schedule.rounds);
      return fitted;
    }
    coupler.restore(*checkpoint, fitted.mixture);
    progress.advance(std::ssize(fitted.trace) * schedule.rounds);
  } else {
    Start start = seed();
    fitted.mixture = std::move(start.mixture);
    for (Index k = 0; k < atoms; ++k) {
      coupler.start_from(start.origins[k].graph, k, start.origins[k].coupling);
    }
  }
  const auto state = [&] {
    Archive saved = store(fitted.mixture, fitted.trace);
    if (fitted.distances.empty()) {
      coupler.put_aside(*checkpoint);
    } else {
      saved.put_matrix("distances", fitted.distances);
    }
    return saved;
  };
  run_em(parts, schedule, sample, coupler, fitted, context, progress,
         [&] { checkpoint->offer(state); });
  checkpoint->finish(state);
  return fitted;
}

}  // namespace

void Schedule::declare(Schema& schema) {
  schema.parameter("iterations", iterations, "The most EM iterations.").at_least(0);
  schema.parameter("rounds", rounds, "Updates of couplings and atoms in each iteration.")
      .at_least(1);
  schema
      .parameter(
          "tolerance", tolerance,
          "Stop when an iteration raises the objective by less than this share; 0 never does.")
      .at_least(0);
  schema.parameter("restarts", restarts, "Trainings from different seedings; the best is kept.")
      .at_least(1);
}

Fitted fit_mixture(const Parts& parts, const Schedule& schedule, const Sample& sample,
                   std::span<const AtomShape> shapes, std::optional<double> sigma, Context& context,
                   int attempt) {
  require_room(sample, shapes, context.processes());
  context.offer_shortcut("train for fewer 'iterations' or 'rounds'");
  const auto progress = context.progress(
      "fitting atoms", Index{schedule.restarts} * schedule.iterations * schedule.rounds);
  Fitted best;
  for (int restart = 0; restart < schedule.restarts; ++restart) {
    const Random random(
        mix(mix(context.seed(), "seeding"), Index{attempt} * schedule.restarts + restart));
    const auto seed = [&] { return seed_mixture(parts, sample, shapes, sigma, random, context); };
    Fitted fitted =
        train_once(parts, schedule, sample, std::ssize(shapes), seed, context, *progress);
    sigma = fitted.mixture.sigma;  // Objectives compare only under one σ.
    if (restart == 0 || fitted.trace.back().objective > best.trace.back().objective) {
      best = std::move(fitted);
    }
  }
  return best;
}

}  // namespace gromlet::frame
