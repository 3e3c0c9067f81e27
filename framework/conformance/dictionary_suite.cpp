#include <cmath>
#include <gromlet/interfaces/dictionary.hpp>

#include "atoms.hpp"
#include "models.hpp"

namespace gromlet::conformance {
namespace {

const DictionaryModel& dictionary_model(const Model& model) {
  return model_as<DictionaryModel>(model, "DictionaryModel");
}

std::vector<Encoding> encodings_of(const Model& model, std::span<const Graph> graphs,
                                   bool with_couplings, Context& context) {
  const DictionaryModel& dictionary = dictionary_model(model);
  std::vector<Encoding> encodings = dictionary.encode(graphs, with_couplings, context);
  expect_count("encodings", std::ssize(encodings), std::ssize(graphs));
  const Index atoms = std::ssize(dictionary.atoms());
  for (const Encoding& encoding : encodings) {
    expect_count("entries in a posterior", std::ssize(encoding.posterior), atoms);
    expect_count("distances", std::ssize(encoding.distances), atoms);
    if (with_couplings) {
      expect_count("couplings", std::ssize(encoding.couplings), atoms);
    }
  }
  return encodings;
}

/// The posterior, and then the distances.
Matrix encoding_rows(const Model& model, std::span<const Graph> graphs, Context& context) {
  Matrix rows;
  for (const Encoding& encoding : encodings_of(model, graphs, false, context)) {
    std::vector<double> row = encoding.posterior;
    row.insert(row.end(), encoding.distances.begin(), encoding.distances.end());
    rows.append_row(row);
  }
  return rows;
}

void expect_sound_atoms(const Fitted& set) {
  const DictionaryModel& model = dictionary_model(*set.model);
  const Features& features = set.graphs[0].features;
  expect_count("priors", std::ssize(model.priors()), std::ssize(model.atoms()));
  expect_distribution("the priors", model.priors());
  for (const Atom& atom : model.atoms()) {
    expect_atom(atom, features.dense.columns(), features.columns());
  }
}

void expect_sound_couplings(const DictionaryModel& model, const Graph& graph,
                            const Encoding& encoding) {
  const AtomDistance& distance = model.distance();
  const Prepared prepared = distance.prepare(graph);
  for (std::size_t k = 0; k < model.atoms().size(); ++k) {
    const Atom& atom = model.atoms()[k];
    const Matrix& coupling = encoding.couplings[k];
    expect_shape("a coupling", coupling, graph.nodes(), atom.nodes());
    expect_coupling(coupling, graph.masses(),
                    distance.learns_mass() ? std::vector<double>() : atom.mass);
    const double value = distance.evaluate(*prepared, *distance.prepare_atom(atom),
                                           distance.in_solver_order(*prepared, coupling));
    expect_near(fmt::format("the distance to atom {}, as its coupling gives it,", k),
                encoding.distances[k], value, kRounding * (1 + std::abs(value)));
  }
}

}  // namespace

void check_dictionary(const Subject& subject) {
  Checks& checks = subject.checks;
  const std::vector<Fitted> sets = fitted_sets(subject, encoding_rows);
  if (sets.empty()) {
    return;
  }
  using EncodingCheck = std::function<void(const DictionaryModel&, const Graph&, const Encoding&)>;
  const auto encoded = [&](const EncodingCheck& check) {
    return each(sets, [&subject, check](const Fitted& set) {
      const std::vector<Graph> graphs = queries_of(set);
      const std::vector<Encoding> all = encodings_of(*set.model, graphs, true, subject.context);
      for (std::size_t i = 0; i < graphs.size(); ++i) {
        on(shown(graphs[i]), [&] { check(dictionary_model(*set.model), graphs[i], all[i]); });
      }
    });
  };
  const DictionaryModel& first = dictionary_model(*sets[0].model);

  checks.run("atoms and priors", each(sets, expect_sound_atoms));
  checks.run("posteriors",
             encoded([](const auto& /*model*/, const auto& /*graph*/, const Encoding& encoding) {
               expect_distribution("the posterior", encoding.posterior);
               expect_finite("the log-likelihood", {{encoding.log_likelihood}});
             }));
  checks.run("marginals and values", encoded(expect_sound_couplings));
  checks.run("embeddings", encoded([](const DictionaryModel& model, const Graph& graph,
                                      const Encoding& encoding) {
               expect_finite("the graph's embedding", model.graph_embedding(encoding));
               const Matrix rows = model.node_embeddings(graph, encoding);
               expect_count("rows of node embeddings", rows.rows(), graph.nodes());
               expect_finite("the node embeddings", rows.values());
             }));
  checks.run_if(
      !first.classes().empty(), "classes() is empty", "class probabilities",
      encoded([](const DictionaryModel& model, const auto& /*graph*/, const Encoding& encoding) {
        const std::vector<double> chances = model.class_probabilities(encoding);
        expect_count("probabilities", std::ssize(chances), std::ssize(model.classes()));
        expect_distribution("the class probabilities", chances);
      }));
  checks.run_if(first.distance().invariant(), "its distance's invariant() is false", "renumbering",
                each(sets, [&](const Fitted& set) {
                  expect_near("the posteriors and distances of renumbered graphs",
                              encoding_rows(*set.model, all_shuffled(set.others), subject.context),
                              encoding_rows(*set.model, set.others, subject.context));
                }));
  check_models(subject, sets, encoding_rows);
}

}  // namespace gromlet::conformance
