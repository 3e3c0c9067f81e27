#include "reconstruction_figure.hpp"

#include <algorithm>
#include <gromlet/toolkit/reconstruction.hpp>

namespace gromlet {

Figure reconstruction_figure(const DictionaryModel& model, const GraphStream& graphs,
                             Context& context) {
  constexpr Index kMostShown = 4;
  const std::vector<Graph> shown = sample_graphs(graphs, kMostShown, context.seed());
  const std::vector<Encoding> encodings = model.encode(shown, true, context);
  const bool lengths = structure_is_length(model.distance(), shown.front());
  Figure figure{
      .name = "originals",
      .title = "Originals beside their reconstructions",
      .caption = "It shows " + sample_phrase(std::ssize(shown), graphs.size()) +
                 ". Nodes keep their places and colours, and darker edges are likelier links.",
      .columns = 4};
  for (std::size_t i = 0; i < shown.size(); ++i) {
    const Matrix original = structure_of(model.distance(), shown[i]);
    const Atom whole = reconstruct(shown[i], model.atoms(), encodings[i]);
    const Matrix& rebuilt = whole.structure;
    const std::vector<int> order = block_order(original, lengths);
    const auto [low, high] = std::ranges::minmax(original.values());
    const auto heat_map = [&, range = std::pair(low, high)](const Matrix& structure) {
      return HeatMap{.values = submatrix(structure, order, order), .range = range};
    };
    GraphDrawing drawing = drawing_of(shown[i]);
    set_edges_from(whole, lengths, drawing);
    drawing.keep_layout = true;
    figure.panels.insert(figure.panels.end(), {panel_of(shown[i]),
                                               {drawing, "reconstruction"},
                                               {heat_map(original), "structure"},
                                               {heat_map(rebuilt), "reconstructed structure"}});
  }
  return figure;
}

}  // namespace gromlet
