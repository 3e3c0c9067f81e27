#include "nauty_search.hpp"

#include <algorithm>
#include <gromlet/context.hpp>
#include <gromlet/numerics/canonical.hpp>

// Last, because it defines many short macros.
#define _Thread_local thread_local  // NOLINT: nauty's header is C11
#include <nausparse.h>

namespace gromlet {
namespace {

static_assert(HAVE_TLS, "nauty must be built with thread-local storage (--enable-tls)");

/// A coloured graph as nauty takes it.
struct NautyInput {
  NautyInput(const Adjacency& adjacency, std::span<const int> colors)
      : nodes(static_cast<int>(adjacency.nodes())),
        order(sorted_nodes(nodes, [&](int a, int b) { return colors[a] < colors[b]; })),
        cell_goes_on(nodes, 0) {
    for (int i = 0; i < nodes; ++i) {
      cell_goes_on[i] = i + 1 < nodes && colors[order[i]] == colors[order[i + 1]] ? 1 : 0;
      offsets.push_back(neighbors.size());
      degrees.push_back(static_cast<int>(adjacency.degree(i)));
      neighbors.insert(neighbors.end(), adjacency.neighbors(i).begin(),
                       adjacency.neighbors(i).end());
    }
    edges.nv = nodes;
    edges.nde = edges.elen = neighbors.size();
    edges.vlen = edges.dlen = nodes;
    edges.v = offsets.data();
    edges.d = degrees.data();
    edges.e = neighbors.data();
  }
  NautyInput(const NautyInput&) = delete;
  NautyInput& operator=(const NautyInput&) = delete;

  /// nauty keeps its scratch memory per thread, and would leak it when the thread ends.
  ~NautyInput() {
    SG_FREE(canonical);
    nauty_freedyn();
    nautil_freedyn();
    nausparse_freedyn();
  }

  int nodes;
  std::vector<int> order;
  std::vector<int> cell_goes_on;
  std::vector<std::size_t> offsets;
  std::vector<int> degrees;
  std::vector<int> neighbors;
  sparsegraph edges{};
  sparsegraph canonical{};
};

/// nauty's own request to stop is global, and would end other threads' searches too. So this throws
/// through it, which is safe because it holds no lock, and its memory is freed above.
void at_each_node_of_the_search(graph* /*edges*/, int* /*order*/, int* /*cells*/, int /*level*/,
                                int /*cell_count*/, int /*target*/, int /*code*/, int /*words*/,
                                int /*nodes*/) {
  throw_if_interrupted();
}

/// Twins have one colour and the same other neighbours, so their order does not matter. Giving each
/// its own colour spares nauty a search that is cubic in the size of a clique or a star.
void separate_twins(const Adjacency& adjacency, std::vector<int>& colors) {
  const Index nodes = adjacency.nodes();
  std::vector<std::vector<int>> closed(nodes);
  for (int node = 0; node < nodes; ++node) {
    closed[node].assign(adjacency.neighbors(node).begin(), adjacency.neighbors(node).end());
    closed[node].insert(std::ranges::lower_bound(closed[node], node), node);
  }
  const auto twins_by = [&](const auto& neighbors) {
    return colors_by(nodes, [&](int a, int b) {
      return colors[a] != colors[b]
                 ? colors[a] < colors[b]
                 : std::ranges::lexicographical_compare(neighbors(a), neighbors(b));
    });
  };
  std::vector<int> rank(nodes, 0);
  for (const auto& classes : {twins_by([&](int node) { return adjacency.neighbors(node); }),
                              twins_by([&](int node) { return std::span(closed[node]); })}) {
    std::vector<int> seen(nodes, 0);
    for (Index node = 0; node < nodes; ++node) {
      rank[node] += seen[classes[node]]++;
    }
  }
  colors = colors_by(nodes, [&](int a, int b) {
    return std::pair(colors[a], rank[a]) < std::pair(colors[b], rank[b]);
  });
}

}  // namespace

std::vector<int> refined_colors(const Adjacency& adjacency, std::span<const int> colors) {
  NautyInput input(adjacency, colors);
  const int words = SETWORDSNEEDED(input.nodes);
  std::vector<setword> active(words, 0);
  int cells = 0;
  for (int i = 0; i < input.nodes; ++i) {
    if (i == 0 || input.cell_goes_on[i - 1] == 0) {
      ADDELEMENT(active.data(), i);
      ++cells;
    }
  }
  std::vector<int> scratch(input.nodes);
  int code = 0;
  refine_sg(reinterpret_cast<graph*>(&input.edges), input.order.data(), input.cell_goes_on.data(),
            0, &cells, scratch.data(), active.data(), &code, words, input.nodes);
  std::vector<int> refined(input.nodes);
  for (int i = 0, color = 0; i < input.nodes; ++i) {
    refined[input.order[i]] = color;
    color += input.cell_goes_on[i] == 0 ? 1 : 0;
  }
  return refined;
}

std::vector<int> nauty_order(const Adjacency& adjacency, std::vector<int> colors) {
  separate_twins(adjacency, colors);
  NautyInput input(adjacency, colors);
  if (input.neighbors.empty()) {
    return input.order;
  }
  DEFAULTOPTIONS_SPARSEGRAPH(options);
  options.getcanon = TRUE;
  options.defaultptn = FALSE;
  options.usernodeproc = at_each_node_of_the_search;
  statsblk statistics;
  std::vector<int> orbits(input.nodes);
  sparsenauty(&input.edges, input.order.data(), input.cell_goes_on.data(), orbits.data(), &options,
              &statistics, &input.canonical);
  return input.order;
}

}  // namespace gromlet
