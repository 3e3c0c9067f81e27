#include "model.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <gromlet/text.hpp>
#include <gromlet/toolkit/coupling_check.hpp>
#include <numeric>
#include <utility>

#include "storage.hpp"

namespace gromlet::frame {

Archive Learned::save() const {
  Archive saved = store(mixture, trace);
  saved.put_value("classes", classes);
  saved.put_value("graphs_seen", graphs_seen);
  return saved;
}

Learned Learned::load(const Archive& saved) {
  Learned learned{load_mixture(saved), saved.texts("classes"), load_trace(saved),
                  saved.value("graphs_seen").integer()};
  Archive::require(
      std::ranges::all_of(
          learned.mixture.atom_classes,
          [&](int number) { return number >= kNoClass && number < std::ssize(learned.classes); }),
      "an atom has an unknown class");
  return learned;
}

void require_same_columns(const Graph& graph, const Mixture& mixture) {
  const Atom& atom = mixture.atoms.front();
  if (graph.features.columns() != atom.features.columns() ||
      graph.features.dense.columns() != atom.dense_columns) {
    throw InputError(fmt::format("graph {} has {} feature columns, but the atoms have {}",
                                 in_quotes(graph.id), graph.features.columns(),
                                 atom.features.columns()));
  }
}

FrameModel::FrameModel(const Parts& parts, const EmbeddingOptions& options, Learned learned,
                       Value metrics)
    : parts_(parts),
      options_(options),
      learned_(std::move(learned)),
      metrics_(std::move(metrics)),
      prepared_atoms_(prepare_atoms(*parts.distance, learned_.mixture.atoms)) {}

std::vector<double> FrameModel::solve_against_atoms(const Graph& graph, bool with_couplings,
                                                    Context& context) const {
  require_same_columns(graph, learned_.mixture);
  const Prepared prepared = distance().prepare(graph);
  std::vector<double> packed;
  const std::vector<double> own_masses = graph.masses();
  std::vector<double> masses;  // In the solver's order.
  for (const int node : distance().node_order(*prepared)) {
    masses.push_back(own_masses[node]);
  }
  for (std::size_t k = 0; k < atoms().size(); ++k) {
    WarmStart state;
    const auto [value, summary] =
        distance().improve(*prepared, *prepared_atoms_[k], state, context);
    require_marginals(
        state.coupling,
        {masses, distance().learns_mass() ? std::span<const double>() : atoms()[k].mass},
        distance(), context);
    packed.insert(packed.end(), {value, summary.stop == Stop::kIterationLimit ? 1.0 : 0.0});
    if (with_couplings) {
      const Matrix coupling = distance().in_graph_order(*prepared, state.coupling);
      packed.insert(packed.end(), coupling.values().begin(), coupling.values().end());
    }
  }
  return packed;
}

std::vector<Encoding> FrameModel::encode(std::span<const Graph> graphs, bool with_couplings,
                                         Context& context) const {
  std::vector<Encoding> encodings(graphs.size());
  const auto solve = [&](Index i) {
    return solve_against_atoms(graphs[i], with_couplings, context);
  };
  const auto collect = [&](Index i, std::span<const double> packed) {
    Encoding& encoding = encodings[i];
    const double* next = packed.data();
    for (const Atom& atom : atoms()) {
      encoding.distances.push_back(*next++);
      encoding.unconverged += static_cast<Index>(*next++);
      if (with_couplings) {
        const auto coupling =
            encoding.couplings.emplace_back(graphs[i].nodes(), atom.nodes()).values();
        std::copy_n(std::exchange(next, next + coupling.size()), coupling.size(), coupling.data());
      }
    }
    encoding.posterior.resize(atoms().size());
    encoding.log_likelihood = posterior_of(learned_.mixture, *parts_.generation, encoding.distances,
                                           kNoClass, encoding.posterior);
  };
  context.run({"", std::ssize(graphs), solve, collect});
  return encodings;
}

std::vector<double> FrameModel::graph_embedding(const Encoding& encoding) const {
  if (options_.graph == "posterior") {
    return encoding.posterior;
  }
  std::vector<double> centered = encoding.distances;
  const double mean = std::accumulate(centered.begin(), centered.end(), 0.0) / std::ssize(centered);
  for (double& value : centered) {
    value -= mean;
  }
  return centered;
}

Matrix FrameModel::node_embeddings(const Graph& graph, const Encoding& encoding) const {
  Matrix rows = DictionaryModel::node_embeddings(graph, encoding);
  if (options_.nodes_per_mass) {
    for (Index node = 0; node < rows.rows(); ++node) {
      normalize_sum(rows.row(node));  // Row v sums to μ_v.
    }
  }
  return rows;
}

std::vector<double> FrameModel::class_probabilities(const Encoding& encoding) const {
  // From the logarithms: atoms of no class may have left the others posteriors of 0.
  std::vector<double> probabilities(learned_.classes.size());
  std::vector<double> ignored(encoding.posterior.size());
  for (int number = 0; number < std::ssize(probabilities); ++number) {
    probabilities[number] =
        posterior_of(learned_.mixture, *parts_.generation, encoding.distances, number, ignored);
  }
  const double largest = probabilities.empty() ? 0 : std::ranges::max(probabilities);
  for (double& probability : probabilities) {
    probability = std::exp(probability - largest);
  }
  normalize_sum(probabilities);
  return probabilities;
}

Value FrameModel::metrics() const {
  const TraceRow& last = learned_.trace.back();
  Value metrics = Value::map({{"log_likelihood", last.log_likelihood},
                              {"objective", last.objective},
                              {"iterations", last.iteration},
                              {"sigma", learned_.mixture.sigma}});
  metrics.members().insert(metrics.members().end(), metrics_.members().begin(),
                           metrics_.members().end());
  return metrics;
}

Value FrameModel::chosen() const {
  return Value::map(
      {{"atoms", learned_.mixture.size()}, {"generation.sigma", learned_.mixture.sigma}});
}

}  // namespace gromlet::frame
