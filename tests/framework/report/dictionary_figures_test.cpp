#include <algorithm>
#include <gromlet/dictionary_figures.hpp>
#include <numeric>

#include "inspection.hpp"
#include "support/components.hpp"

namespace gromlet::testing {
namespace {

TEST_CASE("each atom stands beside its nearest graphs, and each point is its graph's embedding") {
  const std::vector<Graph> graphs =
      with_features(read_graphs("{use: sbm, graphs: 20}"), "[degree]");
  const auto method = make<Dictionary>("{use: frame, atoms: 2, iterations: 1, rounds: 1}");
  const auto fitted = method->fit(GraphSpan(graphs), context());
  const auto& model = dynamic_cast<const DictionaryModel&>(*fitted);
  const std::vector<Encoding> encodings = model.encode(graphs, false, context());
  DictionaryFigures figures(model, 20, context());
  for (int i = 0; i < 20; ++i) {
    figures.see(graphs[i], encodings[i], encodings[i].posterior);
  }

  const Figure atoms = figures.atoms();
  REQUIRE(atoms.panels.size() == 10);
  for (int atom = 0; atom < 2; ++atom) {
    std::vector<int> ranking(20);
    std::iota(ranking.begin(), ranking.end(), 0);
    std::ranges::stable_sort(ranking, {}, [&](int i) { return encodings[i].distances[atom]; });
    for (int place = 0; place < 3; ++place) {
      CHECK(atoms.panels[5 * atom + 2 + place].title == "graph " + graphs[ranking[place]].id);
    }
  }

  const auto scatter = std::get<ScatterPlot>(figures.embedding().panels.at(0).plot);
  CHECK(std::ranges::equal(scatter.points.row(7), encodings[7].posterior));
  CHECK(scatter.labels.names.at(7) == "graph " + graphs[7].id);
  CHECK(scatter.labels.groups.at(7) == "class 5");
}

}  // namespace
}  // namespace gromlet::testing
