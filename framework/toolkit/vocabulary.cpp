#include <algorithm>
#include <gromlet/toolkit/vocabulary.hpp>

namespace gromlet {
namespace {

void sort_distinct(std::vector<std::string>& words) {
  if (!std::ranges::is_sorted(words)) {
    std::ranges::sort(words);
  }
  words.erase(std::unique(words.begin(), words.end()), words.end());
}

}  // namespace

Vocabulary::Vocabulary(std::vector<std::string> words) : words_(std::move(words)) {
  sort_distinct(words_);
  for (const std::string& word : words_) {
    numbers_.emplace(word, static_cast<int>(numbers_.size()));
  }
}

void Vocabulary::append_columns(std::span<const std::string> labels, Features& features) const {
  std::vector<Entry> block;
  block.reserve(labels.size());
  std::vector<std::string> unseen;
  for (const std::string& label : labels) {
    const auto found = numbers_.find(label);
    block.push_back(
        {static_cast<int>(block.size()), found == numbers_.end() ? -1 : found->second, 1});
    if (found == numbers_.end()) {
      unseen.push_back(label);
    }
  }
  sort_distinct(unseen);
  for (Entry& entry : block) {
    if (entry.column < 0) {
      const Index rank = std::ranges::lower_bound(unseen, labels[entry.row]) - unseen.begin();
      entry.column = static_cast<int>(size() + rank);
    }
  }
  features.append_indicators(block, size());
}

}  // namespace gromlet
