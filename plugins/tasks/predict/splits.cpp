#include "splits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <gromlet/error.hpp>
#include <gromlet/random.hpp>
#include <gromlet/table.hpp>
#include <gromlet/text.hpp>
#include <map>
#include <set>

namespace gromlet::predict {
namespace {

/// In random order, but the large groups first, so that the small ones can even out the folds.
std::vector<std::vector<int>> groups_to_deal(std::span<const int> graphs, const Targets& targets,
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
    return std::pair(-std::ssize(group), targets.stratum[group.front()]);
  });
  return members;
}

Fold train_and_test(std::span<const std::string> names, std::span<const Graph> graphs,
                    const Targets& targets) {
  Fold fold;
  Split validation;
  bool can_score = false;
  for (int i = 0; i < std::ssize(graphs); ++i) {
    const bool is_labeled = targets.stratum[i] != Targets::kUnlabeled;
    if (names[i] == "test") {
      fold.split.test.push_back(i);
      can_score = can_score || is_labeled;
    } else if (names[i] != "train" && names[i] != "valid") {
      throw InputError(
          fmt::format("the data has its own split, but graph {} is in none of train, valid and "
                      "test; add it to one, or set 'folds' to cross-validate instead",
                      in_quotes(graphs[i].id)));
    } else if (is_labeled) {
      fold.split.training.push_back(i);
      (names[i] == "valid" ? validation.test : validation.training).push_back(i);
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

}  // namespace

std::vector<Split> stratified_splits(std::span<const int> graphs, int count, const Targets& targets,
                                     std::span<const int> groups, std::uint64_t seed) {
  Matrix class_counts(count, std::ssize(targets.sizes));
  std::vector<Index> sizes(count);
  std::vector<int> fold_of(targets.stratum.size());
  for (const std::vector<int>& group : groups_to_deal(graphs, targets, groups, seed)) {
    std::vector<std::pair<double, Index>> crowding(count);
    for (int fold = 0; fold < count; ++fold) {
      crowding[fold].second = sizes[fold];
      for (const int graph : group) {
        const int graph_class = targets.stratum[graph];
        crowding[fold].first += class_counts(fold, graph_class) / targets.sizes[graph_class];
      }
    }
    const auto fold = static_cast<int>(std::ranges::min_element(crowding) - crowding.begin());
    for (const int graph : group) {
      fold_of[graph] = fold;
      ++class_counts(fold, targets.stratum[graph]);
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

bool has_given_split(std::span<const Graph> graphs) {
  return std::ranges::any_of(graphs, [](const Graph& graph) { return graph.split == "test"; });
}

std::vector<std::string> read_fold_names(const std::string& path, std::span<const Graph> graphs) {
  const Table table(read_text(path), path, [](const std::vector<std::string>& keys) {
    return std::ranges::count(keys, "fold") + std::ranges::count(keys, "split") > 0;
  });
  const std::size_t id_column = table.find({"graph", "id", "name"}).value_or(0);
  const std::size_t fold_column = table.find({"fold", "split"}).value_or(1);
  std::map<std::string_view, std::string_view> folds;
  for (std::size_t row = 0; row < table.size(); ++row) {
    if (!folds.emplace(table.cell(row, id_column), table.cell(row, fold_column)).second) {
      throw InputError(table.where(row),
                       in_quotes(table.cell(row, id_column)) + " is listed twice; keep one row");
    }
  }
  std::vector<std::string> names;
  for (const Graph& graph : graphs) {
    if (names.emplace_back(folds[graph.id]).empty()) {
      throw InputError({path}, "has no fold for graph " + in_quotes(graph.id) +
                                   "; give each a row of 'graph,fold'");
    }
  }
  return names;
}

std::vector<Fold> given_folds(std::span<const std::string> names, std::span<const Graph> graphs,
                              const Targets& targets) {
  if (std::ranges::count(names, "test") > 0) {
    return {train_and_test(names, graphs, targets)};
  }
  const std::set<std::string> distinct(names.begin(), names.end());
  std::vector<std::string> order(distinct.begin(), distinct.end());
  std::ranges::sort(order, natural_less);
  std::vector<Fold> folds;
  for (const std::string& name : order) {
    Fold fold{.split = {}, .inner = {}, .number = static_cast<int>(folds.size())};
    for (int graph = 0; graph < std::ssize(names); ++graph) {
      if (names[graph] == name) {
        fold.split.test.push_back(graph);
      } else if (targets.stratum[graph] != Targets::kUnlabeled) {
        fold.split.training.push_back(graph);
      }
    }
    if (fold.split.training.empty()) {
      throw InputError("the fold " + in_quotes(name) +
                       " holds every labelled graph, and leaves none to learn from");
    }
    folds.push_back(std::move(fold));
  }
  return folds;
}

}  // namespace gromlet::predict
