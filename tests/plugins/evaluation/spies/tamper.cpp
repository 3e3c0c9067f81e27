#include <cmath>
#include <gromlet/plugin.hpp>
#include <gromlet/toolkit/representation.hpp>

namespace gromlet {
namespace {

/// For each change to the first graph, how far that moves the representation.
class Tamper final : public Task {
  std::optional<std::string> refuses(const Component& /*method*/) const override { return {}; }

  Value run(Job& job) const override {
    const auto all = job.graphs().all();
    const auto represented = [&](const Graph& first) {
      std::vector<Graph> graphs(all.begin(), all.end());
      graphs[0] = first;
      return represent(job.candidate(), graphs, first_positions(std::ssize(all)), job.context());
    };
    const auto before = represented(all[0]);
    const auto moved_by = [&](const Graph& first) {
      return std::sqrt(
          squared_distance(before->values.values(), represented(first)->values.values()));
    };

    Graph bare = all[0];
    bare.adjacency = Adjacency(bare.nodes(), {});
    Graph heavy = all[0];
    std::vector<Edge> edges = heavy.adjacency.edges();
    edges[0].weight = 3;
    heavy.adjacency = Adjacency(heavy.nodes(), edges);
    Graph lopsided = all[0];
    lopsided.mass = {0.8, 0.1, 0.1};
    return Value::map({{"nothing", moved_by(all[0])},
                       {"edges", moved_by(bare)},
                       {"weights", moved_by(heavy)},
                       {"masses", moved_by(lopsided)}});
  }
};

GROMLET_COMPONENT(Tamper, "tamper", "Represents changed graphs; the first must have 3 nodes.");

}  // namespace
}  // namespace gromlet
