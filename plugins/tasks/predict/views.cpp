#include "views.hpp"

#include <algorithm>
#include <gromlet/graph_details.hpp>
#include <gromlet/interfaces/dictionary.hpp>
#include <gromlet/interfaces/graph_kernel.hpp>
#include <gromlet/memory.hpp>
#include <gromlet/random.hpp>
#include <gromlet/toolkit/as_kernel.hpp>
#include <gromlet/toolkit/representation.hpp>
#include <unordered_map>
#include <unordered_set>

namespace gromlet::predict {
namespace {

/// A hash that is equal for features under which every graph compares equally with the `visible`
/// ones. So it ignores how one-hot columns are numbered, which shifts when a fold lacks a label.
std::uint64_t feature_pattern(std::span<const Graph> graphs, std::span<const int> visible) {
  std::unordered_set<int> known;
  for (const int position : visible) {
    for (const Entry& entry : graphs[position].features.indicators) {
      known.insert(entry.column);
    }
  }
  std::uint64_t pattern = 0;
  std::unordered_map<std::uint64_t, std::uint64_t> columns;
  for (std::size_t i = 0; i < graphs.size(); ++i) {
    pattern = mix(pattern, graphs[i].features.dense.values());
    for (const Entry& entry : graphs[i].features.indicators) {
      // A column that no visible graph has matches nothing outside its own graph.
      std::uint64_t& column = columns[mix(known.contains(entry.column) ? 0 : i + 1, entry.column)];
      column = mix(mix(mix(column, i), entry.row), std::span(&entry.value, 1));
    }
  }
  for (const auto& [name, column] : columns) {
    pattern += column;
  }
  return pattern;
}

}  // namespace

Views::Views(const Candidate& candidate, std::span<const Graph> graphs, Sharing sharing,
             Context& context)
    : candidate_(candidate),
      graphs_(graphs),
      sharing_(sharing),
      context_(context),
      composed_(candidate.pretrained() ? nullptr
                                       : dynamic_cast<const KernelOfParts*>(&candidate.method())) {
  for (const auto& part :
       composed_ != nullptr ? composed_->parts_for(graphs, context) : PartList()) {
    const std::shared_ptr<const Candidate> own = candidate.for_part(*part);
    parts_.push_back({part, own, std::make_shared<Views>(*own, graphs, sharing, context)});
  }
}

bool View::has_columns_for(std::span<const int> graphs) const {
  return std::ranges::all_of(graphs, [&](int graph) { return column_of[graph] >= 0; });
}

std::vector<int> View::graphs_by_column() const {
  std::vector<int> graphs(representation->values.columns());
  for (int graph = 0; graph < std::ssize(column_of); ++graph) {
    if (column_of[graph] >= 0) {
      graphs[column_of[graph]] = graph;
    }
  }
  return graphs;
}

Views Views::through_models(const Candidate& candidate, std::span<const Graph> graphs,
                            std::span<const int> labeled, Index landmarks, Context& context) {
  if (candidate.pretrained()) {
    throw InputError("this task fits the method itself; remove 'model'");
  }
  Views views(candidate, graphs, context);
  views.labeled_ = labeled;
  views.landmarks_ = landmarks;
  return views;
}

Value Views::parts(const View& prepared) const {
  if (prepared.model) {
    return prepared.model->metrics().take("parts");
  }
  std::vector<Value> specs;
  std::ranges::transform(parts_, std::back_inserter(specs),
                         [](const Part& each) { return each.part->spec(); });
  return specs.empty() ? Value() : Value(specs);
}

View Views::from_model(std::span<const int> held_out) const {
  constexpr Index kBatch = 2048;
  std::vector<bool> is_held_out(graphs_.size());
  for (const int graph : held_out) {
    is_held_out[graph] = true;
  }
  std::vector<int> open;
  std::ranges::copy_if(labeled_, std::back_inserter(open),
                       [&](int graph) { return !is_held_out[graph]; });
  std::vector<int> columns =
      spread_sample(std::ssize(open), landmarks_, mix(context_.seed(), "landmarks"));
  std::ranges::transform(columns, columns.begin(), [&](int place) { return open[place]; });
  require_memory(1.0 * sizeof(double) * graphs_.size() * columns.size(), "the kernel's rows",
                 "set fewer 'landmarks'");

  const std::vector<Graph> basis = select_graphs(graphs_, columns);
  const Index batches = (std::ssize(graphs_) + kBatch - 1) / kBatch;
  const auto progress = context_.progress("kernel", 1 + batches);
  const std::shared_ptr<const KernelModel> model =
      fit_as_kernel(candidate_.method(), candidate_.with_features(basis, basis), context_);
  Representation rows{Representation::Kind::kKernel,
                      Matrix(std::ssize(graphs_), std::ssize(columns))};
  for (Index first = 0; first < std::ssize(graphs_); first += kBatch) {
    progress->advance();
    std::vector<Graph> batch(graphs_.begin() + first,
                             graphs_.begin() + std::min(first + kBatch, std::ssize(graphs_)));
    for (Graph& graph : batch) {
      graph.graph_class.reset();
      graph.keep_parts(GraphParts::all().without({.responses = true}));
    }
    const Matrix own = model->rows(candidate_.with_features(batch, basis), context_);
    std::ranges::copy(own.values(), rows.values.row(first).begin());
  }
  View view = with_columns(std::make_shared<const Representation>(std::move(rows)), columns);
  view.model = model;
  return view;
}

View Views::from_parts(std::span<const int> held_out, const View& prepared) const {
  const std::vector<int> columns = visible(held_out);
  Representation total{Representation::Kind::kKernel, {}};
  for (std::size_t number = 0; number < parts_.size(); ++number) {
    const MethodPart& part = *parts_[number].part;
    const View own = parts_[number].views->without(
        held_out, prepared.parts.empty() ? View() : prepared.parts[number]);
    composed_->combine(part,
                       as_kernel_rows(part.method(), *own.representation, own.column_of, columns),
                       columns, total.values);
  }
  return with_columns(std::make_shared<const Representation>(std::move(total)), columns);
}

std::vector<int> Views::visible(std::span<const int> held_out) const {
  std::vector<int> positions = first_positions(std::ssize(graphs_));
  for (const int position : held_out) {
    positions[position] = sharing_ == Sharing::kAll ? position : -1;
  }
  std::erase(positions, -1);
  return positions;
}

Views::Sight Views::sight(std::span<const int> held_out) const {
  std::vector<Graph> masked(graphs_.begin(), graphs_.end());
  for (const int position : held_out) {
    masked[position].graph_class.reset();
    masked[position].keep_parts(GraphParts::all().without({.responses = true}));
  }
  const std::vector<int> positions = visible(held_out);
  return {sharing_ == Sharing::kNothing
              ? candidate_.with_features(masked, select_graphs(masked, positions))
              : candidate_.with_features(masked, masked),
          positions};
}

View Views::with_columns(std::shared_ptr<const Representation> representation,
                         std::span<const int> columns) const {
  View result{std::move(representation), std::vector<int>(graphs_.size(), -1),
              candidate_.method().abilities().columns_share_a_unit};
  for (int column = 0; column < std::ssize(columns); ++column) {
    result.column_of[columns[column]] = column;
  }
  return result;
}

View Views::view(const Sight& sight) const {
  // A pairwise method learns nothing, so it may as well give every graph a column.
  const std::vector<int> columns = is_pairwise(candidate_.method()) ? visible({}) : sight.visible;
  return with_columns(represent(candidate_, sight.graphs, columns, context_), columns);
}

View Views::without(std::span<const int> held_out, const View& prepared) const {
  using Kind = Representation::Kind;
  if (!labeled_.empty()) {
    return prepared.representation ? prepared : from_model(held_out);
  }
  if (composed_ != nullptr) {
    return from_parts(held_out, prepared);
  }
  if (!prepared.representation) {
    return view(sight(held_out));
  }
  if (!candidate_.method().abilities().is_kernel_of_distance() ||
      prepared.representation->kind == Kind::kKernel) {
    return prepared;
  }
  const std::vector<int> columns = visible(held_out);
  Representation rows = kernel_from_distances(candidate_.method(), prepared.representation->values,
                                              columns, context_);
  return with_columns(std::make_shared<const Representation>(std::move(rows)), columns);
}

std::vector<char> Views::keep_features(const Sight& whole,
                                       std::span<const std::vector<int>> held_out) const {
  std::vector<char> keeps(held_out.size());
  context_.parallel_for(std::ssize(held_out), [&](Index fold) {
    const Sight own = sight(held_out[fold]);
    keeps[fold] = static_cast<char>(feature_pattern(own.graphs, own.visible) ==
                                    feature_pattern(whole.graphs, own.visible));
  });
  return keeps;
}

std::vector<View> Views::prepare(std::span<const std::vector<int>> held_out) const {
  std::vector<View> views(held_out.size());
  if (!labeled_.empty()) {
    if (views.size() == 1) {  // A lone fold would have one process do all the work.
      views[0] = from_model(held_out[0]);
    }
    return views;
  }
  if (composed_ != nullptr) {
    const auto progress = context_.progress("parts", std::ssize(parts_));
    for (const Part& part : parts_) {
      std::vector<View> own = part.views->prepare(held_out);
      for (std::size_t fold = 0; fold < views.size(); ++fold) {
        views[fold].parts.push_back(std::move(own[fold]));
      }
      progress->advance();
    }
    return views;
  }
  const Component& method = candidate_.method();
  const bool shares_all = sharing_ == Sharing::kAll || is_pairwise(method);
  const bool shares_distances =
      method.abilities().is_kernel_of_distance() && !candidate_.pretrained();
  if (!is_supervised(method) && (shares_all || shares_distances)) {
    const Sight whole = sight({});
    const std::vector<char> shares = keep_features(whole, held_out);
    if (std::ranges::count(shares, 0) > 1) {
      context_.offer_shortcut(
          "each fold scales the features afresh, and so compares all pairs again; set 'protocol: "
          "shared-features' to compare them once");
    }
    if (std::ranges::count(shares, 1) > 0) {
      const View common = shares_all
                              ? view(whole)
                              : View{underlying_distances(candidate_, whole.graphs, context_), {}};
      std::ranges::transform(shares, views.begin(),
                             [&](char share) { return share != 0 ? common : View(); });
    }
  }
  // A fold gives back only numbers, so the dictionary that the report draws is fitted here.
  if (method.abilities().has_atoms && !views.front().representation && !held_out.front().empty()) {
    // It is the first of as many fits as there are folds, which tells how long they will take.
    const auto progress = context_.progress("folds", std::ssize(held_out));
    views.front() = without(held_out.front());
  }
  return views;
}

}  // namespace gromlet::predict
