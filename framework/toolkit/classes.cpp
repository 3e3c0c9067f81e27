#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <gromlet/error.hpp>
#include <gromlet/toolkit/classes.hpp>
#include <gromlet/words.hpp>
#include <unordered_map>

namespace gromlet {

Classes::Classes(std::span<const Graph> graphs) : Classes(GraphSpan(graphs)) {}

Classes::Classes(const GraphStream& graphs) {
  // Numbered as they first appear, and then by name.
  std::unordered_map<std::string, int> arrivals;
  graphs.for_each([&](const Graph& graph) {
    if (graph.graph_class) {
      labeled.push_back(static_cast<int>(of_graph.size()));
    }
    of_graph.push_back(graph.graph_class
                           ? arrivals.try_emplace(*graph.graph_class, arrivals.size()).first->second
                           : kUnlabeled);
  });
  for (const auto& [name, arrival] : arrivals) {
    names.push_back(name);
  }
  std::ranges::sort(names);
  std::ranges::sort(names, natural_less);
  std::vector<int> numbers(names.size());
  for (int number = 0; number < count(); ++number) {
    numbers[arrivals.at(names[number])] = number;
  }
  sizes.resize(names.size());
  for (const int graph : labeled) {
    of_graph[graph] = numbers[of_graph[graph]];
    ++sizes[of_graph[graph]];
  }
}

void Classes::require_discrete() const {
  if (real_valued()) {
    throw InputError(fmt::format(
        "the classes look like real-valued targets ({} different numbers from {} to {} on {} "
        "graphs); use the task 'regress', or group them into a few classes",
        count(), names.front(), names.back(), labeled.size()));
  }
}

bool Classes::real_valued() const {
  bool fractional = false;
  for (const std::string& name : names) {
    const std::optional<double> number = parse_real(name);
    if (!number) {
      return false;
    }
    fractional = fractional || *number != std::floor(*number);
  }
  // A few whole numbers are classes however rare they are, and so are ratings in halves.
  constexpr Index kFewClasses = 10;
  if (!fractional) {
    return count() > kFewClasses && 2 * count() > std::ssize(labeled);
  }
  return count() > 2 && std::ranges::min(sizes) == 1;
}

}  // namespace gromlet
