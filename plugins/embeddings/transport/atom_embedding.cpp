#include "atom_embedding.hpp"

#include <algorithm>
#include <gromlet/blame.hpp>
#include <gromlet/figures.hpp>
#include <gromlet/memory.hpp>
#include <gromlet/random.hpp>
#include <gromlet/toolkit/scores.hpp>

namespace gromlet::transport {
namespace {

class AtomModel final : public EmbeddingModel {
 public:
  AtomModel(const AtomEmbedding& method, const AtomSpace& space, Matrix atoms)
      : method_(method),
        space_(space),
        atoms_(std::move(atoms)),
        embed_(method.embedder(space_, atoms_)) {}

  std::vector<std::string> column_names() const override {
    return method_.column_names(space_, atoms_.rows());
  }

  void embed(const Graph& graph, std::span<double> row, Context& context) const override {
    space_.shape.require({&graph, 1});
    embed_(*blaming(space_.distance, [&] { return space_.distance.prepare(graph); }), row, context);
  }

  Archive save() const override {
    Archive saved;
    space_.shape.save(saved);
    saved.put_value("atom_size", space_.nodes);
    saved.put_matrix("atoms", atoms_);
    return saved;
  }

  Value chosen() const override { return Value::map({{"atom_size", space_.nodes}}); }

 private:
  const AtomEmbedding& method_;
  AtomSpace space_;
  Matrix atoms_;
  AtomEmbedding::Embedder embed_;
};

Index usual_size(std::span<const Graph> graphs) {
  constexpr double kLargest = 24;
  std::vector<double> sizes(graphs.size());
  std::ranges::transform(graphs, sizes.begin(), &Graph::nodes);
  return static_cast<Index>(std::clamp(quantile_of(sizes, 0.5), 2.0, kLargest));
}

}  // namespace

Training::Training(const AtomSpace& atom_space, std::span<const Graph> graphs, Index batch,
                   Context& run_context)
    : space(atom_space),
      context(run_context),
      prepared_(space.distance.prepare_all(graphs, context)),
      order_(Random(mix(context.seed(), "batches")).permutation(std::ssize(graphs))),
      batch_(std::min(batch, std::ssize(graphs))) {
  for (const Prepared& graph : prepared_) {
    space.distance.widen(*graph, box);
  }
}

std::vector<double> Training::sum_over_batch(Index width, const Tally& tally) {
  constexpr Index kBlock = 16;
  const auto compute = [&](Index block) {
    std::vector<double> sums(width);
    for (Index i = block * kBlock; i < std::min(batch_, (block + 1) * kBlock); ++i) {
      tally(drawn(taken_ + i), sums);
    }
    return sums;
  };
  std::vector<double> total(width);
  context.run({"", (batch_ + kBlock - 1) / kBlock, compute,
               [&](Index /*block*/, auto sums) { add_scaled(1, sums, total); }});
  taken_ += batch_;
  return total;
}

void Training::move_to_mean(std::span<double> atom) {
  const Prepared prepared = space.prepare(atom);
  const Index size = space.size();
  const auto sums =
      sum_over_batch(2 * size, [&](const PreparedGraph& graph, std::span<double> own) {
        WarmStart state;
        space.couple(graph, *prepared, state, context);
        const Pooled pooled = space.pool(graph, *prepared, state.coupling);
        for (Index at = 0; at < size; ++at) {
          own[at] += pooled.weight[at] * pooled.mean[at];
          own[size + at] += pooled.weight[at];
        }
      });
  for (Index at = 0; at < size; ++at) {
    atom[at] = sums[size + at] > 0 ? sums[at] / sums[size + at] : atom[at];
  }
}

Matrix Training::aligned_graphs(Index count) {
  constexpr int kIterations = 3;
  Flat center = space.coarsen(drawn(0));
  for (int iteration = 0; iteration < kIterations; ++iteration) {
    move_to_mean(center);
  }
  const Prepared prepared = space.prepare(center);
  Matrix atoms;
  for (Index k = 0; k < count; ++k) {
    WarmStart state;
    space.couple(drawn(k), *prepared, state, context);
    atoms.append_row(space.pool(drawn(k), *prepared, state.coupling).mean);
  }
  return atoms;
}

void AtomEmbedding::declare(Schema& schema) {
  schema
      .parameter("atom_size", atom_size_, "Nodes in an atom. auto is the graphs' median, up to 24.")
      .at_least(1)
      .at_most(2000);
  schema.parameter("iterations", iterations_, "Updates of the atoms.").at_least(0).at_most(100'000);
  schema.parameter("batch", batch_, "Graphs in each update.").at_least(1);
  schema.slot("distance", distance_,
              needs_free_masses() ? "semi-relaxed-fgw" : "{use: fgw, solver: {warm_iterations: 4}}",
              "A distance that atoms can be fitted under.");
}

void AtomEmbedding::validate(std::vector<Objection>& objections) const {
  if (!distance_->quadratic()) {
    objections.push_back({"distance", "the distance must have 'q: 2' and the square loss"});
  }
  if (distance_->parts_used().edge_labels) {
    objections.push_back({"distance", "these atoms have no edge labels; use 'frame' for those"});
  }
  if (distance_->learns_mass() != needs_free_masses()) {
    objections.push_back({"distance", needs_free_masses()
                                          ? "the distance must be semi-relaxed"
                                          : "the distance must not be semi-relaxed"});
  }
}

std::unique_ptr<Model> AtomEmbedding::fit(const GraphStream& graphs, Context& context) const {
  const std::vector<Graph> sample =
      sample_graphs(graphs, Index{batch_} * (iterations_ + 1), mix(context.seed(), "sample"));
  const AtomSpace space{*distance_, FeatureShape(sample.at(0).features),
                        atom_size_ ? *atom_size_ : usual_size(sample)};
  constexpr double kCopiesHeld = 256;
  require_memory(kCopiesHeld * sizeof(double) * space.size(), "the atoms",
                 "lower 'atom_size', or give fewer 'features'");
  Training training(space, sample, batch_, context);
  const auto progress = context.progress("iterations", iterations_);
  Matrix atoms = first_atoms(training);
  for (int iteration = 0; iteration < iterations_; ++iteration) {
    improve(atoms, training);
    progress->advance();
  }
  return std::make_unique<AtomModel>(*this, space, std::move(atoms));
}

std::unique_ptr<Model> AtomEmbedding::load(const Archive& saved) const {
  const Index nodes = 1 + stored_index(saved.value("atom_size").real() - 1, 2000);
  const AtomSpace space{*distance_, FeatureShape(saved), nodes};
  Matrix atoms = saved.matrix("atoms", Archive::kAnySize, space.size());
  Archive::require(atoms.rows() > 0, "it has no atoms");
  return std::make_unique<AtomModel>(*this, space, std::move(atoms));
}

void MixtureEmbedding::declare(Schema& schema) {
  schema.parameter("atoms", atoms_, "How many atoms, and so columns.").at_least(1).at_most(1000);
  AtomEmbedding::declare(schema);
}

}  // namespace gromlet::transport
