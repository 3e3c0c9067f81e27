#include "host/data/dataset.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <gromlet/blame.hpp>
#include <gromlet/graph_details.hpp>
#include <gromlet/interfaces/source.hpp>
#include <gromlet/random.hpp>
#include <gromlet/text.hpp>

namespace gromlet::host {
namespace {

class CheckingSink final : public GraphSink {
 public:
  CheckingSink(std::optional<int> limit, const DataPlan& plan,
               const std::function<void(Graph)>& take, Context& context)
      : limit_(limit), plan_(plan), take_(take), context_(context) {}

  bool add(Graph graph) override {
    context_.check_interrupt();
    if (count_ == limit_) {
      return false;
    }
    ++count_;
    if (graph.id.empty()) {
      graph.id = std::to_string(count_);
    }
    normalize(graph);
    take_(std::move(graph));
    return count_ != limit_;
  }

  void record(const std::string& role, const std::string& choice) override {
    notes_.choices.set(role, choice);
  }
  void settle(const std::string& parameter, const Value& fields) override {
    notes_.settled.set(parameter, fields);
  }
  const Value* remembered(const std::string& parameter) const override {
    return plan_.remembered.find(parameter);
  }
  GraphParts wanted_parts() const override {
    return plan_.source.parts | plan_.used_parts | plan_.extra_parts;
  }
  bool takes_pieces() const override { return plan_.stream == true && plan_.remembered.is_map(); }
  void warn(const std::string& message) override { context_.warn(message); }
  const Dataset::Notes& notes() const { return notes_; }

 private:
  std::optional<int> limit_;
  const DataPlan& plan_;
  const std::function<void(Graph)>& take_;
  Context& context_;
  Index count_ = 0;
  Dataset::Notes notes_;
};

/// Run folders store the result, so it must never change for a graph without those `parts`.
std::uint64_t add_to_checksum(std::uint64_t hash, const Graph& graph, GraphParts parts) {
  if ((graph.parts() & parts).any()) {
    Graph kept;
    kept.details = graph.details;
    kept.keep_parts(parts);
    hash = mix(hash, kept.details->fingerprint());
    for (const auto& [name, value] : kept.details->responses) {
      hash = mix(mix(hash, name), std::span(&value, 1));
    }
    hash = kept.details->group.empty() ? hash : mix(hash, kept.details->group);
  }
  for (Index node = 0; node < graph.nodes(); ++node) {
    // A sum, whose terms the processor can work on side by side. Adding 0 turns −0 into 0.
    std::uint64_t edges = 0;
    const auto neighbors = graph.adjacency.neighbors(node);
    const auto weights = graph.adjacency.weights(node);
    for (std::size_t at = 0; at < neighbors.size(); ++at) {
      edges += mix(std::bit_cast<std::uint64_t>(weights[at] + 0.0), neighbors[at]);
    }
    hash = mix(hash, edges);
  }
  for (const auto& column : graph.labels) {
    for (const std::string& label : column) {
      hash = mix(hash, mix(0, label));
    }
  }
  hash = mix(mix(hash, graph.mass), graph.attributes.values());
  return mix(mix(mix(hash, graph.id), graph.graph_class.value_or("")), graph.split);
}

/// `columns` is that of the first graph with edges.
void require_same_edge_columns(const Graph& graph, std::optional<Index>& columns) {
  const Index own = graph.details && graph.details->edge_table
                        ? std::ssize(graph.details->edge_table->labels)
                        : 0;
  if (columns.value_or(own) != own) {
    throw InputError(fmt::format("graph {} has {}, but the graphs before it have {}",
                                 in_quotes(graph.id), counted(own, "edge label column"),
                                 columns.value_or(own)));
  }
  columns = own;
}

void add_to_outline(const Graph& graph, DataOutline& outline) {
  if (graph.details) {
    outline.parts = outline.parts | graph.parts();
  }
  outline.nodes += graph.nodes();
  outline.second_largest_graph =
      std::max(outline.second_largest_graph, std::min(outline.largest_graph, graph.nodes()));
  outline.largest_graph = std::max(outline.largest_graph, graph.nodes());
  for (Index node = 0; node < graph.nodes(); ++node) {
    for (const double weight : graph.adjacency.weights(node)) {
      outline.has_negative_weights |= weight < 0;
    }
  }
}

}  // namespace

Dataset::Dataset(DataPlan plan, Context& context)
    : plan_(std::move(plan)),
      context_(context),
      streams_(plan_ && plan_.stream.value_or(plan_.source.as<Source>().streams())) {
  if (!plan_) {
    graphs_.get([] { return std::vector<Graph>(); });
    return;
  }
  // Among processes, large data is read again when it is needed, and each keeps only its share.
  constexpr Index kMostNodesForEachToKeep = 500'000;
  const bool is_shared = context.processes() > 1 && !plan_.stream;
  bool keeps = !streams_;
  std::uint64_t hash = 0;
  std::vector<Graph> kept;
  std::optional<Index> edge_label_columns;
  notes_ = read(plan_.limit, [&](Graph graph) {
    const NodeFields fields = {std::ssize(graph.labels), graph.attributes.columns()};
    if (size_++ == 0) {
      outline_.fields = fields;
    } else if (fields.label_columns != outline_.fields.label_columns ||
               fields.attribute_columns != outline_.fields.attribute_columns) {
      throw InputError(
          fmt::format("graph {} has {} label and {} attribute columns, but the graphs "
                      "before it have {} and {}",
                      in_quotes(graph.id), fields.label_columns, fields.attribute_columns,
                      outline_.fields.label_columns, outline_.fields.attribute_columns));
    }
    if (plan_.used_parts.edge_labels && graph.adjacency.edge_count() > 0) {
      require_same_edge_columns(graph, edge_label_columns);
    }
    hash = add_to_checksum(hash, graph, plan_.source.parts | plan_.used_parts);
    add_to_outline(graph, outline_);
    edges_ += graph.adjacency.edge_count();
    if (keeps && is_shared && outline_.nodes > kMostNodesForEachToKeep) {
      keeps = false;
      kept = std::vector<Graph>();
    }
    if (keeps) {
      kept.push_back(std::move(graph));
    }
  });
  if (keeps) {
    graphs_.get([&] { return std::move(kept); });
  }
  if (size_ == 0) {
    throw InputError(plan_.source.resolved.where, "the data holds no graphs");
  }
  outline_.edge_label_columns = edge_label_columns.value_or(0);
  checksum_ = fmt::format("g{:016x}", hash);
  if (!plan_.checksum.empty() && plan_.checksum != checksum_) {
    context.warn("the data differs from that of the run which wrote this pipeline (data.checksum)");
  }
}

std::string Dataset::summary() const {
  constexpr std::size_t kLongestChoice = 80;
  std::string line =
      fmt::format("{} with {} and {}, as {}", counted(size_, "graph"),
                  counted(outline_.nodes, "node"), counted(edges_, "edge"), plan_.source.name);
  for (const Value::Member& choice : choices().members()) {
    std::string text = choice.value.text();
    std::ranges::replace_if(
        text, [](unsigned char letter) { return letter < ' '; }, ' ');
    if (const std::size_t cut = text.find(", ", kLongestChoice); cut != std::string::npos) {
      text = text.substr(0, cut) + ", ...";
    }
    line += fmt::format("; {}: {}", choice.key, text);
  }
  return line;
}

Dataset::Notes Dataset::read(std::optional<int> limit,
                             const std::function<void(Graph)>& take) const {
  // A stream's graphs are used while the source is still reading, and it is not to blame for that.
  bool is_taking = false;
  const std::function<void(Graph)> marked_take = [&](Graph graph) {
    is_taking = true;
    take(std::move(graph));
    is_taking = false;
  };
  CheckingSink sink(limit, plan_, marked_take, context_);
  try {
    plan_.source.as<Source>().read(sink, context_);
  } catch (...) {
    if (is_taking) {
      throw;
    }
    rethrow_blaming(*plan_.source.component);
  }
  return sink.notes();
}

void Dataset::for_each_at_hand(int most_streamed,
                               const std::function<void(const Graph&)>& visit) const {
  if (streams_) {
    read(std::min(most_streamed, plan_.limit.value_or(most_streamed)), visit);
  } else {
    for_each(visit);
  }
}

void Dataset::for_each_batch(Index batch_size, const Visitor& visit) const {
  if (const auto graphs = graphs_.if_made(); !graphs.empty() || !plan_) {
    GraphSpan(graphs).for_each_batch(batch_size, visit);
    return;
  }
  std::vector<Graph> batch;
  read(plan_.limit, [&](Graph graph) {
    batch.push_back(std::move(graph));
    if (std::ssize(batch) == batch_size) {
      visit(batch);
      batch.clear();
    }
  });
  if (!batch.empty()) {
    visit(batch);
  }
}

void Dataset::for_each_shuffled_batch(Index batch_size, unsigned long seed,
                                      const Visitor& visit) const {
  // Decided by streams_, not by what is loaded, so that other methods cannot change the order.
  if (streams_) {
    for_each_batch(batch_size, visit);
  } else {
    GraphSpan(all()).for_each_shuffled_batch(batch_size, seed, visit);
  }
}

std::span<const Graph> Dataset::all() const {
  return graphs_.get([&] {
    std::vector<Graph> graphs;
    read(plan_.limit, [&](Graph graph) { graphs.push_back(std::move(graph)); });
    return graphs;
  });
}

}  // namespace gromlet::host
