// The interfaces' destructors and default behaviour. Defining them here gives each interface one
// type identity across all libraries.

#include <fmt/core.h>

#include <algorithm>
#include <gromlet/blame.hpp>
#include <gromlet/checkpoint.hpp>
#include <gromlet/data_outline.hpp>
#include <gromlet/interfaces/atom_solver.hpp>
#include <gromlet/interfaces/distance.hpp>
#include <gromlet/interfaces/executor.hpp>
#include <gromlet/interfaces/feature_step.hpp>
#include <gromlet/interfaces/generation_kernel.hpp>
#include <gromlet/interfaces/matrix_coupler.hpp>
#include <gromlet/interfaces/node_kernel.hpp>
#include <gromlet/interfaces/regularizer.hpp>
#include <gromlet/interfaces/source.hpp>
#include <gromlet/interfaces/task.hpp>
#include <gromlet/interfaces/writer.hpp>
#include <gromlet/method_part.hpp>
#include <gromlet/words.hpp>

namespace gromlet {

AtomDistance::~AtomDistance() = default;
AtomSolver::~AtomSolver() = default;
Checkpoint::~Checkpoint() = default;
Component::~Component() = default;
Context::~Context() = default;
CouplingProblem::~CouplingProblem() = default;
CouplingSolver::~CouplingSolver() = default;
Distance::~Distance() = default;
Executor::~Executor() = default;
FeatureStep::~FeatureStep() = default;
GenerationKernel::~GenerationKernel() = default;
GraphSink::~GraphSink() = default;
Job::~Job() = default;
MatrixCoupler::~MatrixCoupler() = default;
MethodPart::~MethodPart() = default;
Model::~Model() = default;
NodeKernel::~NodeKernel() = default;
PreparedGraph::~PreparedGraph() = default;
Progress::~Progress() = default;
Regularizer::~Regularizer() = default;
Source::~Source() = default;
Task::~Task() = default;
Trainable::~Trainable() = default;
TransportSolver::~TransportSolver() = default;
Writer::~Writer() = default;

void Component::declare(Schema& /*schema*/) {}
void Component::validate(std::vector<Objection>& /*objections*/) const {}
void Component::check_data(const DataOutline& /*data*/) const {}

void Checkpoint::put_aside(std::span<const double> /*part*/) {
  throw std::logic_error("this checkpoint puts nothing aside");
}
std::vector<double> Checkpoint::aside(Index /*number*/) const {
  throw std::logic_error("this checkpoint puts nothing aside");
}

void Context::warn_of_flaw(const std::string& flaw, const std::string& details) {
  warn(flaw + ": " + details);
}
void Context::offer_shortcut(const std::string& /*change*/) {}

void GraphSink::settle(const std::string& /*parameter*/, const Value& /*fields*/) {}
const Value* GraphSink::remembered(const std::string& /*parameter*/) const { return nullptr; }

int Source::claims(const std::string& /*path*/) const { return 0; }

void GraphSink::report(const EdgeRepairs& repairs, const std::string& file) {
  if (repairs.loops > 0) {
    warn(fmt::format("{}: dropped {}", file, counted(repairs.loops, "loop")));
  }
  if (repairs.conflicts > 0) {
    warn(fmt::format("{}: {} edges are listed with conflicting weights; each keeps its largest",
                     file, repairs.conflicts));
  }
}

Archive FeatureStep::fit(const GraphStream& /*graphs*/, Context& /*context*/) const { return {}; }

std::optional<int> FeatureStep::default_position(const NodeFields& /*fields*/) const {
  return std::nullopt;
}

const char* to_string(Stop stop) {
  switch (stop) {
    case Stop::kConverged:
      return "converged";
    case Stop::kIterationLimit:
      return "iteration limit";
    case Stop::kNoProgress:
      break;
  }
  return "no progress";
}

std::vector<Prepared> Distance::prepare_all(std::span<const Graph> graphs, Context& context) const {
  std::vector<Prepared> prepared(graphs.size());
  context.parallel_for(std::ssize(graphs), [&](Index i) {
    prepared[i] = blaming(*this, [&] { return prepare(graphs[i]); });
  });
  return prepared;
}

Matrix AtomDistance::in_graph_order(const PreparedGraph& graph,
                                    const PaddedMatrix& coupling) const {
  const auto order = node_order(graph);
  Matrix result(coupling.rows(), coupling.columns());
  for (Index i = 0; i < coupling.rows(); ++i) {
    std::copy_n(coupling.row(i), coupling.columns(), result.row(order[i]).data());
  }
  return result;
}

PaddedMatrix AtomDistance::in_solver_order(const PreparedGraph& graph,
                                           const Matrix& coupling) const {
  const auto order = node_order(graph);
  PaddedMatrix result(coupling.rows(), coupling.columns());
  for (Index i = 0; i < coupling.rows(); ++i) {
    std::ranges::copy(coupling.row(order[i]), result.row(i));
  }
  return result;
}

void GenerationKernel::declare(Schema& schema) {
  schema
      .parameter("sigma", sigma_,
                 "Sharpness: larger gives sparser posteriors. auto scales it to the data.")
      .above(0)
      .at_most(1e50);
}

MethodAbilities Distance::abilities() const {
  return {.rows = MethodAbilities::Rows::kDistances, .pairwise = true, .distance = this};
}

MethodAbilities AtomDistance::abilities() const {
  MethodAbilities can = Distance::abilities();
  can.atom_distance = this;
  return can;
}

MethodAbilities Trainable::abilities() const { return {.fits = true, .supervised = supervised()}; }

Representation Model::representation_of(std::span<const Graph> /*graphs*/,
                                        Context& /*context*/) const {
  throw std::logic_error("this model gives no rows; override Model::representation_of()");
}

Matrix Model::embed_nodes(const GraphStream& /*graphs*/, Context& /*context*/) const {
  throw std::logic_error("this model embeds no nodes; override Model::embed_nodes()");
}

Value Model::metrics() const { return Value::map(); }
Archive Model::census_of(const GraphStream& /*graphs*/, Context& /*context*/) const { return {}; }

Value Model::chosen() const { return Value::map(); }

void Trainable::review_fit(const Model& /*model*/, const GraphStream& /*graphs*/,
                           Context& /*context*/) const {}

std::unique_ptr<Model> Trainable::resume(const Archive& saved, const GraphStream& /*graphs*/,
                                         Context& /*context*/) const {
  return load(saved);
}

void DataOutline::require_edge_labels() const {
  if (!parts.edge_labels) {
    throw InputError(
        "'edge_labels' is true, but the data has no edge labels; name their field with the data's "
        "'edge_labels', or set it to false");
  }
}

}  // namespace gromlet
