#include <fmt/core.h>

#include <algorithm>
#include <gromlet/dictionary_figures.hpp>
#include <numeric>

namespace gromlet {

DictionaryFigures::DictionaryFigures(const DictionaryModel& model, Index graphs, Context& context)
    : model_(model),
      context_(context),
      sample_(spread_sample(graphs, ScatterPlot::kMostPoints, context.seed())) {
  const std::vector<double>& priors = model.priors();
  drawn_atoms_.resize(priors.size());
  std::iota(drawn_atoms_.begin(), drawn_atoms_.end(), 0);
  std::ranges::sort(drawn_atoms_, {}, [&](Index atom) { return std::pair(-priors[atom], atom); });
  drawn_atoms_.resize(std::min(std::ssize(priors), kMostPortraits));
  std::ranges::sort(drawn_atoms_);
  for (const Index atom : drawn_atoms_) {
    portraits_.push_back({model.atoms()[atom], fmt::format("atom {}", atom),
                          fmt::format("prior {:.3g}", priors[atom])});
  }
}

void DictionaryFigures::see(const Graph& graph, const Encoding& encoding,
                            std::span<const double> embedding) {
  const Index kept = scatter_.points.rows();
  if (kept < std::ssize(sample_) && sample_[kept] == seen_) {
    scatter_.points.append_row(embedding);
    scatter_.labels.names.push_back("graph " + graph.id);
    scatter_.labels.groups.push_back(graph.graph_class ? "class " + *graph.graph_class : "");
  }
  ++seen_;
  for (std::size_t i = 0; i < portraits_.size(); ++i) {
    portraits_[i].offer(graph, encoding.distances[drawn_atoms_[i]]);
  }
}

Figure DictionaryFigures::atoms() const {
  Figure figure = portrait_figure(portraits_, model_.distance(), context_);
  figure.name = "atoms";
  figure.title = "Atoms and their nearest graphs";
  if (portraits_.size() < model_.atoms().size()) {
    figure.caption += fmt::format(" These are the {} of the {} atoms with the largest priors.",
                                  portraits_.size(), model_.atoms().size());
  }
  return figure;
}

Figure DictionaryFigures::embedding() const {
  return {"embedding",
          "Graph embeddings",
          fmt::format("It shows {}. Hover over a point for its name.",
                      sample_phrase(scatter_.points.rows(), seen_)),
          {{scatter_}}};
}

}  // namespace gromlet
