#include <algorithm>
#include <cmath>
#include <gromlet/interfaces/dictionary.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/random.hpp>
#include <gromlet/toolkit/graph_archive.hpp>
#include <limits>

namespace {
using namespace gromlet;

/// The graph itself as an atom: each node is coupled to a column of its own.
Atom as_atom(const Graph& graph, const AtomDistance& distance) {
  const std::vector<double> masses = graph.masses();
  Matrix identity(graph.nodes(), graph.nodes());
  for (Index node = 0; node < graph.nodes(); ++node) {
    identity(node, node) = masses[node];
  }
  const Prepared prepared = distance.prepare(graph);
  return distance.coarsen(*prepared, distance.in_solver_order(*prepared, identity));
}

class PrototypeModel final : public DictionaryModel {
 public:
  PrototypeModel(std::vector<Graph> prototypes, const AtomDistance& distance, double sigma)
      : prototypes_(std::move(prototypes)), distance_(distance), sigma_(sigma) {
    for (const Graph& prototype : prototypes_) {
      atoms_.push_back(as_atom(prototype, distance));
      prepared_.push_back(distance.prepare_atom(atoms_.back()));
      priors_.push_back(1.0 / prototypes_.size());
    }
  }

  const std::vector<Atom>& atoms() const override { return atoms_; }
  const std::vector<double>& priors() const override { return priors_; }
  const std::vector<TraceRow>& trace() const override { return trace_; }
  const AtomDistance& distance() const override { return distance_; }
  Archive save() const override { return save_graphs(prototypes_); }

  std::vector<Encoding> encode(std::span<const Graph> graphs, bool with_couplings,
                               Context& context) const override {
    FeatureShape(prototypes_.front().features).require(graphs);
    std::vector<Encoding> encodings(graphs.size());
    context.parallel_for(std::ssize(graphs), [&](Index i) {
      encodings[i] = encode_one(*distance_.prepare(graphs[i]), with_couplings, context);
    });
    return encodings;
  }

 private:
  Encoding encode_one(const PreparedGraph& graph, bool with_couplings, Context& context) const {
    Encoding encoding;
    for (const Prepared& atom : prepared_) {
      WarmStart state;
      const Solution solution = distance_.improve(graph, *atom, state, context);
      encoding.distances.push_back(solution.value);
      encoding.unconverged += solution.summary.stop == Stop::kIterationLimit ? 1 : 0;
      if (with_couplings) {
        encoding.couplings.push_back(distance_.in_graph_order(graph, state.coupling));
      }
    }
    const double nearest = std::ranges::min(encoding.distances);  // Taken off against underflow.
    double total = 0;
    for (const double distance : encoding.distances) {
      total += encoding.posterior.emplace_back(std::exp(-sigma_ * (distance - nearest)));
    }
    for (double& share : encoding.posterior) {
      share /= total;
    }
    encoding.log_likelihood = std::log(total / atoms_.size()) - sigma_ * nearest;
    return encoding;
  }

  std::vector<Graph> prototypes_;
  const AtomDistance& distance_;
  double sigma_;
  std::vector<Atom> atoms_;
  std::vector<Prepared> prepared_;
  std::vector<double> priors_;
  std::vector<TraceRow> trace_;  // Empty: nothing is iterated.
};

class Prototypes final : public Dictionary {
 public:
  void declare(Schema& schema) override {
    schema.parameter("atoms", atoms_, "The most graphs to keep.").at_least(1);
    schema.parameter("sigma", sigma_, "How sharply a graph prefers its nearest atom.").above(0);
    schema.slot("distance", distance_, "fgw", "A distance that gives couplings and atoms.");
  }

  /// Starts from a random graph, and adds the farthest one each time.
  std::unique_ptr<Model> fit(const GraphStream& stream, Context& context) const override {
    const std::span<const Graph> graphs = stream.all();
    if (graphs.empty()) {
      throw InputError("my-plugin needs at least one training graph");
    }
    const std::vector<Prepared> prepared = distance_->prepare_all(graphs, context);
    std::vector<double> gaps(graphs.size(), std::numeric_limits<double>::infinity());
    std::vector<Graph> chosen;
    Index next = Random(context.seed()).below(std::ssize(graphs));
    while (std::ssize(chosen) < std::min<Index>(atoms_, std::ssize(graphs))) {
      chosen.push_back(graphs[next]);
      context.parallel_for(std::ssize(graphs), [&](Index i) {
        gaps[i] = std::min(
            gaps[i], distance_->between(*prepared[i], *prepared[next], nullptr, context).value);
      });
      next = std::ranges::max_element(gaps) - gaps.begin();
    }
    return std::make_unique<PrototypeModel>(std::move(chosen), *distance_, sigma_);
  }

  std::unique_ptr<Model> load(const Archive& saved) const override {
    return std::make_unique<PrototypeModel>(load_graphs(saved), *distance_, sigma_);
  }

 private:
  int atoms_ = 4;
  double sigma_ = 20;
  Slot<AtomDistance> distance_;
};

GROMLET_COMPONENT(Prototypes, "my-plugin",
                  "Keeps training graphs that are far apart as its atoms.");

}  // namespace
