#include <fmt/core.h>

#include <algorithm>
#include <gromlet/data_outline.hpp>
#include <gromlet/interfaces/distance.hpp>
#include <gromlet/interfaces/task.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/toolkit/coupling_check.hpp>
#include <gromlet/toolkit/graph_pairs.hpp>

#include "coupling_figure.hpp"

namespace gromlet {
namespace {

void list_matches(const Graph& first, const Graph& second, const Matrix& coupling,
                  CsvWriter& file) {
  constexpr double kNegligibleShare = 1e-9;
  const std::vector<double> masses = first.masses();
  for (Index i = 0; i < coupling.rows(); ++i) {
    for (Index j = 0; j < coupling.columns(); ++j) {
      if (const double share = coupling(i, j) / masses[i]; share > kNegligibleShare) {
        file.text(first.id).text(second.id).text(first.node_id(i)).text(second.node_id(j));
        file.number(coupling(i, j)).number(share).end_row();
      }
    }
  }
}

void list_nodes(const Graph& first, const Graph& second, std::size_t coupling, CsvWriter& file) {
  for (const auto& [axis, graph] : {std::pair("row", &first), {"column", &second}}) {
    for (Index node = 0; node < graph->nodes(); ++node) {
      file.text(std::to_string(coupling)).text(axis).text(std::to_string(node));
      file.text(graph->id).text(graph->node_id(node)).end_row();
    }
  }
}

class Couple final : public Task {
 public:
  void declare(Schema& schema) override { pairs_.declare(schema); }
  void validate(std::vector<Objection>& objections) const override { pairs_.validate(objections); }

  std::optional<std::string> refuses(const Component& method) const override {
    if (const MethodAbilities can = method.abilities();
        can.gives_distances() && can.distance->gives_couplings()) {
      return std::nullopt;
    }
    return "it needs a distance that gives couplings";
  }

  void check_job(const Component& method, const DataOutline& data) const override {
    for (const auto& [first, second] : pairs_.among(data.graphs.all())) {
      const auto [smaller, larger] = std::minmax({first->nodes(), second->nodes()});
      method.abilities().distance->require_pair_fits(larger, smaller);
    }
  }

  Value run(Job& job) const override {
    const Distance& distance = *job.method().abilities().distance;
    const auto pairs = pairs_.among(job.graphs().all());
    std::vector<Matrix> couplings(pairs.size());
    std::vector<Solution> solutions(pairs.size());
    job.context().parallel_for(std::ssize(pairs), [&](Index n) {
      solutions[n] =
          distance.between(*distance.prepare(*pairs[n].first), *distance.prepare(*pairs[n].second),
                           &couplings[n], job.context());
      if (!distance.moves_all_mass()) {
        return;
      }
      // A distance that is not symmetric may leave the second graph's masses free.
      const std::vector<double> columns =
          distance.symmetric() ? pairs[n].second->masses() : std::vector<double>();
      require_marginals(PaddedMatrix(couplings[n]), {pairs[n].first->masses(), columns}, distance,
                        job.context());
    });

    CsvWriter matches(
        job.outputs(), "couplings.csv",
        {"first_graph", "second_graph", "first_node", "second_node", "mass", "share"});
    CsvWriter nodes(job.outputs(), "coupling_nodes.csv",
                    {"coupling", "axis", "position", "graph", "node"});
    Value listed = Value::list();
    std::vector<CoupledPair> coupled;
    double total = 0;
    for (std::size_t n = 0; n < pairs.size(); ++n) {
      const std::string file = fmt::format("coupling_{}.npy", n);
      job.outputs().write_array(file, couplings[n]);
      list_nodes(*pairs[n].first, *pairs[n].second, n, nodes);
      list_matches(*pairs[n].first, *pairs[n].second, couplings[n], matches);
      const auto& [value, summary] = solutions[n];
      total += value;
      listed.append(Value::map({{"first", pairs[n].first->id},
                                {"second", pairs[n].second->id},
                                {"value", value},
                                {"iterations", summary.iterations},
                                {"gap", summary.gap},
                                {"stop", to_string(summary.stop)},
                                {"file", file}}));
      coupled.push_back({pairs[n].first, pairs[n].second, std::move(couplings[n]), value});
    }
    matches.commit();
    nodes.commit();
    job.outputs().add_figure([coupled = std::move(coupled)] { return coupling_figure(coupled); });
    return Value::map({{"mean", total / std::ssize(pairs)}, {"pairs", listed}});
  }

 private:
  GraphPairs pairs_;
};

GROMLET_COMPONENT(Couple, "couple", "Writes the node correspondence of chosen pairs of graphs.");

}  // namespace
}  // namespace gromlet
