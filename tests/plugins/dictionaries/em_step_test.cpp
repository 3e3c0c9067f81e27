#include <gromlet/toolkit/multistart.hpp>
#include <gromlet/toolkit/reconstruction.hpp>

#include "atom_update.hpp"
#include "core/yaml.hpp"
#include "host/plan/builder.hpp"
#include "model.hpp"
#include "support/components.hpp"
#include "support/graphs.hpp"

namespace gromlet::testing {
namespace {

/// Leaves each coupling as it is.
class FixedCouplings final : public CouplingSolver {
 public:
  Solution solve(const CouplingProblem& problem, WarmStart& state,
                 Context& /*context*/) const override {
    PaddedMatrix gradient;
    problem.gradient(state.coupling, gradient);
    return {objective(problem, state.coupling, gradient), {}};
  }
};

frame::Parts parts_with_fixed_couplings() {
  host::Registry registry;
  registry.add({CouplingSolver::kInterface, "fixed", "",
                []() -> Component* { return new FixedCouplings(); }, nullptr},
               "test");
  const host::Built distance = host::build_component(
      registry, parse_yaml("{use: fgw, solver: fixed}", "test"), {Distance::kInterface});
  return {std::dynamic_pointer_cast<const AtomDistance>(distance.component),
          make<GenerationKernel>("rbf"), make<AtomSolver>("closed-form"), nullptr};
}

TEST_CASE("one EM step, its embeddings and its reconstruction match the reference") {
  const Value& known = reference().at("em_step");
  const frame::Parts parts = parts_with_fixed_couplings();
  std::vector<Graph> graphs;
  for (const Value& graph : reference().at("graphs").items()) {
    graphs.push_back(graph_of(graph));
  }
  frame::Mixture mixture{{},
                         numbers_of(known.at("priors")),
                         {frame::kNoClass, frame::kNoClass},
                         known.at("sigma").real()};
  for (const Value& atom : known.at("atoms").items()) {
    const Matrix structure = matrix_of(atom.at("structure"));
    mixture.atoms.push_back({structure, matrix_of(atom.at("features")), 2,
                             std::vector<double>(structure.rows(), 1.0 / structure.rows())});
  }
  const auto coupling = [&](Index i, Index k) {
    return matrix_of(known.at("couplings").items()[i].items()[k]);
  };
  const frame::Sample sample(graphs, *parts.distance);
  frame::Coupler coupler(parts, sample, 2, context());
  for (Index i = 0; i < 3; ++i) {
    for (Index k = 0; k < 2; ++k) {
      coupler.start_from(i, k, parts.distance->in_solver_order(sample.prepared(i), coupling(i, k)));
    }
  }

  const frame::Tally tally = coupler.pass(mixture, frame::Coupler::Posteriors::kUpdate);
  CHECK(largest_difference(coupler.distances(), matrix_of(known.at("distances"))) < 1e-12);
  CHECK(tally.log_likelihood == doctest::Approx(known.at("log_likelihood").real()).epsilon(1e-12));
  Matrix posteriors(3, 2);
  for (Index i = 0; i < 3; ++i) {
    posterior_of(mixture, *parts.generation, coupler.distances().row(i), frame::kNoClass,
                 posteriors.row(i));
  }
  CHECK(largest_difference(posteriors, matrix_of(known.at("posterior"))) < 1e-12);

  const Encoding encoding{
      {posteriors(0, 0), posteriors(0, 1)}, {}, {coupling(0, 0), coupling(0, 1)}};
  const frame::EmbeddingOptions options;
  const frame::FrameModel model(parts, options, {mixture, {}, {}, 3});
  CHECK(largest_difference(model.node_embeddings(graphs[0], encoding),
                           matrix_of(known.at("graph_0_node_embeddings"))) < 1e-12);
  const Atom rebuilt = reconstruct(graphs[0], mixture.atoms, encoding);
  CHECK(largest_difference(rebuilt.structure,
                           matrix_of(known.at("graph_0_reconstructed_structure"))) < 1e-12);
  CHECK(largest_difference(rebuilt.features,
                           matrix_of(known.at("graph_0_reconstructed_features"))) < 1e-12);

  frame::AtomUpdater updater(parts, mixture, context());
  sample.widen(updater.box(), context());
  updater.update(mixture, tally, &coupler);
  update_priors(mixture, tally);
  CHECK(largest_difference(mixture.priors, numbers_of(known.at("new_priors"))) < 1e-12);
  for (Index k = 0; k < 2; ++k) {
    const Value& expected = known.at("new_atoms").items()[k];
    CHECK(largest_difference(mixture.atoms[k].structure, matrix_of(expected.at("structure"))) <
          1e-12);
    CHECK(largest_difference(mixture.atoms[k].features, matrix_of(expected.at("features"))) <
          1e-12);
  }
}

TEST_CASE("a sharp posterior keeps its small entries, and stays finite") {
  frame::Mixture mixture{{Atom(), Atom()}, {0.5, 0.5}, {frame::kNoClass, frame::kNoClass}, 50};
  const auto rbf = make<GenerationKernel>("rbf");
  std::vector<double> posterior(2);
  posterior_of(mixture, *rbf, {{0.6, 0.9}}, frame::kNoClass, posterior);
  CHECK(posterior[1] * 1e7 == doctest::Approx(3.059).epsilon(1e-3));
  mixture.sigma = 1e6;
  CHECK(posterior_of(mixture, *rbf, {{0.6, 0.9}}, frame::kNoClass, posterior) ==
        doctest::Approx(-6e5 - 0.693147).epsilon(1e-10));
  CHECK(posterior == std::vector<double>{1, 0});
}

}  // namespace
}  // namespace gromlet::testing
