#include "sample.hpp"

#include <algorithm>
#include <gromlet/blame.hpp>
#include <set>

namespace gromlet::frame {
namespace {

/// The lower bounds, then the upper ones.
std::vector<double> bounds_of(const AtomBox& box) {
  std::vector<double> bounds = box.feature_low;
  bounds.push_back(box.structure_low);
  bounds.insert(bounds.end(), box.feature_high.begin(), box.feature_high.end());
  bounds.push_back(box.structure_high);
  return bounds;
}

void include_bounds(std::span<const double> bounds, AtomBox& box) {
  const auto low = bounds.first(bounds.size() / 2);
  const auto high = bounds.last(bounds.size() / 2);
  box.structure_low = std::min(box.structure_low, low.back());
  box.structure_high = std::max(box.structure_high, high.back());
  if (box.feature_low.empty()) {
    box.feature_low.assign(low.begin(), low.end() - 1);
    box.feature_high.assign(high.begin(), high.end() - 1);
  }
  // Adding 0 turns −0 into 0, so that the order of the graphs cannot show.
  for (std::size_t column = 0; column + 1 < low.size(); ++column) {
    box.feature_low[column] = std::min(box.feature_low[column], low[column]) + 0.0;
    box.feature_high[column] = std::max(box.feature_high[column], high[column]) + 0.0;
  }
}

}  // namespace

Sample::Sample(std::span<const Graph> graphs, const AtomDistance& distance)
    : classes(graphs.size(), kNoClass),
      weights(graphs.size(), 1.0),
      distance_(distance),
      prepared_(graphs.size()) {
  point_at(graphs);
}

Sample::Sample(const GraphStream& graphs, const AtomDistance& distance, Context& context)
    : classes(graphs.size(), kNoClass),
      weights(graphs.size(), 1.0),
      distance_(distance),
      stream_(&graphs),
      prepared_(graphs.size()) {
  if (context.processes() == 1) {
    point_at(graphs.all());
    return;
  }
  std::vector<char> is_own(graphs.size());
  const auto claim = [&](Batch batch) {
    std::fill(is_own.begin() + batch.first, is_own.begin() + batch.last, 1);
    return std::vector<double>();
  };
  context.run(resident_batches(graphs.size(), claim, [](Batch, auto) {}));
  graphs.for_each([&](const Graph& graph) {
    count(graph);
    at_hand_.push_back(is_own[size()] != 0 ? &copies_.emplace_back(graph) : nullptr);
  });
}

void Sample::point_at(std::span<const Graph> graphs) {
  for (const Graph& graph : graphs) {
    count(graph);
    at_hand_.push_back(&graph);
  }
}

void Sample::count(const Graph& graph) {
  nodes_ += graph.nodes();
  feature_columns_ = graph.features.columns();
}

void Sample::fetch(std::span<const Index> positions) const {
  std::set<Index> missing(positions.begin(), positions.end());
  std::erase_if(missing, [&](Index position) { return at_hand_[position] != nullptr; });
  if (missing.empty()) {
    return;
  }
  Index position = 0;
  stream_->for_each([&](const Graph& graph) {
    if (missing.contains(position)) {
      at_hand_[position] = &copies_.emplace_back(graph);
    }
    ++position;
  });
}

const PreparedGraph& Sample::prepared(Index graph) const {
  if (!prepared_[graph]) {
    prepared_[graph] = blaming(distance_, [&] { return distance_.prepare(*at_hand_[graph]); });
  }
  return *prepared_[graph];
}

void Sample::widen(AtomBox& box, Context& context) const {
  const auto prepare = [&](Batch batch) {
    for (Index graph = batch.first; graph < batch.last; ++graph) {
      prepared(graph);
    }
    return std::vector<double>();
  };
  context.run(resident_batches(size(), prepare, [](Batch, auto) {}));
  const auto bounds_here = [&](Index /*process*/) {
    AtomBox own;
    for (const Prepared& graph : prepared_) {
      if (graph) {
        blaming(distance_, [&] { return distance_.widen(*graph, own); });
      }
    }
    return bounds_of(own);
  };
  context.run({.label = "",
               .count = context.processes(),
               .compute = bounds_here,
               .collect = [&](Index, auto bounds) { include_bounds(bounds, box); },
               .resident = true});
}

Blocks resident_batches(Index items, std::function<std::vector<double>(Batch)> work,
                        std::function<void(Batch, std::span<const double>)> collect) {
  const Index size = std::clamp<Index>(items / 32, 1, 256);
  const auto batch = [=](Index block) {
    return Batch{block * size, std::min((block + 1) * size, items), block};
  };
  return {.label = "",
          .count = (items + size - 1) / size,
          .compute = [=, work = std::move(work)](Index block) { return work(batch(block)); },
          .collect = [=, collect = std::move(collect)](
                         Index block, auto result) { collect(batch(block), result); },
          .resident = true};
}

}  // namespace gromlet::frame
