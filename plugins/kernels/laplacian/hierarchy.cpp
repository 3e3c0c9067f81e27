#include "hierarchy.hpp"

#include <algorithm>
#include <cmath>
#include <gromlet/figures.hpp>
#include <gromlet/numerics/simd.hpp>
#include <gromlet/numerics/symmetric_eigen.hpp>
#include <gromlet/random.hpp>
#include <gromlet/toolkit/row_blocks.hpp>
#include <numeric>
#include <set>

#include "adaptation.hpp"
#include "factorization.hpp"

namespace gromlet::laplacian {
namespace {

/// Equal neighbourhoods are shared within a block of graphs. Small blocks suit many threads.
Index graphs_in_block(Index graphs) { return std::clamp<Index>(graphs / 8, 32, 128); }

/// As a share of the largest. Smaller ones are rounding, which each level above would magnify.
constexpr double kLeastEigenvalue = 1e-10;

/// What adapting aims for. Values then spread over (0, 1).
constexpr double kMedianOverlap = 0.5;

struct GraphNodes {
  const Graph* graph = nullptr;
  std::vector<int> nodes;
};

/// `count` nodes, or all if there are fewer, uniformly and without repeats (Floyd's algorithm).
std::vector<GraphNodes> sample_nodes(std::span<const Graph> graphs, Index count, Random random) {
  Index total = 0;
  for (const Graph& graph : graphs) {
    total += graph.nodes();
  }
  std::set<Index> drawn;
  for (Index last = total - std::min(count, total); last < total; ++last) {
    if (!drawn.insert(random.below(last + 1)).second) {
      drawn.insert(last);
    }
  }
  std::vector<GraphNodes> sample;
  const Graph* graph = graphs.data();
  Index first = 0;
  for (const Index number : drawn) {
    for (; number >= first + graph->nodes(); ++graph) {
      first += graph->nodes();
    }
    if (sample.empty() || sample.back().graph != graph) {
      sample.push_back({graph, {}});
    }
    sample.back().nodes.push_back(static_cast<int>(number - first));
  }
  return sample;
}

/// U Λ^−½. A landmark drawn w times is kept once, with its row and column scaled by √w, which
/// gives the same features.
PaddedMatrix nystrom_projection(Matrix gram, std::span<const double> repeats,
                                const Hierarchy::Sampling& sampling) {
  const Index count = gram.rows();
  for (Index i = 0; i < count; ++i) {
    for (Index j = 0; j < count; ++j) {
      gram(i, j) *= std::sqrt(repeats[i] * repeats[j]);
    }
  }
  const Eigensystem eigen = symmetric_eigen(gram);
  const Index usable = std::ranges::count_if(
      eigen.values, [&](double value) { return value > kLeastEigenvalue * eigen.values[0]; });
  PaddedMatrix projection(count, std::min(usable, sampling.rank));
  for (Index i = 0; i < count; ++i) {
    for (Index k = 0; k < projection.columns(); ++k) {
      projection(i, k) = eigen.vectors(i, k) * std::sqrt(repeats[i] / eigen.values[k]);
    }
  }
  return projection;
}

std::string level_name(Index level) { return "level" + std::to_string(level + 1); }

}  // namespace

/// Takes graphs up through the levels, and works out each distinct neighbourhood once.
class Hierarchy::Climber {
 public:
  explicit Climber(std::span<const Level> levels) : levels_(levels), memos_(levels.size()) {}

  void climb(const Graph& graph) {
    graph_ = &graph;
    colors_ = row_hashes(graph.features);
    features_.clear();
    about_graph(graph, [&] {
      for (std::size_t level = 0; level < levels_.size(); ++level) {
        step_up(levels_[level], memos_[level]);
      }
    });
  }

  /// These describe the last graph climbed.
  const std::vector<Features>& features_by_level() const { return features_; }
  const Features& top() const { return features_.empty() ? graph_->features : features_.back(); }
  /// All levels side by side, each at half the scale of the one below.
  Features all_levels() const {
    Features all{Matrix(graph_->nodes(), 0), {}, 0};
    for (std::size_t level = 0; level < features_.size(); ++level) {
      Matrix rows = features_[level].dense;
      for (double& value : rows.values()) {
        value *= std::pow(0.5, level);
      }
      all.append_dense(rows);
    }
    return all;
  }
  SubgraphCutter cutter() const { return {graph_->adjacency, colors_}; }

 private:
  struct Memo {
    std::unordered_map<Hash, Index> rows;
    Matrix features;
  };

  void step_up(const Level& level, Memo& memo) {
    const Index rank = level.projection.columns();
    Features features{Matrix(graph_->nodes(), rank), {}, 0};
    std::vector<Hash> colors(graph_->nodes());
    constexpr std::size_t kManyNodes = 64;
    std::unordered_map<Hash, Index> centers;
    SubgraphCutter neighborhoods = cutter();
    for (Index node = 0; node < graph_->nodes(); ++node) {
      // Around a hub, many nodes have the very same neighbourhood.
      if (const auto nodes = neighborhoods.gather(node, level.radius); nodes.size() > kManyNodes) {
        const Hash set = std::transform_reduce(nodes.begin(), nodes.end(), Hash{0}, std::plus(),
                                               [](int member) { return mix(0, member); });
        if (const Index first = centers.try_emplace(set, node).first->second; first != node) {
          std::ranges::copy(features.dense.row(first), features.dense.row(node).begin());
          colors[node] = colors[first];
          neighborhoods.drop();
          continue;
        }
      }
      const Subgraph& neighborhood = neighborhoods.finish();
      const auto [known, is_new] = memo.rows.try_emplace(neighborhood.hash, memo.features.rows());
      if (is_new) {
        memo.features.append_row(project(level, neighborhood));
      }
      std::ranges::copy(memo.features.row(known->second), features.dense.row(node).begin());
      colors[node] = neighborhood.hash;
    }
    features_.push_back(std::move(features));
    colors_ = std::move(colors);
  }

  std::span<const double> project(const Level& level, const Subgraph& neighborhood) {
    overlaps_.resize(level.landmarks->count());
    level.landmarks->overlaps(neighborhood, top(), overlaps_);
    projected_.reset(1, level.projection.columns());
    simd::add_product(1, {overlaps_.data(), 1, std::ssize(overlaps_)}, level.projection.data(),
                      projected_);
    return {projected_.data(), static_cast<std::size_t>(projected_.columns())};
  }

  std::span<const Level> levels_;
  std::vector<Memo> memos_;
  const Graph* graph_ = nullptr;
  std::vector<Hash> colors_;
  std::vector<Features> features_;
  std::vector<double> overlaps_;
  PaddedMatrix projected_;
};

Hierarchy::Hierarchy(std::span<const Graph> graphs, const std::vector<int>& radii,
                     const Sampling& sampling, const NodeKernel& node_kernel, const Ridges& ridges,
                     Context& context)
    : ridges_(ridges), joins_levels_(sampling.adapts) {
  for (const int radius : radii) {
    add_level(graphs, radius, sampling, levels_.empty() ? &node_kernel : nullptr, context);
  }
  if (sampling.adapts) {
    adapt_top(graphs, context);
  }
}

double Hierarchy::median_overlap(std::span<const Graph> graphs, std::span<const Features> features,
                                 double gamma) const {
  std::vector<Gaussian> gaussians;
  Matrix halves;
  for (std::size_t i = 0; i < graphs.size(); ++i) {
    const std::vector<Hash> colors(graphs[i].nodes());
    gaussians.push_back(gaussian_of(SubgraphCutter(graphs[i].adjacency, colors).whole(),
                                    features[i], {ridges_.eta, gamma}));
    halves.append_row(gaussians.back().half);
  }
  Matrix gram(halves.rows(), halves.rows());
  GaussianSet(halves, features[0].columns()).overlaps(gaussians, gram.values());
  return median_overlap_in(gram);
}

void Hierarchy::adapt_top(std::span<const Graph> graphs, Context& context) {
  constexpr Index kSample = 48;
  const std::vector<Graph> sample =
      sample_graphs(GraphSpan(graphs), kSample, mix(context.seed(), "gamma"));
  std::vector<Features> features(sample.size());
  context.parallel_for(std::ssize(sample), [&](Index i) {
    Climber climber(levels_);
    climber.climb(sample[i]);
    features[i] = climber.all_levels();
  });
  ridges_.gamma = gamma_for(kMedianOverlap,
                            [&](double gamma) { return median_overlap(sample, features, gamma); });
}

std::vector<double> Hierarchy::gammas() const {
  std::vector<double> all(levels_.size() + 1, ridges_.gamma);
  std::ranges::transform(levels_, all.begin(), &Level::gamma);
  return all;
}

void Hierarchy::add_level(std::span<const Graph> graphs, int radius, const Sampling& sampling,
                          const NodeKernel* node_kernel, Context& context) {
  // Only the graphs that hold a landmark need the levels below, so fitting is cheap on any data.
  const auto sample = sample_nodes(graphs, sampling.landmarks,
                                   Random(mix(mix(context.seed(), "landmarks"), levels_.size())));
  constexpr Index kChunk = 16;
  std::vector<std::vector<std::pair<Subgraph, Graph>>> drawn(sample.size());
  context.parallel_for((std::ssize(sample) + kChunk - 1) / kChunk, [&](Index chunk) {
    Climber climber(levels_);
    for (Index i = chunk * kChunk; i < std::min(std::ssize(sample), (chunk + 1) * kChunk); ++i) {
      climber.climb(*sample[i].graph);
      SubgraphCutter neighborhoods = climber.cutter();
      for (const int node : sample[i].nodes) {
        const Subgraph& neighborhood = neighborhoods.around(node, radius);
        drawn[i].emplace_back(neighborhood,
                              cut_out(neighborhood, climber.top(), sample[i].graph->id));
      }
    }
  });

  std::unordered_map<Hash, Index> numbers;
  std::vector<Subgraph> subgraphs;
  std::vector<Graph> landmarks;
  std::vector<double> repeats;
  for (auto& of_graph : drawn) {
    for (auto& [subgraph, landmark] : of_graph) {
      const auto [known, is_new] = numbers.try_emplace(subgraph.hash, std::ssize(landmarks));
      if (is_new) {
        std::iota(subgraph.nodes.begin(), subgraph.nodes.end(), 0);
        subgraphs.push_back(std::move(subgraph));
        landmarks.push_back(std::move(landmark));
        repeats.push_back(0);
      }
      ++repeats[known->second];
    }
  }

  std::unique_ptr<References> references;
  const auto gram_for = [&](double gamma) {
    references = make_references(landmarks, node_kernel, {ridges_.eta, gamma}, context);
    const auto fill = [&](Index i, std::span<double> row) {
      about_graph(landmarks[i],
                  [&] { references->overlaps(subgraphs[i], landmarks[i].features, row); });
    };
    return compute_rows("", references->count(), references->count(), fill, context);
  };
  const double gamma =
      sampling.adapts ? gamma_for(kMedianOverlap,
                                  [&](double tried) { return median_overlap_in(gram_for(tried)); })
                      : ridges_.gamma;
  Matrix gram = gram_for(gamma);
  levels_.push_back({radius, std::move(references),
                     nystrom_projection(std::move(gram), repeats, sampling), gamma});
}

Hierarchy::Hierarchy(const Archive& saved, const std::vector<int>& radii, const FeatureShape& shape,
                     const NodeKernel& node_kernel, const Ridges& ridges)
    : ridges_(ridges), joins_levels_(saved.has("gammas")) {
  const std::vector<double> gammas = saved.has("gammas")
                                         ? saved.vector("gammas", std::ssize(radii) + 1)
                                         : std::vector(radii.size() + 1, ridges.gamma);
  Archive::require(std::ranges::min(gammas) > 0, "a gamma is not above 0");
  ridges_.gamma = gammas.back();
  FeatureShape below = shape;
  for (const int radius : radii) {
    const Archive part = saved.part(level_name(std::ssize(levels_)));
    const Matrix projection = part.matrix("projection");
    Archive::require(!projection.empty(), "a level has no landmarks");
    const double gamma = gammas[levels_.size()];
    auto landmarks = load_references(part, projection.rows(), below,
                                     levels_.empty() ? &node_kernel : nullptr, {ridges.eta, gamma});
    levels_.push_back({radius, std::move(landmarks), PaddedMatrix(projection), gamma});
    below.dense = projection.columns();
    below.indicators = 0;
  }
}

void Hierarchy::save(Archive& archive) const {
  if (joins_levels_) {
    archive.put_vector("gammas", gammas());
  }
  for (Index level = 0; level < std::ssize(levels_); ++level) {
    Archive part = levels_[level].landmarks->save();
    part.put_matrix("projection", levels_[level].projection.unpadded());
    archive.put_part(level_name(level), part);
  }
}

Index Hierarchy::width() const {
  const std::vector<Index> all = ranks();
  return joins_levels_ ? std::reduce(all.begin(), all.end()) : all.back();
}

std::vector<Index> Hierarchy::ranks() const {
  std::vector<Index> ranks(levels_.size());
  std::ranges::transform(levels_, ranks.begin(),
                         [](const Level& level) { return level.projection.columns(); });
  return ranks;
}

Matrix Hierarchy::embed_nodes(std::span<const Graph> graphs, Context& context) const {
  Matrix embeddings;
  Climber climber(levels_);
  std::vector<double> row;
  for (const Graph& graph : graphs) {
    context.check_interrupt();
    climber.climb(graph);
    for (Index node = 0; node < graph.nodes(); ++node) {
      row.clear();
      for (const Features& level : climber.features_by_level()) {
        row.insert(row.end(), level.dense.row(node).begin(), level.dense.row(node).end());
      }
      embeddings.append_row(row);
    }
  }
  return embeddings;
}

GaussianSet Hierarchy::describe(std::span<const Graph> graphs, Context& context) const {
  const auto fill = [&](Index first, Matrix& halves) {
    Climber climber(levels_);
    for (Index i = 0; i < halves.rows(); ++i) {
      context.check_interrupt();
      climber.climb(graphs[first + i]);
      about_graph(graphs[first + i], [&] {
        std::ranges::copy(gaussian_of(climber.cutter().whole(),
                                      joins_levels_ ? climber.all_levels() : climber.top(), ridges_)
                              .half,
                          halves.row(i).begin());
      });
    }
  };
  const Index rank = width();
  const Index count = std::ssize(graphs);
  return {compute_row_blocks("neighbourhoods", count, packed_size(rank), graphs_in_block(count),
                             fill, context),
          rank};
}

}  // namespace gromlet::laplacian
