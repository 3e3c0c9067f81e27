#pragma once

#include <gromlet/graph.hpp>
#include <unordered_map>

namespace gromlet {

/// Numbers the labels that fitting saw, for one-hot columns.
class Vocabulary {
 public:
  /// Sorts `words` and drops repeats, so that the numbers do not depend on the order of the data.
  explicit Vocabulary(std::vector<std::string> words);

  const std::vector<std::string>& words() const { return words_; }
  Index size() const { return std::ssize(words_); }

  /// Appends a block of size() one-hot columns, given a label per node. A label that is not in the
  /// vocabulary matches no fitted label, and only itself within the graph.
  void append_columns(std::span<const std::string> labels, Features& features) const;

 private:
  std::vector<std::string> words_;
  std::unordered_map<std::string, int> numbers_;
};

}  // namespace gromlet
