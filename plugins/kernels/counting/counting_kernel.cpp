#include "counting_kernel.hpp"

#include <algorithm>
#include <cmath>
#include <gromlet/data_outline.hpp>
#include <gromlet/toolkit/graph_archive.hpp>
#include <gromlet/toolkit/row_blocks.hpp>

namespace gromlet::counting {
namespace {

struct Occurrence {
  Hash pattern = 0;
  Index graph = 0;
  double count = 0;
};

/// A float64 cannot hold a hash, so it travels as two halves.
constexpr Index kHalfHashEnd = Index{1} << 32;

void pack(const Occurrence& occurrence, std::vector<double>& packed) {
  packed.insert(packed.end(), {static_cast<double>(occurrence.pattern >> 32U),
                               static_cast<double>(occurrence.pattern % kHalfHashEnd),
                               static_cast<double>(occurrence.graph), occurrence.count});
}

void unpack(std::span<const double> packed, Index graphs, std::vector<Occurrence>& occurrences) {
  for (; !packed.empty(); packed = packed.subspan(4)) {
    const Hash high = stored_index(packed[0], kHalfHashEnd);
    const Hash low = stored_index(packed[1], kHalfHashEnd);
    const auto count = static_cast<double>(stored_index(packed[3], Index{1} << 53));
    occurrences.push_back({high << 32U | low, stored_index(packed[2], graphs), count});
  }
}

/// Keeps the counts sorted by pattern, so that a row visits only the graphs that share one.
/// Counts are whole numbers, so their sums do not depend on the order.
class CountModel final : public KernelModel {
 public:
  CountModel(const CountingKernel& kernel, TrainingSet training, FeatureShape shape,
             std::vector<Occurrence> occurrences)
      : KernelModel(std::move(training)),
        kernel_(kernel),
        shape_(shape),
        occurrences_(std::move(occurrences)),
        squared_norms_(training_size()) {
    std::ranges::stable_sort(occurrences_, {}, &Occurrence::pattern);
    for (const Occurrence& occurrence : occurrences_) {
      squared_norms_[occurrence.graph] += occurrence.count * occurrence.count;
    }
  }

  Matrix rows(std::span<const Graph> graphs, Context& context) const override {
    shape_.require(graphs);
    return compute_rows(
        "kernel rows", std::ssize(graphs), training_size(),
        [&](Index i, std::span<double> row) { fill(kernel_.count(graphs[i]), row); }, context);
  }

  Archive save() const override {
    Archive saved = training().save();
    shape_.save(saved);
    Archive::Array& table = saved.arrays["counts"] = {{std::ssize(occurrences_), 4}, {}};
    for (const Occurrence& occurrence : occurrences_) {
      pack(occurrence, table.values);
    }
    return saved;
  }

 private:
  void fill(const Counts& counts, std::span<double> row) const {
    double squared_norm = 0;
    for (const auto& [pattern, count] : counts) {
      squared_norm += count * count;
      auto shared = std::ranges::lower_bound(occurrences_, pattern, {}, &Occurrence::pattern);
      for (; shared != occurrences_.end() && shared->pattern == pattern; ++shared) {
        row[shared->graph] += count * shared->count;
      }
    }
    if (kernel_.normalizes()) {
      for (Index j = 0; j < std::ssize(row); ++j) {
        if (const double product = squared_norm * squared_norms_[j]; product > 0) {
          row[j] /= std::sqrt(product);
        } else {
          // Graphs without any pattern are like each other, and unlike the rest.
          row[j] = squared_norm == squared_norms_[j] ? 1 : 0;
        }
      }
    }
  }

  const CountingKernel& kernel_;
  FeatureShape shape_;
  std::vector<Occurrence> occurrences_;
  std::vector<double> squared_norms_;
};

void warn_of_attributes(std::span<const Graph> graphs, Context& context) {
  const FeatureShape shape(graphs.front().features);
  const auto has_fractions = [](const Graph& graph) {
    return std::ranges::any_of(graph.features.dense.values(),
                               [](double value) { return value != std::floor(value); });
  };
  if (shape.indicators > 0 && shape.dense > 0) {
    context.warn("'wl' and 'shortest-path' use the node labels and leave out the numeric features");
  } else if (std::ranges::any_of(graphs, has_fractions)) {
    context.warn(
        "'wl' and 'shortest-path' match numeric features only where they are equal; for continuous "
        "ones try 'mlg', or the features 'degree'");
  }
}

}  // namespace

std::string CountingKernel::cure(Flaw flaw) const {
  return flaw == Flaw::kNearlyAllZero
             ? "it counts only exact matches, which real numbers and unique names seldom give; set "
               "'features: [{use: degree, weighted: false}]', and leave real weights out with "
               "data.weight"
             : GraphKernel::cure(flaw);
}

void CountingKernel::declare(Schema& schema) {
  schema.parameter("normalize", normalize_, "Scale the values so that the diagonal is 1.");
  schema.parameter("edge_labels", edge_labels_,
                   "Patterns match only if the labels of their edges do.");
}

void CountingKernel::check_data(const DataOutline& data) const {
  if (edge_labels_) {
    data.require_edge_labels();
  }
}

std::unique_ptr<Model> CountingKernel::fit(const GraphStream& graphs, Context& context) const {
  const auto all = graphs.all();
  TrainingSet training(all);
  warn_of_attributes(all, context);
  constexpr Index kBlock = 32;
  const Index size = training.size();
  const auto compute = [&](Index block) {
    std::vector<double> packed;
    for (Index i = block * kBlock; i < std::min(size, (block + 1) * kBlock); ++i) {
      for (const auto& [pattern, times] : count(all[i])) {
        pack({pattern, i, times}, packed);
      }
    }
    return packed;
  };
  std::vector<Occurrence> occurrences;
  context.run({"patterns", (size + kBlock - 1) / kBlock, compute,
               [&](Index /*block*/, auto packed) { unpack(packed, size, occurrences); }});
  return std::make_unique<CountModel>(*this, std::move(training), FeatureShape(all[0].features),
                                      std::move(occurrences));
}

std::unique_ptr<Model> CountingKernel::load(const Archive& saved) const {
  TrainingSet training(saved);
  const Matrix table = saved.matrix("counts", Archive::kAnySize, 4);
  std::vector<Occurrence> occurrences;
  unpack(table.values(), training.size(), occurrences);
  return std::make_unique<CountModel>(*this, std::move(training), FeatureShape(saved),
                                      std::move(occurrences));
}

}  // namespace gromlet::counting
