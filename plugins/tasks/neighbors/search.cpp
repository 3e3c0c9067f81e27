#include "search.hpp"

#include <algorithm>
#include <cmath>
#include <gromlet/toolkit/as_kernel.hpp>
#include <gromlet/toolkit/representation.hpp>

namespace gromlet::neighbors {
namespace {

/// search(graph, nearest) fills in one graph's neighbours, and says how many it has compared.
Search search_each(Index graphs, Index count, Context& context,
                   const std::function<Index(Index, Nearest&)>& search) {
  const auto compute = [&](Index graph) {
    Nearest nearest(count);
    std::vector<double> packed = {static_cast<double>(search(graph, nearest))};
    for (const Neighbor& neighbor : nearest.found) {
      packed.insert(packed.end(), {neighbor.distance, static_cast<double>(neighbor.graph)});
    }
    return packed;
  };
  Search result{std::vector(graphs, Nearest(count))};
  const auto collect = [&](Index graph, std::span<const double> packed) {
    result.compared += static_cast<Index>(packed[0]);
    for (std::size_t at = 1; at < packed.size(); at += 2) {
      result.of_graph[graph].found.push_back({packed[at], static_cast<Index>(packed[at + 1])});
    }
  };
  context.run({.label = "neighbours",
               .count = graphs,
               .compute = compute,
               .collect = collect,
               .only_for_files = true});
  return result;
}

}  // namespace

void Nearest::offer(const Neighbor& other) {
  if (!std::isfinite(other.distance)) {
    throw std::runtime_error("the method gave a value that is not finite");
  }
  if (would_take(other)) {
    found.insert(std::upper_bound(found.begin(), found.end(), other), other);
    found.resize(std::min(std::ssize(found), count_));
  }
}

Search search_distances(const Distance& distance, std::span<const Graph> queries,
                        std::span<const Graph> graphs, const Matrix* known, Index count,
                        Context& context) {
  const std::vector<Prepared> prepared = distance.prepare_all(graphs, context);
  const bool is_within = queries.data() == graphs.data();
  const std::vector<Prepared> others =
      distance.prepare_all(is_within ? queries.first(0) : queries, context);
  const std::vector<Prepared>& asked = is_within ? prepared : others;
  const auto between = [&](Index from, Index to) {
    return known != nullptr ? (*known)(from, to)
                            : distance.between(*asked[from], *prepared[to], nullptr, context).value;
  };
  return search_each(std::ssize(queries), count, context, [&](Index graph, Nearest& nearest) {
    std::vector<Neighbor> bounds;
    for (Index other = 0; other < std::ssize(graphs); ++other) {
      if (!is_within || other != graph) {
        bounds.push_back({distance.lower_bound(*asked[graph], *prepared[other]), other});
      }
    }
    // From the lowest bound up, until the rest cannot be nearer than those found.
    std::make_heap(bounds.begin(), bounds.end(), std::greater<>());
    for (; !bounds.empty() && nearest.would_take(bounds.front()); bounds.pop_back()) {
      const Index other = bounds.front().graph;
      nearest.offer({between(graph, other), other});
      std::pop_heap(bounds.begin(), bounds.end(), std::greater<>());
    }
    return std::ssize(graphs) - (is_within ? 1 : 0) - std::ssize(bounds);
  });
}

Search search_embeddings(const Matrix& queries, const Matrix& graphs, Index count,
                         Context& context) {
  const bool is_within = &queries == &graphs;
  return search_each(queries.rows(), count, context, [&](Index graph, Nearest& nearest) {
    for (Index other = 0; other < graphs.rows(); ++other) {
      if (!is_within || other != graph) {
        nearest.offer({std::sqrt(squared_distance(queries.row(graph), graphs.row(other))), other});
      }
    }
    return graphs.rows() - (is_within ? 1 : 0);
  });
}

Search search_kernel_for(const Component& method, const KernelModel& model,
                         std::span<const Graph> queries, std::span<const Graph> graphs, Index count,
                         Context& context) {
  const std::vector<double> diagonal = model.diagonal(graphs, context);
  const std::vector<double> own = self_values_under(method, model, queries, diagonal, context);
  return search_each(std::ssize(queries), count, context, [&](Index graph, Nearest& nearest) {
    const Matrix row = model.rows(queries.subspan(graph, 1), context);
    for (Index other = 0; other < row.columns(); ++other) {
      nearest.offer(
          {std::sqrt(std::max(0.0, own[graph] + diagonal[other] - 2 * row(0, other))), other});
    }
    return row.columns();
  });
}

Search search_kernel(const KernelModel& model, const GraphStream& graphs, Index count,
                     Context& context) {
  // Row j offers graph j to every i at k(j, j) − 2 k(j, i). Only k(i, i) is missing from the
  // squared distance, and that changes no order, so one pass over the rows is enough.
  Search result{std::vector(graphs.size(), Nearest(count)), graphs.size() * (graphs.size() - 1)};
  std::vector<double> diagonal;
  model.for_each_row(graphs, context, [&](const Graph& /*graph*/, std::span<const double> row) {
    const Index other = std::ssize(diagonal);
    diagonal.push_back(row[other]);
    for (Index graph = 0; graph < std::ssize(row); ++graph) {
      if (graph != other) {
        result.of_graph[graph].offer({row[other] - 2 * row[graph], other});
      }
    }
  });
  for (Index graph = 0; graph < std::ssize(diagonal); ++graph) {
    for (Neighbor& neighbor : result.of_graph[graph].found) {
      neighbor.distance = std::sqrt(std::max(0.0, neighbor.distance + diagonal[graph]));
    }
  }
  return result;
}

}  // namespace gromlet::neighbors
