// With no parameters, every atom has graphs, whatever the seed.

#include <fmt/core.h>

#include <algorithm>
#include <gromlet/interfaces/dictionary.hpp>
#include <sstream>

#include "host/exec/runtime.hpp"
#include "support/components.hpp"
#include "support/files.hpp"
#include "support/graphs.hpp"

namespace gromlet::testing {
namespace {

void check_no_collapse(const std::vector<Graph>& graphs, int seeds) {
  for (const std::string name : {"frame", "ss-frame", "online-frame"}) {
    const auto method = make<Dictionary>(name);
    for (int seed = 0; seed < seeds; ++seed) {
      INFO(name, " with the seed ", seed);
      std::ostringstream ignored;
      host::Console console(ignored, {.quiet = true});
      host::Runtime runtime(console, 2, seed);
      const auto model = method->fit(GraphSpan(graphs), runtime);
      const auto encodings = dynamic_cast<DictionaryModel&>(*model).encode(graphs, false, runtime);
      std::vector<double> shares(encodings[0].distances.size());
      double widest_gap = 0;
      for (const Encoding& encoding : encodings) {
        const auto& distances = encoding.distances;
        shares[std::ranges::min_element(distances) - distances.begin()] += 1.0 / graphs.size();
        widest_gap =
            std::max(widest_gap, largest_difference(encoding.posterior, encodings[0].posterior));
      }
      CHECK(std::ranges::min(shares) >= 0.01);
      CHECK(widest_gap > 0.4);
    }
  }
}

TEST_CASE("a few far graphs do not draw the atoms away") {
  std::vector<Graph> graphs =
      read_graphs("{use: sbm, graphs: 210, nodes: [6, 10], blocks: [1, 2], seed: 1}");
  for (const int nodes : {40, 70}) {
    graphs.push_back(complete_graph(nodes));
    graphs.back().graph_class = "1";
  }
  check_no_collapse(with_features(graphs, "degree"), 2);
}

TEST_CASE("nor do they in real sets" * doctest::test_suite("needs real data")) {
  for (const auto& [name, features] : {std::pair("PTC_MR", "labels"), {"IMDB-BINARY", "degree"}}) {
    if (const auto folder = real_data(fmt::format("tu/{}", name))) {
      check_no_collapse(with_features(read_graphs("{path: '" + *folder + "'}"), features), 1);
    }
  }
}

TEST_CASE("the automatic sigma follows the unit of the features") {
  const auto sigma_in = [](double unit) {
    Random random(1);
    std::vector<Graph> graphs = random_graphs(30, 4, 7, {.attributes = 2}, random);
    for (Graph& graph : graphs) {
      std::ranges::for_each(graph.attributes.values(), [&](double& value) { value *= unit; });
    }
    const auto method = make<Dictionary>("{use: frame, atoms: 2, distance: {alpha: 0}}");
    graphs = with_features(graphs, "attributes");
    return method->fit(GraphSpan(graphs), context())->metrics().at("sigma").real() * unit * unit;
  };
  for (const double unit : {0x1p-30, 0x1p20}) {
    CHECK(sigma_in(unit) == doctest::Approx(sigma_in(1)).epsilon(0.01));
  }
}

}  // namespace
}  // namespace gromlet::testing
