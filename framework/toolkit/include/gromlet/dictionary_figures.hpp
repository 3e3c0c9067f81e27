#pragma once

#include <gromlet/figures.hpp>
#include <gromlet/interfaces/dictionary.hpp>

namespace gromlet {

/// Keeps what a dictionary's figures need while the graphs stream past, in bounded memory.
class DictionaryFigures {
 public:
  DictionaryFigures(const DictionaryModel& model, Index graphs, Context& context);

  /// Takes every graph, in input order.
  void see(const Graph& graph, const Encoding& encoding, std::span<const double> embedding);

  Figure atoms() const;
  Figure embedding() const;

 private:
  /// What is known of the graphs that an atom is the likeliest of.
  struct Drawn {
    std::map<std::string, Index> classes;
    double response_sum = 0;
    Index responses = 0;
  };

  void note_labels(const Graph& graph);
  std::vector<std::string> node_texts_of(const Atom& atom) const;

  const DictionaryModel& model_;
  Context& context_;
  std::vector<int> sample_;
  Index seen_ = 0;
  ScatterPlot scatter_;
  std::vector<Index> drawn_atoms_;
  std::vector<AtomPortrait> portraits_;
  std::map<Index, Drawn> drawn_;  // By atom.
  /// The first label of the nodes whose first one-hot column this is; empty if they differ.
  std::map<int, std::string> labels_;
};

}  // namespace gromlet
