#include "report/graph_layout.hpp"

#include <algorithm>
#include <cmath>
#include <gromlet/random.hpp>

#include "report/projection.hpp"

namespace gromlet::report {
namespace {

/// For each node its number among the drawn ones, or −1.
std::vector<int> drawn_numbers(const GraphDrawing& graph) {
  const Adjacency adjacency(graph.nodes, graph.edges);
  std::vector<int> numbers(graph.nodes, -1);
  std::vector<int> met;
  const auto meet = [&](int node) {
    if (numbers[node] < 0 && std::ssize(met) < kMostNodesDrawn) {
      numbers[node] = static_cast<int>(met.size());
      met.push_back(node);
    }
  };
  std::size_t next = 0;
  for (int root = 0; root < graph.nodes; ++root) {
    for (meet(root); next < met.size(); ++next) {
      std::ranges::for_each(adjacency.neighbors(met[next]), meet);
    }
  }
  return numbers;
}

Matrix wanted_distances(const GraphDrawing& graph, std::span<const int> numbers) {
  constexpr double kUnreached = 1e9;
  const Index count = std::min(graph.nodes, kMostNodesDrawn);
  Matrix wanted(count, count, kUnreached);
  for (const auto& [from, to, weight] : graph.edges) {
    if (numbers[from] >= 0 && numbers[to] >= 0 && weight > 0) {
      wanted(numbers[from], numbers[to]) = wanted(numbers[to], numbers[from]) =
          1 / std::sqrt(std::clamp(weight, 0.02, 1.0));
    }
  }
  for (Index via = 0; via < count; ++via) {
    wanted(via, via) = 0;
    for (Index i = 0; i < count; ++i) {
      for (Index j = 0; j < count; ++j) {
        wanted(i, j) = std::min(wanted(i, j), wanted(i, via) + wanted(via, j));
      }
    }
  }
  double longest = 0;
  for (const double length : wanted.values()) {
    longest = length < kUnreached ? std::max(longest, length) : longest;
  }
  std::ranges::replace(wanted.values(), kUnreached, 0.6 * longest + 1);
  return wanted;
}

double stress_of(const Matrix& places, std::span<const Entry> pairs) {
  double stress = 0;
  for (const auto& [i, j, length] : pairs) {
    const double error =
        std::hypot(places(i, 0) - places(j, 0), places(i, 1) - places(j, 1)) / length - 1;
    stress += error * error;
  }
  return stress;
}

/// From random places, moves one pair at a time towards its wanted distance, in shrinking steps.
Matrix settle(Index count, std::span<const Entry> pairs, Random& random) {
  constexpr int kSweeps = 30;
  constexpr double kLastStep = 0.05;
  Matrix places(count, 2);
  for (double& coordinate : places.values()) {
    coordinate = random.uniform();
  }
  const double longest = pairs.empty() ? 1 : std::ranges::max(pairs, {}, &Entry::value).value;
  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    const double step =
        kLastStep * std::pow(longest * longest / kLastStep, 1 - sweep / (kSweeps - 1.0));
    for (const int pair : random.permutation(std::ssize(pairs))) {
      const auto& [i, j, length] = pairs[pair];
      const double dx = places(i, 0) - places(j, 0);
      const double dy = places(i, 1) - places(j, 1);
      const double apart = std::sqrt(dx * dx + dy * dy) + 1e-9;
      const double move = std::min(1.0, step / (length * length)) * (apart - length) / (2 * apart);
      places(i, 0) -= move * dx;
      places(i, 1) -= move * dy;
      places(j, 0) += move * dx;
      places(j, 1) += move * dy;
    }
  }
  return places;
}

Matrix best_places(const Matrix& wanted) {
  std::vector<Entry> pairs;
  for (int i = 0; i < wanted.rows(); ++i) {
    for (int j = 0; j < i; ++j) {
      pairs.push_back({i, j, wanted(i, j)});
    }
  }
  // A twisted ring shows most in small graphs, where further starts are cheap.
  constexpr Index kSmallGraph = 40;
  Random random(0);
  Matrix best = settle(wanted.rows(), pairs, random);
  for (int start = 1; start < (wanted.rows() <= kSmallGraph ? 3 : 1); ++start) {
    Matrix places = settle(wanted.rows(), pairs, random);
    if (stress_of(places, pairs) < stress_of(best, pairs)) {
      best = std::move(places);
    }
  }
  return best;
}

}  // namespace

Layout lay_out(const GraphDrawing& graph) {
  const std::vector<int> numbers = drawn_numbers(graph);
  // Turned so that the long side lies flat.
  const Matrix places = principal_plane(best_places(wanted_distances(graph, numbers))).points;
  Layout layout(graph.nodes);
  for (Index node = 0; node < graph.nodes; ++node) {
    if (numbers[node] >= 0) {
      layout[node] = Point{places(numbers[node], 0), places(numbers[node], 1)};
    }
  }
  return layout;
}

}  // namespace gromlet::report
