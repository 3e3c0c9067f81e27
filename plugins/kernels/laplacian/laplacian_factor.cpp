#include "laplacian_factor.hpp"

#include <algorithm>
#include <gromlet/context.hpp>
#include <numeric>

#include "factorization.hpp"

namespace gromlet::laplacian {
namespace {

constexpr int kUnseen = -1;
constexpr int kGone = -2;

}  // namespace

void LaplacianFactor::factorize(const Subgraph& subgraph, const Ridges& ridges) {
  constexpr Index kMostSmallNodes = 64;
  gamma_ = ridges.gamma;
  excess_.assign(subgraph.size(), ridges.eta);
  scales.resize(subgraph.size());
  steps.clear();
  if (subgraph.size() <= kMostSmallNodes) {
    factorize_small(subgraph);
  } else {
    eliminate_fringe(subgraph);
    eliminate_core();
  }
}

void LaplacianFactor::factorize_small(const Subgraph& subgraph) {
  const Index size = subgraph.size();
  weights_.assign(size * size, 0.0);
  for (const auto& [from, to, weight] : subgraph.edges) {
    weights_[from * size + to] = weight;
  }
  std::vector<int>& linked = places_;
  linked.resize(size);
  for (int k = 0; k < size; ++k) {
    const double* row = weights_.data() + k * size;
    double pivot = excess_[k];
    Index links = 0;
    for (int j = k + 1; j < size; ++j) {
      linked[links] = j;
      links += row[j] > 0 ? 1 : 0;
    }
    for (Index a = 0; a < links; ++a) {
      pivot += row[linked[a]];
    }
    const double reciprocal = 1 / pivot;
    scales[k] = reciprocal / (2 * gamma_);
    for (Index a = 0; a < links; ++a) {
      const int i = linked[a];
      const double share = row[i] * reciprocal;
      steps.push_back({i, k, share});
      excess_[i] += share * excess_[k];
      for (Index b = a + 1; b < links; ++b) {
        weights_[i * size + linked[b]] += share * row[linked[b]];
      }
    }
  }
}

void LaplacianFactor::eliminate_fringe(const Subgraph& subgraph) {
  // Once nodes are linked to this share of those left, dense rows are faster than lists.
  constexpr double kDenseShare = 0.04;
  links_.resize(std::max(links_.size(), subgraph.nodes.size()));
  std::for_each_n(links_.begin(), subgraph.size(), [](auto& links) { links.clear(); });
  for (const auto& [from, to, weight] : subgraph.edges) {
    links_[from].push_back({to, weight});
    links_[to].push_back({from, weight});
  }
  places_.assign(subgraph.size(), kUnseen);
  least_degrees_.resize(subgraph.size());
  std::ranges::transform(std::span(links_).first(subgraph.size()), least_degrees_.begin(),
                         [](auto& links) { return static_cast<int>(links.size()); });
  left_.resize(subgraph.size());
  std::iota(left_.begin(), left_.end(), 0);
  for (std::size_t most = 2; !left_.empty() && most <= 3 + kDenseShare * left_.size();
       most += 1 + most / 4) {
    for (const int node : left_) {
      if (least_degrees_[node] > static_cast<int>(most)) {
        continue;
      }
      tidy_links(node);
      if (links_[node].size() <= most) {
        eliminate_linked(node);
      }
    }
    std::erase_if(left_, [&](int node) { return places_[node] == kGone; });
  }
}

void LaplacianFactor::tidy_links(int node) {
  std::vector<Link>& links = links_[node];
  int count = 0;
  for (const Link link : links) {
    if (int& place = places_[link.node]; place == kUnseen) {
      place = count++;
      links[place] = link;
    } else if (place != kGone) {
      links[place].weight += link.weight;
    }
  }
  links.resize(count);
  least_degrees_[node] = count;
  for (const Link& link : links) {
    places_[link.node] = kUnseen;
  }
}

void LaplacianFactor::eliminate_linked(int node) {
  const std::vector<Link>& links = links_[node];
  double pivot = excess_[node];
  for (const Link& link : links) {
    pivot += link.weight;
  }
  const double reciprocal = 1 / pivot;
  scales[node] = reciprocal / (2 * gamma_);
  places_[node] = kGone;
  for (std::size_t a = 0; a < links.size(); ++a) {
    const double share = links[a].weight * reciprocal;
    steps.push_back({links[a].node, node, share});
    excess_[links[a].node] += share * excess_[node];
    int& degree = least_degrees_[links[a].node];
    degree = std::max(degree, static_cast<int>(links.size())) - 1;
    for (std::size_t b = a + 1; b < links.size(); ++b) {
      links_[links[a].node].push_back({links[b].node, share * links[b].weight});
      links_[links[b].node].push_back({links[a].node, share * links[b].weight});
    }
  }
}

void LaplacianFactor::eliminate_core() {
  const Index size = std::ssize(left_);
  std::ranges::stable_sort(left_, {}, [&](int node) { return links_[node].size(); });
  for (int k = 0; k < size; ++k) {
    places_[left_[k]] = k;
  }
  core_.reset(size, size);
  for (int k = 0; k < size; ++k) {
    for (const auto& [node, weight] : links_[left_[k]]) {
      if (places_[node] > k) {
        core_(k, places_[node]) += weight;
      }
    }
  }
  std::vector<double>& reciprocals = weights_;
  reciprocals.resize(size);
  for (int k = 0; k < size; ++k) {
    throw_if_interrupted();
    const int node = left_[k];
    const std::size_t first = steps.size();
    // Without a branch, which would go either way at random.
    steps.resize(first + k);
    Entry* next = steps.data() + first;
    for (int i = 0; i < k; ++i) {
      *next = {node, i, core_(i, k) * reciprocals[i]};
      next += core_(i, k) > 0 ? 1 : 0;
    }
    steps.resize(next - steps.data());
    const std::span earlier = std::span(steps).subspan(first);
    const double linked = add_rows_beyond_diagonal(earlier, k, core_);
    double excess = excess_[node];
    for (Entry& step : earlier) {
      step.column = left_[step.column];
      excess += step.value * excess_[step.column];
    }
    excess_[node] = excess;
    reciprocals[k] = 1 / (excess_[node] + linked);
    scales[node] = reciprocals[k] / (2 * gamma_);
  }
}

}  // namespace gromlet::laplacian
