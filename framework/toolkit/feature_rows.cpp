// A feature map's counts as an embedding, with a column for each feature of the training graphs.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <gromlet/interfaces/graph_embedding.hpp>
#include <gromlet/toolkit/graph_archive.hpp>

#include "toolkit/feature_models.hpp"

namespace gromlet {
namespace {

class FeatureRows final : public EmbeddingModel {
 public:
  FeatureRows(const FeatureMap& map, const FeatureShape& shape, std::vector<std::int64_t> keys,
              std::vector<std::string> names)
      : map_(map), shape_(shape), keys_(std::move(keys)), names_(std::move(names)) {
    for (Index column = 0; column < std::ssize(keys_); ++column) {
      columns_[keys_[column]] = column;
    }
  }

  std::vector<std::string> column_names() const override { return names_; }

  void embed(const Graph& graph, std::span<double> row, Context& /*context*/) const override {
    shape_.require({&graph, 1});
    const auto counts = counts_of(map_, graph);
    double squares = 0;
    for (const auto& count : counts) {
      squares += count.amount * count.amount;
    }
    const double norm = map_.settings().normalize && squares > 0 ? std::sqrt(squares) : 1;
    for (const auto& [key, amount] : counts) {
      if (const auto found = columns_.find(key); found != columns_.end()) {
        row[found->second] = amount / norm;
      }
    }
  }

  Archive save() const override {
    Archive saved;
    shape_.save(saved);
    saved.put_integers("keys", keys_);
    saved.put_texts("names", names_);
    return saved;
  }

 private:
  const FeatureMap& map_;
  FeatureShape shape_;
  std::vector<std::int64_t> keys_;
  std::vector<std::string> names_;
  std::unordered_map<std::uint64_t, Index> columns_;
};

/// For each feature its first occurrence, and how many graphs have it; at most `most`, if not 0.
std::vector<std::pair<Occurrence, Index>> commonest(std::span<const Occurrence> occurrences,
                                                    Index most) {
  std::vector<std::pair<Occurrence, Index>> features;
  for (const Occurrence& occurrence : occurrences) {
    if (features.empty() || features.back().first.key != occurrence.key) {
      features.emplace_back(occurrence, 0);
    }
    ++features.back().second;
  }
  if (most > 0 && std::ssize(features) > most) {
    std::ranges::stable_sort(features, std::greater(), &std::pair<Occurrence, Index>::second);
    features.resize(most);
  }
  return features;
}

}  // namespace

std::unique_ptr<Model> fit_feature_rows(const FeatureMap& map, std::span<const Graph> graphs,
                                        std::span<const Occurrence> occurrences) {
  FeatureCounts::Names known;
  std::vector<bool> is_asked(graphs.size());
  std::vector<std::pair<std::string, std::int64_t>> columns;
  for (const auto& [first, count] : commonest(occurrences, map.settings().columns)) {
    // Names are not sent along with the counts, so a graph that has the feature is counted again.
    if (!known.contains(first.key) && !is_asked[first.graph]) {
      is_asked[first.graph] = true;
      counts_of(map, graphs[first.graph], &known);
    }
    const std::string number =
        first.key >> 32U == 0 ? std::to_string(first.key) : fmt::format("f{:016x}", first.key);
    columns.emplace_back(known.try_emplace(first.key, number).first->second, first.key);
  }
  if (columns.empty()) {
    throw InputError("the feature map counts nothing in any training graph");
  }
  // Positions in order, then the other names in theirs.
  std::ranges::sort(columns, {}, [](const auto& column) {
    const bool is_position = column.first == std::to_string(column.second);
    return std::tuple<bool, std::int64_t, const std::string&>(
        !is_position, is_position ? column.second : 0, column.first);
  });
  std::vector<std::int64_t> keys;
  std::vector<std::string> names;
  for (auto& [name, key] : columns) {
    keys.push_back(key);
    names.push_back(std::move(name));
  }
  return std::make_unique<FeatureRows>(map, FeatureShape(graphs[0].features), std::move(keys),
                                       std::move(names));
}

std::unique_ptr<Model> load_feature_rows(const FeatureMap& map, const Archive& saved) {
  std::vector<std::string> names = saved.texts("names");
  const std::vector<std::int64_t>& keys = saved.integers("keys", std::ssize(names));
  return std::make_unique<FeatureRows>(map, FeatureShape(saved), keys, std::move(names));
}

}  // namespace gromlet
