#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <gromlet/numerics/graph_hashes.hpp>
#include <gromlet/numerics/simd.hpp>
#include <gromlet/random.hpp>
#include <gromlet/toolkit/graph_archive.hpp>
#include <gromlet/toolkit/row_blocks.hpp>
#include <gromlet/words.hpp>

#include "toolkit/feature_models.hpp"

namespace gromlet {
namespace {

using Count = FeatureCounts::Count;

/// A float64 cannot hold a key, so it travels as two halves.
constexpr Index kHalfKeyEnd = Index{1} << 32;

void pack(const Occurrence& occurrence, std::vector<double>& packed) {
  packed.insert(packed.end(), {static_cast<double>(occurrence.key >> 32U),
                               static_cast<double>(occurrence.key % kHalfKeyEnd),
                               static_cast<double>(occurrence.graph), occurrence.amount});
}

void unpack(std::span<const double> packed, Index graphs, std::vector<Occurrence>& occurrences) {
  for (; !packed.empty(); packed = packed.subspan(4)) {
    const std::uint64_t high = stored_index(packed[0], kHalfKeyEnd);
    const std::uint64_t low = stored_index(packed[1], kHalfKeyEnd);
    occurrences.push_back({high << 32U | low, stored_index(packed[2], graphs), packed[3]});
  }
}

bool takes_amount(const FeatureMap& map, double amount) {
  return std::abs(amount) <= 1e70 && (amount >= 0 || map.settings().similarity == "dot");
}

/// Lists the training graphs under each feature, so that a row visits only those that share one.
class CountModel final : public KernelModel {
 public:
  /// `occurrences` are sorted by key.
  CountModel(const FeatureMap& map, TrainingSet training, const FeatureShape& shape,
             std::span<const Occurrence> occurrences)
      : KernelModel(std::move(training)),
        map_(map),
        is_dot_(map.settings().similarity == "dot"),
        is_min_max_(map.settings().similarity == "min-max"),
        shape_(shape),
        sizes_(training_size()) {
    for (const auto& [key, graph, amount] : occurrences) {
      if (keys_.empty() || keys_.back() != key) {
        keys_.push_back(key);
        starts_.push_back(std::ssize(graphs_));
      }
      graphs_.push_back(static_cast<int>(graph));
      amounts_.push_back(amount);
      sizes_[graph] += is_dot_ ? amount * amount : amount;
    }
    starts_.push_back(std::ssize(graphs_));
    write_out_common_features();
  }

  /// So that the training graphs are not counted again for their rows.
  void remember(std::span<const Graph> graphs, std::span<const Occurrence> occurrences) {
    known_counts_.resize(graphs.size());
    for (const auto& [key, graph, amount] : occurrences) {
      known_counts_[graph].push_back({key, amount});
    }
    for (Index i = 0; i < std::ssize(graphs); ++i) {
      known_.emplace(fingerprint_with_fields(graphs[i]), i);
    }
  }

  Matrix rows(std::span<const Graph> graphs, Context& context) const override {
    shape_.require(graphs);
    return compute_rows(
        "kernel rows", std::ssize(graphs), training_size(),
        [&](Index i, std::span<double> row) { fill(counts_for(graphs[i]), row); }, context);
  }

  std::vector<double> self_values(std::span<const Graph> graphs, Context& context) const override {
    std::vector<double> values(graphs.size(), 1);
    if (!is_min_max_ && !map_.settings().normalize) {
      context.parallel_for(std::ssize(graphs),
                           [&](Index i) { values[i] = size_of(counts_for(graphs[i])); });
    }
    return values;
  }

  Archive save() const override {
    Archive saved = training().save();
    shape_.save(saved);
    Archive::Array& table = saved.arrays["counts"] = {{std::ssize(graphs_), 4}, {}};
    for (std::size_t feature = 0; feature < keys_.size(); ++feature) {
      for (Index at = starts_[feature]; at < starts_[feature + 1]; ++at) {
        pack({keys_[feature], graphs_[at], amounts_[at]}, table.values);
      }
    }
    return saved;
  }

 private:
  /// Adding a whole row is faster than visiting more than this share of the graphs one by one.
  void write_out_common_features() {
    constexpr Index kOneIn = 8;
    common_.resize(keys_.size());
    for (std::size_t feature = 0; feature < keys_.size(); ++feature) {
      if (kOneIn * (starts_[feature + 1] - starts_[feature]) > training_size()) {
        common_[feature].resize(training_size());
        for (Index at = starts_[feature]; at < starts_[feature + 1]; ++at) {
          common_[feature][graphs_[at]] = amounts_[at];
        }
      }
    }
  }

  std::vector<Count> counts_for(const Graph& graph) const {
    const auto known = known_.empty() ? known_.end() : known_.find(fingerprint_with_fields(graph));
    return known == known_.end() ? counts_of(map_, graph) : known_counts_[known->second];
  }

  /// What the graph shares with itself.
  double size_of(std::span<const Count> counts) const {
    double size = 0;
    for (const Count& count : counts) {
      size += is_dot_ ? count.amount * count.amount : count.amount;
    }
    return size;
  }

  void add_shared(std::span<const Count> counts, std::span<double> row) const {
    std::vector<simd::WeightedRow> whole_rows;
    auto found = keys_.begin();
    for (const auto& [key, amount] : counts) {
      found = std::lower_bound(found, keys_.end(), key);
      if (found == keys_.end() || *found != key) {
        continue;
      }
      const Index feature = found - keys_.begin();
      if (!common_[feature].empty()) {
        whole_rows.push_back({amount, common_[feature].data()});
        continue;
      }
      for (Index at = starts_[feature], end = starts_[feature + 1]; at < end; ++at) {
        row[graphs_[at]] += is_dot_ ? amount * amounts_[at] : std::min(amount, amounts_[at]);
      }
    }
    (is_dot_ ? simd::add_products : simd::add_minima)(whole_rows, row);
  }

  void fill(std::span<const Count> counts, std::span<double> row) const {
    add_shared(counts, row);
    const double size = size_of(counts);
    if (is_min_max_) {
      for (std::size_t j = 0; j < row.size(); ++j) {
        const double either = size + sizes_[j] - row[j];
        row[j] = either > 0 ? row[j] / either : 1;
      }
    } else if (map_.settings().normalize) {
      simd::to_cosines(row, size, sizes_);
    }
  }

  const FeatureMap& map_;
  bool is_dot_;
  bool is_min_max_;
  FeatureShape shape_;
  std::vector<std::uint64_t> keys_;
  std::vector<Index> starts_;  // Into graphs_ and amounts_, for each key, and the end.
  std::vector<int> graphs_;
  std::vector<double> amounts_;
  std::vector<std::vector<double>> common_;  // By feature: empty, or the amounts of all graphs.
  std::vector<double> sizes_;
  std::unordered_map<Hash, Index> known_;
  std::vector<std::vector<Count>> known_counts_;
};

}  // namespace

std::size_t FeatureCounts::slot_of(std::uint64_t key) const {
  const std::size_t last = slots_.size() - 1;
  std::size_t slot = mix(0, key) & last;
  while (slots_[slot] != 0 && counts_[slots_[slot] - 1].key != key) {
    slot = (slot + 1) & last;
  }
  return slot;
}

void FeatureCounts::grow() {
  slots_.assign(std::max<std::size_t>(512, 4 * slots_.size()), 0);
  for (int position = 0; position < std::ssize(counts_); ++position) {
    slots_[slot_of(counts_[position].key)] = position + 1;
  }
}

void FeatureCounts::add(std::uint64_t key, double amount) {
  if (2 * counts_.size() >= slots_.size()) {
    grow();
  }
  int& position = slots_[slot_of(key)];
  if (position == 0) {
    counts_.push_back({key, 0});
    position = static_cast<int>(counts_.size());
  }
  counts_[position - 1].amount += amount;
}

void FeatureCounts::add(std::string_view name, double amount) {
  const std::uint64_t key = mix(0, name);
  if (names_ != nullptr) {
    names_->emplace(key, name);
  }
  add(key, amount);
}

void FeatureCounts::add_vector(std::span<const double> amounts) {
  for (std::size_t position = 0; position < amounts.size(); ++position) {
    add(position, amounts[position]);
  }
}

std::vector<Count> FeatureCounts::take() && {
  std::ranges::sort(counts_, {}, &Count::key);
  return std::move(counts_);
}

std::vector<Count> counts_of(const FeatureMap& map, const Graph& graph,
                             FeatureCounts::Names* names) {
  FeatureCounts counts(names);
  map.count(graph, counts);
  std::vector<Count> sorted = std::move(counts).take();
  for (const Count& count : sorted) {
    if (!takes_amount(map, count.amount)) {
      throw InputError(
          fmt::format("a feature of graph {} is {}; each must be finite, and only 'similarity: "
                      "dot' takes negative ones",
                      in_quotes(graph.id), count.amount));
    }
  }
  return sorted;
}

FeatureMap::~FeatureMap() = default;

void FeatureMap::declare(Schema& schema) {
  schema.parameter("normalize", settings_.normalize, "Scale the values so that the diagonal is 1.")
      .overridable();
  schema
      .parameter("similarity", settings_.similarity,
                 "How counts are compared: the sum of products, the sum of minima, or that over "
                 "the sum of maxima.")
      .one_of({"dot", "intersection", "min-max"})
      .overridable();
  schema
      .parameter("output", settings_.output,
                 "features makes it an embedding, with the counts as its rows.")
      .one_of({"kernel", "features"})
      .overridable();
  schema
      .parameter("columns", settings_.columns,
                 "For those rows, keep so many of the commonest features; 0 for all.")
      .at_least(0)
      .overridable();
}

MethodAbilities FeatureMap::abilities() const {
  MethodAbilities can = GraphKernel::abilities();
  if (settings_.output == "features") {
    can.rows = MethodAbilities::Rows::kEmbedding;
    can.columns_share_a_unit = true;
  }
  return can;
}

std::unique_ptr<Model> FeatureMap::fit(const GraphStream& graphs, Context& context) const {
  const auto all = graphs.all();
  TrainingSet training(all);
  constexpr Index kBlock = 32;
  const Index size = training.size();
  const auto compute = [&](Index block) {
    std::vector<double> packed;
    for (Index i = block * kBlock; i < std::min(size, (block + 1) * kBlock); ++i) {
      for (const auto& [key, amount] : counts_of(*this, all[i])) {
        pack({key, i, amount}, packed);
      }
    }
    return packed;
  };
  std::vector<Occurrence> occurrences;
  context.run({"patterns", (size + kBlock - 1) / kBlock, compute,
               [&](Index /*block*/, auto packed) { unpack(packed, size, occurrences); }});
  std::ranges::stable_sort(occurrences, {}, &Occurrence::key);
  if (settings_.output == "features") {
    return fit_feature_rows(*this, all, occurrences);
  }
  auto model = std::make_unique<CountModel>(*this, std::move(training),
                                            FeatureShape(all[0].features), occurrences);
  model->remember(all, occurrences);
  return model;
}

std::unique_ptr<Model> FeatureMap::load(const Archive& saved) const {
  if (settings_.output == "features") {
    return load_feature_rows(*this, saved);
  }
  TrainingSet training(saved);
  const Matrix table = saved.matrix("counts", Archive::kAnySize, 4);
  std::vector<Occurrence> occurrences;
  unpack(table.values(), training.size(), occurrences);
  Archive::require(std::ranges::all_of(
                       occurrences, [&](auto& each) { return takes_amount(*this, each.amount); }),
                   "a count is out of range");
  std::ranges::stable_sort(occurrences, {}, &Occurrence::key);
  return std::make_unique<CountModel>(*this, std::move(training), FeatureShape(saved), occurrences);
}

void FeatureMap::review_fit(const Model& model, const GraphStream& graphs, Context& context) const {
  if (settings_.output == "kernel") {
    GraphKernel::review_fit(model, graphs, context);
  }
}

}  // namespace gromlet
