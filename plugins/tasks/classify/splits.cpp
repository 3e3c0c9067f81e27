#include "splits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <gromlet/error.hpp>
#include <gromlet/random.hpp>
#include <gromlet/text.hpp>
#include <map>

namespace gromlet::classify {
namespace {

/// In random order, but the large groups first, so that the small ones can even out the folds.
std::vector<std::vector<int>> groups_to_deal(std::span<const int> graphs, const Classes& classes,
                                             std::span<const int> groups, std::uint64_t seed) {
  std::map<int, std::size_t> places;
  std::vector<std::vector<int>> members;
  for (const int position : Random(seed).permutation(std::ssize(graphs))) {
    const auto [place, is_new] = places.emplace(groups[graphs[position]], members.size());
    if (is_new) {
      members.emplace_back();
    }
    members[place->second].push_back(graphs[position]);
  }
  // Class by class, so that the remainders of the classes go to different folds.
  std::ranges::stable_sort(members, {}, [&](const std::vector<int>& group) {
    return std::pair(-std::ssize(group), classes.of_graph[group.front()]);
  });
  return members;
}

}  // namespace

std::vector<Split> stratified_splits(std::span<const int> graphs, int count, const Classes& classes,
                                     std::span<const int> groups, std::uint64_t seed) {
  Matrix class_counts(count, classes.count());
  std::vector<Index> sizes(count);
  std::vector<int> fold_of(classes.of_graph.size());
  for (const std::vector<int>& group : groups_to_deal(graphs, classes, groups, seed)) {
    std::vector<std::pair<double, Index>> crowding(count);
    for (int fold = 0; fold < count; ++fold) {
      crowding[fold].second = sizes[fold];
      for (const int graph : group) {
        const int graph_class = classes.of_graph[graph];
        crowding[fold].first += class_counts(fold, graph_class) / classes.sizes[graph_class];
      }
    }
    const auto fold = static_cast<int>(std::ranges::min_element(crowding) - crowding.begin());
    for (const int graph : group) {
      fold_of[graph] = fold;
      ++class_counts(fold, classes.of_graph[graph]);
      ++sizes[fold];
    }
  }
  std::vector<Split> splits(count);
  for (int fold = 0; fold < count; ++fold) {
    for (const int graph : graphs) {
      (fold_of[graph] == fold ? splits[fold].test : splits[fold].training).push_back(graph);
    }
  }
  std::erase_if(splits, [](auto& split) { return split.training.empty() || split.test.empty(); });
  return splits;
}

void require_classes(const Classes& classes) {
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
}

bool has_given_split(std::span<const Graph> graphs) {
  return std::ranges::any_of(graphs, [](const Graph& graph) { return graph.split == "test"; });
}

Fold given_fold(std::span<const Graph> graphs) {
  Fold fold;
  Split validation;
  bool can_score = false;
  for (int i = 0; i < std::ssize(graphs); ++i) {
    const Graph& graph = graphs[i];
    if (graph.split == "test") {
      fold.split.test.push_back(i);
      can_score = can_score || graph.graph_class;
    } else if (graph.split != "train" && graph.split != "valid") {
      throw InputError(
          fmt::format("the data has its own split, but graph {} is in none of train, valid and "
                      "test; add it to one, or set 'folds' to cross-validate instead",
                      in_quotes(graph.id)));
    } else if (graph.graph_class) {
      fold.split.training.push_back(i);
      (graph.split == "valid" ? validation.test : validation.training).push_back(i);
    }
  }
  if (validation.training.empty() || !can_score) {
    throw InputError(
        fmt::format("the data's own split has no labelled graph in '{}'; set 'folds' to "
                    "cross-validate instead",
                    can_score ? "train" : "test"));
  }
  if (!validation.test.empty()) {
    fold.inner.push_back(std::move(validation));
  }
  return fold;
}

}  // namespace gromlet::classify
