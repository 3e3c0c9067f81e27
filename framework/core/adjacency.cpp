#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <gromlet/graph.hpp>
#include <numeric>
#include <stdexcept>

namespace gromlet {
namespace {

struct Listing {
  int neighbor;
  bool as_written;  // Each edge is listed at both ends; this is the end that it was written from.
  double weight;
};

/// Merges the listings of one edge at one end, and counts its faults if `repairs` is given.
double merge_listings(std::span<const Listing> same, EdgeRepairs* repairs) {
  constexpr double kRounding = 2.5e-7;  // Of single precision, in which weights are often made.
  double weight = same.front().weight;
  bool conflict = false;
  Index written = 0;
  for (const Listing& listing : same) {
    conflict = conflict || std::abs(listing.weight - weight) > kRounding * std::abs(weight);
    // NaN wins, so that it is reported rather than hidden.
    weight = std::isnan(listing.weight) ? listing.weight : std::max(weight, listing.weight);
    written += listing.as_written ? 1 : 0;
  }
  if (repairs != nullptr) {
    repairs->conflicts += conflict && std::isfinite(weight) ? 1 : 0;
    repairs->repeats += std::max(written, std::ssize(same) - written) - 1;
  }
  return weight;
}

constexpr Index kWordNodes = 64;
using NeighborBits = std::array<std::uint64_t, kWordNodes>;

/// Most graphs are small, unweighted and need no mending. Their neighbours fit in a word for each
/// node, which spares the sorting. False for any other graph.
bool fits_in_words(Index nodes, std::span<const Edge> edges, NeighborBits& neighbors) {
  if (nodes > kWordNodes) {
    return false;
  }
  NeighborBits written{};
  for (const Edge& edge : edges) {
    if (std::min(edge.from, edge.to) < 0 || std::max(edge.from, edge.to) >= nodes ||
        edge.from == edge.to || edge.weight != 1 || ((written[edge.from] >> edge.to) & 1U) != 0) {
      return false;
    }
    written[edge.from] |= std::uint64_t{1} << edge.to;
    neighbors[edge.from] |= std::uint64_t{1} << edge.to;
    neighbors[edge.to] |= std::uint64_t{1} << edge.from;
  }
  return true;
}

/// As edges() lists them.
bool are_tidy(Index nodes, std::span<const Edge> edges) {
  const auto ends = [](const Edge& edge) { return std::pair(edge.from, edge.to); };
  return std::ranges::adjacent_find(edges, std::greater_equal(), ends) == edges.end() &&
         std::ranges::all_of(edges, [&](const Edge& edge) {
           return edge.from >= 0 && edge.from < edge.to && edge.to < nodes;
         });
}

}  // namespace

Adjacency::Adjacency(Index nodes, std::span<const Edge> edges, EdgeRepairs* repairs)
    : offsets_(nodes + 1, 0) {
  if (NeighborBits words{}; fits_in_words(nodes, edges, words)) {
    neighbors_.reserve(edges.size());
    for (Index node = 0; node < nodes; ++node) {
      for (std::uint64_t left = words[node]; left != 0; left &= left - 1) {
        neighbors_.push_back(std::countr_zero(left));
      }
      offsets_[node + 1] = static_cast<int>(neighbors_.size());
    }
    weights_.assign(neighbors_.size(), 1);
    return;
  }
  if (are_tidy(nodes, edges)) {
    take_tidy(edges);
    return;
  }

  std::vector<Index> ends(nodes + 1, 0);
  for (const Edge& edge : edges) {
    if (std::min(edge.from, edge.to) < 0 || std::max(edge.from, edge.to) >= nodes) {
      throw std::out_of_range("an edge names a node that its graph does not have");
    }
    if (edge.from != edge.to) {
      ++ends[edge.from + 1];
      ++ends[edge.to + 1];
    } else if (repairs != nullptr) {
      ++repairs->loops;
    }
  }
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  std::vector<Listing> listings(ends.back());
  for (const Edge& edge : edges) {
    if (edge.from != edge.to) {
      listings[ends[edge.from]++] = {edge.to, true, edge.weight};
      listings[ends[edge.to]++] = {edge.from, false, edge.weight};
    }
  }

  neighbors_.reserve(edges.size());
  weights_.reserve(edges.size());
  auto first = listings.begin();
  for (Index node = 0; node < nodes; ++node) {
    const auto end = listings.begin() + ends[node];
    std::ranges::sort(first, end, {}, &Listing::neighbor);
    while (first != end) {
      const int neighbor = first->neighbor;
      const auto last =
          std::find_if(first, end, [&](const Listing& next) { return next.neighbor != neighbor; });
      neighbors_.push_back(neighbor);
      weights_.push_back(merge_listings({first, last}, node < neighbor ? repairs : nullptr));
      first = last;
    }
    offsets_[node + 1] = static_cast<int>(neighbors_.size());
  }
}

void Adjacency::take_tidy(std::span<const Edge> edges) {
  for (const Edge& edge : edges) {
    ++offsets_[edge.from + 1];
    ++offsets_[edge.to + 1];
  }
  std::partial_sum(offsets_.begin(), offsets_.end(), offsets_.begin());
  neighbors_.resize(offsets_.back());
  weights_.resize(offsets_.back());
  auto next = offsets_;
  for (const auto& [from, to, weight] : edges) {
    neighbors_[next[from]] = to;
    weights_[next[from]++] = weight;
    neighbors_[next[to]] = from;
    weights_[next[to]++] = weight;
  }
}

Adjacency Adjacency::renumbered(std::span<const int> order, std::span<const int> position) const {
  Adjacency result = *this;
  for (Index node = 0; node < nodes(); ++node) {
    result.offsets_[node + 1] = result.offsets_[node] + static_cast<int>(degree(order[node]));
  }
  // Each node in turn joins its neighbours' lists, which so come out sorted.
  auto next = result.offsets_;
  for (int node = 0; node < nodes(); ++node) {
    for (Index at = offsets_[order[node]]; at < offsets_[order[node] + 1]; ++at) {
      const Index place = next[position[neighbors_[at]]]++;
      result.neighbors_[place] = node;
      result.weights_[place] = weights_[at];
    }
  }
  return result;
}

bool Adjacency::weighted() const {
  return std::ranges::any_of(weights_, [](double weight) { return weight != 1; });
}

std::vector<Edge> Adjacency::edges() const {
  std::vector<Edge> result;
  result.reserve(edge_count());
  for (int node = 0; node < nodes(); ++node) {
    for (Index at = offsets_[node]; at < offsets_[node + 1]; ++at) {
      if (node < neighbors_[at]) {
        result.push_back({node, neighbors_[at], weights_[at]});
      }
    }
  }
  return result;
}

Matrix Adjacency::dense() const {
  Matrix result(nodes(), nodes());
  for (const Edge& edge : edges()) {
    result(edge.from, edge.to) = result(edge.to, edge.from) = edge.weight;
  }
  return result;
}

}  // namespace gromlet
