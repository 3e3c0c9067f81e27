#include "frame_base.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <gromlet/toolkit/classes.hpp>
#include <set>

#include "repulsion.hpp"

namespace gromlet::frame {

void FrameBase::declare(Schema& schema) {
  schema.parameter("atoms", atoms_, "How many atoms. auto: one per class, or 8 without classes.")
      .at_least(1)
      .at_most(10'000);
  schema.parameter("atom_size", atom_sizes_, "Nodes in each atom, or a list with a size per atom.")
      .at_least(1)
      .at_most(10'000);
  schema
      .parameter("embedding", embedding_.graph,
                 "A graph's row: its posterior, or its centred distances to the atoms.")
      .one_of({"posterior", "distances"});
  schema.parameter("normalize_nodes", embedding_.nodes_per_mass,
                   "Divide each node's row by its mass, so that graphs of different size compare.");
  schema.slot("distance", parts_.distance, "{use: fgw, solver: {starts: 2}}",
              "A distance that gives couplings and atom statistics.");
  schema.slot("generation", parts_.generation, "rbf", "Turns a distance into a likelihood.");
  schema.slot("atom_solver", parts_.atom_solver, "closed-form", "Moves the atoms in each round.");
  schema.slot("regularizer", parts_.regularizer, "none", "Adds a reward for atoms that differ.");
}

void FrameBase::validate(std::vector<Objection>& objections) const {
  if (atom_sizes_.empty()) {
    objections.push_back({"atom_size", "'atom_size' is empty; give one size, or one per atom"});
  } else if (atoms_ && atom_sizes_.size() > 1 && *atoms_ != std::ssize(atom_sizes_)) {
    objections.push_back(
        {"atom_size",
         fmt::format("'atom_size' lists {} sizes for {} atoms; give one size, or one per atom",
                     atom_sizes_.size(), *atoms_)});
  }
}

std::optional<int> FrameBase::atom_count() const {
  return atom_sizes_.size() > 1 ? static_cast<int>(atom_sizes_.size()) : atoms_;
}

std::vector<AtomShape> FrameBase::shapes(Index count) const {
  std::vector<AtomShape> result;
  for (Index k = 0; k < count; ++k) {
    result.push_back(uniform_shape(atom_sizes_[k % atom_sizes_.size()]));
  }
  return result;
}

std::vector<AtomShape> FrameBase::default_shapes(const GraphStream& graphs) const {
  constexpr Index kWithoutClasses = 8;
  // More than this are not classes but a real-valued target.
  constexpr Index kMostClasses = 100;
  if (atom_count()) {
    return shapes(*atom_count());
  }
  // Only the first are looked at, so that memory does not grow with a stream.
  constexpr Index kEnoughToJudge = 10'000;
  std::set<std::string> names;
  std::vector<Graph> labeled;
  graphs.for_each([&](const Graph& graph) {
    if (graph.graph_class && std::ssize(names) <= kMostClasses) {
      names.insert(*graph.graph_class);
      if (std::ssize(labeled) < kEnoughToJudge) {
        labeled.emplace_back().graph_class = graph.graph_class;
      }
    }
  });
  const Index count = std::ssize(names);
  const bool are_classes = count >= 2 && count <= kMostClasses && !Classes(labeled).real_valued();
  return shapes(are_classes ? count : kWithoutClasses);
}

Learned FrameBase::read_saved(const Archive& saved) const {
  Learned learned = Learned::load(saved);
  Archive::require(learned.graphs_seen > 0 && !learned.trace.empty(), "it was never trained");
  Mixture& mixture = learned.mixture;
  const std::vector<AtomShape> wanted = shapes(atom_count().value_or(mixture.size()));
  if (!std::ranges::equal(
          wanted, mixture.atoms, {}, [](auto& shape) { return std::ssize(shape.mass); },
          &Atom::nodes)) {
    throw InputError("'atoms' or 'atom_size' differ from the saved model's; leave them out");
  }
  mixture.sigma = parts_.generation->sigma().value_or(mixture.sigma);
  return learned;
}

std::unique_ptr<Model> FrameBase::load(const Archive& saved) const {
  return std::make_unique<FrameModel>(parts_, embedding_, read_saved(saved));
}

std::unique_ptr<Model> FrameBase::train_in_batch(const Schedule& schedule, Sample& sample,
                                                 std::span<const AtomShape> shapes,
                                                 std::vector<std::string> classes, Context& context,
                                                 Value metrics) const {
  Fitted fitted = fit_without_collapse(parts_, schedule, sample, shapes, context);
  warn_of_outliers(sample, context);
  warn_of_collapse(parts_, fitted.mixture, fitted.distances, sample.classes, context);
  if (const Index outliers = std::ranges::count(sample.weights, 0.0); outliers > 0) {
    metrics.set("outliers", outliers);
  }
  return trained_model(
      {std::move(fitted.mixture), std::move(classes), std::move(fitted.trace), sample.size()},
      context, std::move(metrics));
}

std::unique_ptr<Model> FrameBase::trained_model(Learned learned, Context& context,
                                                Value metrics) const {
  if (const std::vector<Atom>& atoms = learned.mixture.atoms; atoms.size() > 1) {
    metrics.set(
        "least_atom_distance",
        least_atom_distance(*parts_.distance, prepare_atoms(*parts_.distance, atoms), context));
  }
  return std::make_unique<FrameModel>(parts_, embedding_, std::move(learned), std::move(metrics));
}

}  // namespace gromlet::frame
