#include <cmath>
#include <gromlet/interfaces/distance.hpp>
#include <gromlet/plugin.hpp>

namespace {
using namespace gromlet;

/// What is worked out once per graph, however many others it is compared with.
struct DegreeProfile final : PreparedGraph {
  std::vector<double> degrees;
  std::vector<double> masses;
};

/// To learn dictionaries under a distance, derive from AtomDistance instead.
class DegreeTransport final : public Distance {
 public:
  void declare(Schema& schema) override {
    // The host fills a slot with whichever component the pipeline names.
    schema.slot("transport", transport_, "network-simplex", "Matches the nodes.");
  }

  Prepared prepare(const Graph& graph) const override {
    auto profile = std::make_unique<DegreeProfile>();
    profile->masses = graph.masses();
    for (Index node = 0; node < graph.nodes(); ++node) {
      profile->degrees.push_back(graph.adjacency.degree(node));
    }
    return profile;
  }

  Solution between(const PreparedGraph& first, const PreparedGraph& second, Matrix* coupling,
                   Context& context) const override {
    const auto& from = static_cast<const DegreeProfile&>(first);
    const auto& to = static_cast<const DegreeProfile&>(second);
    PaddedMatrix cost(std::ssize(from.degrees), std::ssize(to.degrees));
    for (Index i = 0; i < cost.rows(); ++i) {
      for (Index j = 0; j < cost.columns(); ++j) {
        cost(i, j) = std::abs(from.degrees[i] - to.degrees[j]);
      }
    }
    Basis basis;
    std::vector<Entry> plan;
    const Solution solution =
        transport_->solve(cost, {from.masses, to.masses}, basis, plan, context);
    if (coupling != nullptr) {
      *coupling = Matrix(cost.rows(), cost.columns());
      for (const Entry& entry : plan) {
        (*coupling)(entry.row, entry.column) += entry.value;
      }
    }
    return solution;
  }

  bool gives_couplings() const override { return true; }
  // An approximate plan depends on the order of the graphs and of their nodes.
  bool symmetric() const override { return transport_->exact(); }
  bool invariant() const override { return transport_->exact(); }

 private:
  Slot<TransportSolver> transport_;
};

GROMLET_COMPONENT(DegreeTransport, "my-plugin",
                  "The Wasserstein distance between degree distributions.");

}  // namespace
