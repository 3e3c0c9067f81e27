#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <gromlet/interfaces/dictionary.hpp>
#include <numeric>

#include "host/store/model_file.hpp"
#include "support/components.hpp"
#include "support/files.hpp"
#include "support/graphs.hpp"

namespace gromlet::testing {
namespace {

struct Trained {
  Trained(const std::string& yaml, const std::vector<Graph>& graphs, int threads = 1)
      : method(make<Dictionary>(yaml)), owned(method->fit(GraphSpan(graphs), context(threads))) {}

  const DictionaryModel* operator->() const {
    return dynamic_cast<const DictionaryModel*>(owned.get());
  }
  std::string bytes() const { return host::to_npz({{}, {}, 0, owned->save(), {}}); }
  double metric(const char* name) const { return owned->metrics().at(name).real(); }

  Slot<Dictionary> method;
  std::unique_ptr<Model> owned;
};

Matrix distances_of(const Model& model, std::span<const Graph> graphs) {
  Matrix rows;
  for (const Encoding& encoding :
       dynamic_cast<const DictionaryModel&>(model).encode(graphs, false, context())) {
    rows.append_row(encoding.distances);
    CHECK(std::accumulate(encoding.posterior.begin(), encoding.posterior.end(), 0.0) ==
          doctest::Approx(1));
  }
  return rows;
}

/// Two classes, and every third graph unlabelled.
std::vector<Graph> mixed_graphs(Index count) {
  Random random(1);
  std::vector<Graph> graphs =
      random_graphs(count, 3, 7, {.labels = 2, .attributes = 1, .weighted = true}, random);
  for (Index i = 0; i < count; ++i) {
    graphs[i].graph_class = i % 3 == 2 ? std::nullopt : std::optional(i % 3 == 0 ? "-1" : "1");
  }
  return with_features(graphs, "[attributes, labels]");
}

std::vector<Graph> block_models(const std::string& settings) {
  return with_features(read_graphs("{use: sbm, " + settings + "}"), "[]");
}

void check_never_falls(const std::vector<TraceRow>& trace) {
  for (std::size_t i = 1; i < trace.size(); ++i) {
    CHECK(trace[i].objective >= trace[i - 1].objective - 1e-7 * std::abs(trace[i - 1].objective));
  }
}

/// Loading also rejects a model that is not finite.
void check_loads_the_same(const Trained& trained, const std::vector<Graph>& graphs,
                          const Sandbox& sandbox) {
  const auto loaded = trained.method->load(
      host::read_model_file(sandbox.write("model.npz", trained.bytes())).model);
  CHECK(largest_difference(distances_of(*loaded, graphs), distances_of(*trained.owned, graphs)) ==
        0);
}

std::vector<std::string> combinations(const std::vector<std::vector<std::string>>& options) {
  std::vector<std::string> result = {""};
  for (const auto& choices : options) {
    std::vector<std::string> longer;
    for (const std::string& start : result) {
      for (const std::string& choice : choices) {
        longer.push_back(fmt::format("{}{}, ", start, choice));
      }
    }
    result = longer;
  }
  return result;
}

TEST_CASE("every combination of parts trains without falling, and saves and loads whole") {
  const Sandbox sandbox;
  const std::vector<Graph> graphs = mixed_graphs(6);
  for (const std::string& settings : combinations(
           {{"use: frame, iterations: 3, rounds: 2", "use: ss-frame, iterations: 3, rounds: 2",
             "use: online-frame, batch_size: 4"},
            {"generation: rbf", "generation: gaussian", "generation: laplace",
             "generation: student-t"},
            {"distance: {solver: {starts: 1}}", "distance: semi-relaxed-fgw", "distance: {q: 1}",
             "distance: {q: 3}",
             "distance: {solver: {iterations: 2, transport: {use: ipot, iterations: 5}}}",
             "distance: {solver: {iterations: 2, transport: {use: sinkhorn, iterations: 9}}}",
             "distance: {solver: {use: proximal-point, iterations: 4, sweeps: 3}}",
             "distance: {solver: {use: entropic, iterations: 2, sweeps: 10}}"},
            {"atom_solver: closed-form", "atom_solver: gradient-descent"},
            {"regularizer: none", "regularizer: {use: redundancy, beta: 0.5}"}})) {
    INFO(settings);
    const std::string yaml = "{" + settings + "atom_size: [2, 3, 3]}";
    const bool is_online = contains(settings, "online");
    if (is_online && contains(settings, "q:")) {
      CHECK_CONTAINS(input_error_of([&] { make<Dictionary>(yaml); }), "only for q = 2");
      continue;
    }
    const Trained trained(yaml, graphs);
    if (!is_online) {
      check_never_falls(trained->trace());
      CHECK(trained->trace().back().objective > trained->trace().front().objective);
    }
    check_loads_the_same(trained, graphs, sandbox);
  }
}

TEST_CASE("one and two threads give the same bytes") {
  const std::vector<Graph> graphs = mixed_graphs(100);
  for (const char* yaml :
       {"{use: frame, atoms: 3, restarts: 2}", "{use: online-frame, batch_size: 40}",
        "{use: ss-frame, generation: gaussian, regularizer: redundancy, distance: {q: 1}, "
        "iterations: 2}"}) {
    CHECK(Trained(yaml, graphs, 1).bytes() == Trained(yaml, graphs, 2).bytes());
  }
}

TEST_CASE("renumbering the nodes does not change the model") {
  Random random(2);
  const std::vector<Graph> graphs = mixed_graphs(20);
  std::vector<Graph> copies;
  std::ranges::transform(graphs, std::back_inserter(copies),
                         [&](const Graph& graph) { return shuffled(graph, random); });
  CHECK(Trained("frame", graphs).bytes() == Trained("frame", copies).bytes());
}

TEST_CASE("extreme settings give a finite model") {
  const Sandbox sandbox;
  const std::vector<Graph> few = mixed_graphs(3);
  for (const std::vector<Graph>& graphs :
       {few, std::vector(4, few[0]), with_features({graph_of(1, {})}, "[]")}) {
    for (const std::string& settings : combinations(
             {{"use: frame", "use: online-frame"},
              {"atoms: 5", "atom_size: 12", "atom_size: 1", "atoms: 4, generation: {sigma: 1e6}",
               "generation: {use: laplace, sigma: 1e50}",
               "atoms: 3, regularizer: {use: redundancy, beta: 1e50}", "distance: semi-relaxed-fgw",
               "distance: {alpha: 0}", "distance: {alpha: 1}"}})) {
      INFO(settings, graphs.size(), " graphs");
      check_loads_the_same(Trained("{" + settings + "}", graphs), graphs, sandbox);
    }
  }
  const Trained spare("{use: ss-frame, atoms: 5, atoms_per_class: 1, generation: {sigma: 1e6}}",
                      {few[0], few[1]});
  CHECK(spare->priors()[4] == 0);
  const auto probabilities = spare->class_probabilities(spare->encode(few, false, context())[2]);
  CHECK(probabilities[0] + probabilities[1] == doctest::Approx(1));
}

TEST_CASE("graphs that coarsen alike still seed different atoms") {
  const auto graphs = with_features(
      read_graphs("{use: sbm, graphs: 12, nodes: 12, blocks: 2, within: 1, between: 0}"), "[]");
  CHECK(Trained("{use: frame, atoms: 2, atom_size: 4, iterations: 0}", graphs)
            .metric("least_atom_distance") > 1e-3);
}

TEST_CASE("defaults follow the data") {
  const std::vector<Graph> graphs = block_models("graphs: 45, blocks: [1, 2, 3]");
  const Trained trained("{use: frame, iterations: 0}", graphs);
  CHECK(trained->atoms().size() == 3);
  double sharpness = 0;
  for (const Encoding& encoding : trained->encode(graphs, false, context())) {
    sharpness += std::ranges::max(encoding.posterior) / 45;
  }
  CHECK(sharpness > 0.6);
  CHECK(sharpness < 0.95);
  CHECK(Trained("{use: frame, iterations: 0}", with_features({graph_of(3, {{0, 1}})}, "[]"))
            ->atoms()
            .size() == 8);
}

TEST_CASE("restarts never lower the objective, and early stopping can be turned off") {
  const std::vector<Graph> graphs = mixed_graphs(30);
  CHECK(Trained("{use: frame, atoms: 4, restarts: 6}", graphs).metric("objective") >
        Trained("{use: frame, atoms: 4}", graphs).metric("objective"));
  CHECK(Trained("{use: frame, iterations: 40, tolerance: 1e-3}", graphs)->trace().size() < 20);
  CHECK(Trained("{use: frame, iterations: 40, tolerance: 0}", graphs)->trace().size() == 41);
}

TEST_CASE(
    "the regulariser pushes atoms apart within the data's range, and at beta 0 changes nothing") {
  const std::vector<Graph> graphs = block_models("graphs: 40");
  for (const char* solver : {"closed-form", "gradient-descent"}) {
    const auto with = [&](const std::string& regularizer) {
      return Trained(
          fmt::format("{{use: frame, atom_solver: {}, regularizer: {}}}", solver, regularizer),
          graphs);
    };
    CHECK(with("{use: redundancy, beta: 0}").bytes() == with("none").bytes());
    double last = 0;
    for (const double beta : {0.0, 2.0, 1e6}) {
      const Trained trained = with(fmt::format("{{use: redundancy, beta: {}}}", beta));
      check_never_falls(trained->trace());
      if (beta < 1e6) {
        CHECK(trained.metric("least_atom_distance") > last);
        last = trained.metric("least_atom_distance");
      }
      for (const Atom& atom : trained->atoms()) {
        CHECK(std::ranges::min(atom.structure.values()) >= 0);
        CHECK(std::ranges::max(atom.structure.values()) <= 1);
      }
    }
  }
}

TEST_CASE("ss-frame recovers the block models from three labelled graphs per class") {
  const Trained trained("{use: ss-frame, atom_size: 12, labeled: {per_class: 3}}",
                        block_models("graphs: 150, blocks: [1, 2, 3]"));
  CHECK(trained.metric("labeled_graphs") == 9);
  const std::vector<Graph> fresh = block_models("graphs: 90, blocks: [1, 2, 3], seed: 9");
  const std::vector<Encoding> encodings = trained->encode(fresh, false, context());
  int right = 0;
  for (std::size_t i = 0; i < fresh.size(); ++i) {
    const std::vector<double> probabilities = trained->class_probabilities(encodings[i]);
    right += trained->classes()[std::ranges::max_element(probabilities) - probabilities.begin()] ==
                     fresh[i].graph_class
                 ? 1
                 : 0;
  }
  CHECK(right >= 81);
}

TEST_CASE("ss-frame takes -1 as a class, hides what it is told to, and never embeds a label") {
  std::vector<Graph> graphs = mixed_graphs(30);
  const Trained trained("{use: ss-frame, atoms_per_class: 2}", graphs);
  CHECK(trained->classes() == std::vector<std::string>{"-1", "1"});
  CHECK(trained->atoms().size() == 4);
  CHECK(trained.metric("labeled_graphs") == 20);
  CHECK(Trained("{use: ss-frame, labeled: 0.5}", graphs).metric("labeled_graphs") == 10);
  CHECK(Trained("{use: ss-frame, atoms: 2, labeled: {per_class: 2, classes: [1]}}", graphs)
            .metric("labeled_graphs") == 2);

  const std::vector<double> labelled = trained->encode(graphs, false, context())[0].posterior;
  graphs[0].graph_class.reset();
  CHECK(trained->encode(graphs, false, context())[0].posterior == labelled);

  CHECK_CONTAINS(input_error_of([&] { Trained("{use: ss-frame, atoms: 1}", graphs); }),
                 "need 2 atoms");
  CHECK_CONTAINS(input_error_of([&] { Trained("ss-frame", {graphs[0]}); }), "no graph has a class");
  for (const std::string labeled :
       {"3", "some", "{per_clas: 3}", "{per_class: 0}", "{per_class: 1, fraction: 0.5}", "[1]"}) {
    CHECK_CONTAINS(
        input_error_of([&] { make<Dictionary>("{use: ss-frame, labeled: " + labeled + "}"); }),
        "'labeled' must be");
  }
}

TEST_CASE("the semi-relaxed distance learns the masses of unequal blocks") {
  // Nine nodes of one kind and three of another.
  Matrix features(12, 1);
  std::fill_n(features.data(), 3, 1.0);
  const Trained trained("{use: frame, atoms: 1, atom_size: 2, distance: semi-relaxed-fgw}",
                        std::vector(3, graph_of(12, {}, features)));
  const Atom& atom = trained->atoms().front();
  const Index rare = atom.features(0, 0) > atom.features(1, 0) ? 0 : 1;
  CHECK(atom.mass[rare] == doctest::Approx(0.25));
  CHECK(atom.features(rare, 0) == doctest::Approx(1));
}

double log_likelihood_of(const Model& model, const std::vector<Graph>& graphs) {
  double total = 0;
  for (const Encoding& encoding :
       dynamic_cast<const DictionaryModel&>(model).encode(graphs, false, context())) {
    total += encoding.log_likelihood;
  }
  return total;
}

TEST_CASE("online EM comes near batch EM, and trains a saved model further") {
  const std::vector<Graph> graphs = block_models("graphs: 300, blocks: [1, 2, 3]");
  const Trained batch("{use: frame, generation: {sigma: 40}}", graphs);
  const Trained online("{use: online-frame, batch_size: 50, generation: {sigma: 40}}", graphs);
  const double target = log_likelihood_of(*batch.owned, graphs);
  CHECK(log_likelihood_of(*online.owned, graphs) > target - 0.02 * std::abs(target));

  const std::vector<Graph> sparser = block_models("graphs: 100, blocks: [1, 2, 3], within: 0.6");
  for (const Trained* start : {&batch, &online}) {
    const auto more = online.method->resume(start->owned->save(), GraphSpan(sparser), context());
    CHECK(log_likelihood_of(*more, sparser) > log_likelihood_of(*start->owned, sparser));
    CHECK(more->save().value("graphs_seen").integer() ==
          start->owned->save().value("graphs_seen").integer() + 200);
  }
}

}  // namespace
}  // namespace gromlet::testing
