#include "targets.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <gromlet/error.hpp>
#include <gromlet/graph_details.hpp>
#include <gromlet/toolkit/classes.hpp>
#include <gromlet/words.hpp>
#include <map>
#include <set>

namespace gromlet::predict {
namespace {

double importance_of(const Graph& graph) { return graph.details ? graph.details->importance : 1; }

/// A graph of no importance counts as unlabelled.
void list_labeled(std::span<const Graph> graphs, Targets& targets) {
  double total = 0;
  for (int graph = 0; graph < std::ssize(graphs); ++graph) {
    targets.importance.push_back(importance_of(graphs[graph]));
    const auto row = targets.values.row(graph);
    if (targets.importance.back() == 0) {
      std::ranges::fill(row, NAN);
    }
    if (std::ranges::any_of(row, [](double value) { return !std::isnan(value); })) {
      targets.labeled.push_back(graph);
      total += targets.importance.back();
    }
  }
  if (targets.labeled.size() < 2) {
    throw InputError(
        "it takes at least two labelled graphs to learn from, with weights above zero");
  }
  for (double& importance : targets.importance) {
    importance *= targets.labeled.size() / total;
  }
  targets.stratum.assign(graphs.size(), Targets::kUnlabeled);
}

std::vector<GraphResponse> responses_of(const Graph& graph, bool from_class) {
  if (!from_class) {
    return graph.details ? graph.details->responses : std::vector<GraphResponse>();
  }
  if (!graph.graph_class) {
    return {};
  }
  const double value = parse_real(*graph.graph_class).value_or(NAN);
  if (!(std::abs(value) <= Graph::kLargestValue)) {
    throw InputError(
        fmt::format("no graph has a response, and the class {} is no number; name the field with "
                    "the data's 'response'",
                    in_quotes(*graph.graph_class)));
  }
  return {{"class", value}};
}

/// Each graph lists its responses in the data's order, but with gaps. This is an order that agrees
/// with all of theirs, and otherwise the natural one.
std::vector<std::string> merged_order(const std::vector<std::vector<std::string>>& orders) {
  std::map<std::string, std::set<std::string>> earlier;
  for (const auto& own : orders) {
    for (auto name = own.begin(); name != own.end(); ++name) {
      earlier[*name].insert(name == own.begin() ? name : name - 1, name);
    }
  }
  std::vector<std::string> merged;
  while (!earlier.empty()) {
    const auto next = std::ranges::min_element(earlier, [](const auto& a, const auto& b) {
      return a.second.size() != b.second.size() ? a.second.size() < b.second.size()
                                                : natural_less(a.first, b.first);
    });
    merged.push_back(next->first);
    earlier.erase(next);
    for (auto& [name, before] : earlier) {
      before.erase(merged.back());
    }
  }
  return merged;
}

}  // namespace

Targets Targets::of_classes(std::span<const Graph> graphs, bool is_balanced) {
  const Classes classes(graphs);
  if (classes.count() == 0) {
    throw InputError("no graph has a class; 'gromlet inspect' shows what was read from the data");
  }
  if (classes.count() == 1) {
    throw InputError(fmt::format(
        "all {} labelled graphs have the one class {}, and it takes two to classify; if "
        "'data.limit' is set, it may have cut off the others",
        classes.labeled.size(), in_quotes(classes.names.front())));
  }
  classes.require_discrete();
  Targets targets{true, classes.names, Matrix(std::ssize(graphs), classes.count(), NAN)};
  for (const int graph : classes.labeled) {
    std::ranges::fill(targets.values.row(graph), 0);
    targets.values(graph, classes.of_graph[graph]) = 1;
  }
  list_labeled(graphs, targets);
  targets.sizes.resize(classes.count());
  for (const int graph : targets.labeled) {
    ++targets.sizes[targets.stratum[graph] = classes.of_graph[graph]];
  }
  for (const int size : targets.sizes) {
    targets.class_weights.push_back(
        is_balanced && size > 0 ? 1.0 * targets.labeled.size() / classes.count() / size : 1);
  }
  return targets;
}

Targets Targets::of_responses(std::span<const Graph> graphs) {
  const bool from_class = std::ranges::all_of(
      graphs, [](const Graph& graph) { return responses_of(graph, false).empty(); });
  Targets targets;
  std::vector<std::vector<std::string>> orders;
  for (const Graph& graph : graphs) {
    std::vector<std::string>& own = orders.emplace_back();
    std::ranges::transform(responses_of(graph, from_class), std::back_inserter(own),
                           &GraphResponse::name);
  }
  targets.names = merged_order(orders);
  if (targets.names.empty()) {
    throw InputError(
        "no graph has a response; name its field with the data's 'response'. 'gromlet inspect' "
        "shows the fields");
  }
  targets.values = Matrix(std::ssize(graphs), targets.count(), NAN);
  for (Index graph = 0; graph < std::ssize(graphs); ++graph) {
    for (const auto& [name, value] : responses_of(graphs[graph], from_class)) {
      targets.values(graph, std::ranges::find(targets.names, name) - targets.names.begin()) = value;
    }
  }
  list_labeled(graphs, targets);
  // Ranges of the first response, and last the graphs that lack it.
  const Index ranges = std::clamp<Index>(std::ssize(targets.labeled) / 20, 1, 10);
  std::vector<int> order = targets.labeled;
  std::ranges::stable_sort(order, {}, [&](int graph) {
    return targets.is_known(graph, 0) ? targets.values(graph, 0) : HUGE_VAL;
  });
  targets.sizes.resize(ranges);
  for (Index rank = 0; rank < std::ssize(order); ++rank) {
    ++targets.sizes[targets.stratum[order[rank]] =
                        static_cast<int>(rank * ranges / std::ssize(order))];
  }
  return targets;
}

bool Targets::have_equal_importance() const {
  return std::ranges::all_of(
      labeled, [&](int graph) { return importance[graph] == importance[labeled[0]]; });
}

void Guesses::append(const Guesses& more) {
  for (Index row = 0; row < more.scores.rows(); ++row) {
    scores.append_row(more.scores.row(row));
  }
  classes.insert(classes.end(), more.classes.begin(), more.classes.end());
}

}  // namespace gromlet::predict
