#include <fmt/core.h>

#include <algorithm>
#include <gromlet/dictionary_figures.hpp>
#include <gromlet/graph_details.hpp>
#include <numeric>
#include <utility>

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
  note_labels(graph);
  Drawn& drawn = drawn_[std::ranges::max_element(encoding.posterior) - encoding.posterior.begin()];
  if (graph.details && !graph.details->responses.empty()) {
    drawn.response_sum += graph.details->responses.front().value;
    ++drawn.responses;
  } else if (graph.graph_class) {
    ++drawn.classes[*graph.graph_class];
  }
  for (std::size_t i = 0; i < portraits_.size(); ++i) {
    portraits_[i].offer(graph, encoding.distances[drawn_atoms_[i]]);
  }
}

void DictionaryFigures::note_labels(const Graph& graph) {
  int last = -1;
  for (const auto& [node, column, value] :
       graph.labels.empty() ? std::span<const Entry>() : graph.features.indicators) {
    if (std::exchange(last, node) != node && column < graph.features.indicator_columns) {
      std::string& known = labels_.try_emplace(column, graph.labels[0][node]).first->second;
      known = known == graph.labels[0][node] ? known : "";
    }
  }
}

std::vector<std::string> DictionaryFigures::node_texts_of(const Atom& atom) const {
  constexpr double kLeastShare = 0.25;
  std::vector<std::string> texts(labels_.empty() ? 0 : atom.nodes());
  for (Index node = 0; node < std::ssize(texts); ++node) {
    std::vector<std::pair<double, std::string>> shares;
    for (const auto& [column, label] : labels_) {
      if (atom.dense_columns + column < atom.features.columns()) {
        shares.emplace_back(atom.features(node, atom.dense_columns + column), label);
      }
    }
    std::ranges::sort(shares, std::greater());
    for (std::size_t i = 0;
         i < std::min<std::size_t>(2, shares.size()) && shares[i].first >= kLeastShare; ++i) {
      texts[node] += (i > 0 ? "/" : "") + shares[i].second;
    }
  }
  return texts;
}

Figure DictionaryFigures::atoms() const {
  std::vector<AtomPortrait> portraits = portraits_;
  for (std::size_t i = 0; i < portraits.size(); ++i) {
    portraits[i].node_texts = node_texts_of(portraits[i].atom);
    const Drawn drawn = drawn_.contains(drawn_atoms_[i]) ? drawn_.at(drawn_atoms_[i]) : Drawn();
    if (drawn.responses > 0) {
      portraits[i].title += fmt::format(": mean {:.3g}", drawn.response_sum / drawn.responses);
    } else if (!drawn.classes.empty()) {
      const auto [name, most] = *std::ranges::max_element(
          drawn.classes, {}, [](const auto& each) { return each.second; });
      const double all = std::accumulate(drawn.classes.begin(), drawn.classes.end(), 0.0,
                                         [](double sum, auto& each) { return sum + each.second; });
      portraits[i].subtitle += fmt::format(", {:.0f}% class {}", 100 * most / all, name);
    }
  }
  Figure figure = portrait_figure(portraits, model_.distance(), context_);
  if (!labels_.empty()) {
    figure.caption += " An atom's node names the labels that make up a quarter of it or more.";
  }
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
