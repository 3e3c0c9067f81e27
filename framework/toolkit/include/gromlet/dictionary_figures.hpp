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
  const DictionaryModel& model_;
  Context& context_;
  std::vector<int> sample_;
  Index seen_ = 0;
  ScatterPlot scatter_;
  std::vector<Index> drawn_atoms_;
  std::vector<AtomPortrait> portraits_;
};

}  // namespace gromlet
