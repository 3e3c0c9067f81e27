#include "host/data/lookalike.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <gromlet/text.hpp>
#include <unordered_map>

namespace gromlet::host {
namespace {

constexpr int kMostStreamedGraphs = 10'000;
constexpr std::size_t kMostLabelsKept = 256;
constexpr std::size_t kMostAttributesKept = 100;

/// How large something is in each graph, on a logarithmic scale.
class Scale {
 public:
  /// A magnitude of 0 has no scale, and is left out.
  void add(double magnitude) {
    if (magnitude > 0) {
      const double logarithm = std::log(magnitude);
      ++graphs_;
      sum_ += logarithm;
      squares_ += logarithm * logarithm;
    }
  }

  Value summary() const {
    if (graphs_ == 0) {
      return {};
    }
    const double mean = sum_ / graphs_;
    const double spread = std::sqrt(std::max(0.0, squares_ / graphs_ - mean * mean));
    return Value::map({{"typical", std::exp(mean)}, {"log_spread", spread}});
  }

  /// The words for a difference beyond `factor` and beyond chance; or nothing.
  std::optional<std::string> difference_from(const Value& trained, double factor) const {
    if (graphs_ == 0 || trained.is_null()) {
      return std::nullopt;
    }
    const double typical = trained.at("typical").real();
    const double chance = 4 * trained.at("log_spread").real() / std::sqrt(graphs_);
    if (std::abs(sum_ / graphs_ - std::log(typical)) <= std::log(factor) + chance) {
      return std::nullopt;
    }
    return fmt::format("about {:.3g} here, and {:.3g} in training", std::exp(sum_ / graphs_),
                       typical);
  }

 private:
  double graphs_ = 0;
  double sum_ = 0;
  double squares_ = 0;
};

using LabelCounts = std::unordered_map<std::string, double>;

struct Census {
  explicit Census(const Dataset& data)
      : labels(data.fields().label_columns),
        attributes(std::min<std::size_t>(data.fields().attribute_columns, kMostAttributesKept)) {
    data.for_each_at_hand(kMostStreamedGraphs, [&](const Graph& graph) {
      add_edges(graph.adjacency);
      add_nodes(graph);
    });
  }

  void add_edges(const Adjacency& adjacency) {
    double total = 0;
    for (Index node = 0; node < adjacency.nodes(); ++node) {
      for (const double weight : adjacency.weights(node)) {
        total += std::abs(weight);
        weighted_edges += weight != 1 ? 0.5 : 0;  // Each edge is met from both ends.
      }
    }
    edges += adjacency.edge_count();
    weights.add(total / std::max<Index>(1, 2 * adjacency.edge_count()));
  }

  void add_nodes(const Graph& graph) {
    nodes += graph.nodes();
    sizes.add(graph.nodes());
    for (std::size_t column = 0; column < labels.size(); ++column) {
      for (const std::string& label : graph.labels[column]) {
        ++labels[column][label];
      }
    }
    for (Index column = 0; column < std::ssize(attributes); ++column) {
      double total = 0;
      for (Index node = 0; node < graph.nodes(); ++node) {
        total += std::abs(graph.attributes(node, column));
      }
      attributes[column].add(total / graph.nodes());
    }
  }

  double nodes = 0;
  double edges = 0;
  double weighted_edges = 0;
  Scale sizes;
  Scale weights;
  std::vector<LabelCounts> labels;
  std::vector<Scale> attributes;
};

/// The commonest first.
std::vector<std::pair<std::string, double>> by_count(const LabelCounts& counts) {
  std::vector<std::pair<std::string, double>> sorted(counts.begin(), counts.end());
  std::ranges::sort(sorted, [](const auto& a, const auto& b) {
    return std::tie(b.second, a.first) < std::tie(a.second, b.first);
  });
  return sorted;
}

Value label_summary(const LabelCounts& counts, double nodes) {
  Value shares = Value::map();
  double rare = 0;
  for (const auto& [label, count] : by_count(counts)) {
    const bool is_kept = shares.members().size() < kMostLabelsKept;
    if (is_kept) {
      shares.members().push_back({label, count / nodes});
    }
    // Labels that were seen once tell how often new ones turn up (Good, 1953).
    rare += !is_kept || count == 1 ? count : 0;
  }
  return Value::map({{"shares", shares}, {"rare", rare / nodes}});
}

/// Empty unless the labels are those of molecules, and only one side has its hydrogens as nodes.
std::string hydrogen_difference(const Value& shares, const LabelCounts& counts, double nodes) {
  constexpr double kHardlyAny = 0.1;
  constexpr double kMany = 0.25;
  if (shares.find("C") == nullptr || !counts.contains("C")) {
    return "";
  }
  const double trained = shares.find("H") != nullptr ? shares.at("H").real() : 0;
  const double found = counts.contains("H") ? counts.at("H") / nodes : 0;
  if (std::min(trained, found) > kHardlyAny || std::max(trained, found) < kMany) {
    return "";
  }
  return fmt::format(
      "explicit hydrogens are {:.0f}% of the nodes here, and {:.0f}% in training; {} them in the "
      "file",
      100 * found, 100 * trained, found > trained ? "remove" : "add");
}

std::string label_difference(const Value& trained, LabelCounts counts, double nodes,
                             std::size_t column) {
  const Value& shares = trained.at("shares");
  if (std::string words = hydrogen_difference(shares, counts, nodes); !words.empty()) {
    return words;
  }
  for (const Value::Member& known : shares.members()) {
    counts.erase(known.key);
  }
  double unseen = 0;
  for (const auto& [label, count] : counts) {
    unseen += count / nodes;
  }
  constexpr double kManyMore = 0.1;
  const double rare = trained.at("rare").real();
  if (!(unseen > rare + kManyMore + 3 * std::sqrt(rare * (1 - rare) / nodes))) {
    return "";
  }
  return fmt::format(
      "in label column {}, {:.0f}% of the nodes have labels that training {} saw, such as {}; "
      "check that 'labels' names the same field, with the same spelling",
      column + 1, 100 * unseen, shares.members().size() < kMostLabelsKept ? "never" : "seldom",
      in_quotes(by_count(counts).front().first));
}

std::string weight_difference(const Value& profile, const Census& census) {
  constexpr double kEnoughToMiss = 20;  // Edges.
  const double trained_share = profile.at("weighted_edges").real();
  if (trained_share == 0 && census.weighted_edges > 0) {
    return "the edges have weights, and had none in training; set 'weight' to leave them out";
  }
  if (census.weighted_edges == 0 && trained_share * census.edges > kEnoughToMiss) {
    return "the edges have no weights, and had some in training; set 'weight'";
  }
  const auto words = census.weights.difference_from(profile.at("weights"), 2);
  return words ? "the edge weights have another scale: " + *words + "; convert them to its units"
               : "";
}

/// In the parts that the method uses.
std::string edge_difference(const Value& profile, const Dataset& data) {
  const GraphParts used = data.plan().used_parts;
  const DataOutline& outline = data.outline();
  const Value* columns = profile.find("edge_label_columns");
  if (used.edge_labels && columns != nullptr && columns->integer() != outline.edge_label_columns) {
    return fmt::format("the edges have {}, and had {} in training; set 'edge_labels'",
                       counted(outline.edge_label_columns, "label column"), columns->integer());
  }
  const Value* structure = profile.find("own_structure");
  if (used.structure && structure != nullptr && structure->boolean() != outline.parts.structure) {
    return fmt::format(
        "they have points or distances {}; check 'use'",
        outline.parts.structure ? "here, and had none in training" : "in training, and none here");
  }
  const Value* directed = profile.find("directed");
  if (used.arcs && (directed != nullptr && directed->boolean()) != outline.parts.arcs) {
    return fmt::format(
        "the edges have directions {}; set 'directed'",
        outline.parts.arcs ? "here, and had none in training" : "in training, and none here");
  }
  return "";
}

std::vector<std::string> differences(const Value& profile, const Dataset& data) {
  const Census census(data);
  const std::vector<Value>& labels = profile.at("labels").items();
  const std::vector<Value>& attributes = profile.at("attributes").items();
  const long attribute_columns = profile.at("attribute_columns").integer();
  std::vector<std::string> found = {weight_difference(profile, census),
                                    edge_difference(profile, data)};
  if (const auto words = census.sizes.difference_from(profile.at("sizes"), 5)) {
    found.push_back("the numbers of nodes are " + *words + "; fit a model on graphs of this size");
  }
  if (labels.size() != census.labels.size() ||
      attribute_columns != data.fields().attribute_columns) {
    found.push_back(fmt::format(
        "the nodes have {} label and {} attribute columns, and had {} and {} in training; set "
        "'labels' and 'attributes'",
        census.labels.size(), data.fields().attribute_columns, labels.size(), attribute_columns));
    return found;
  }
  for (std::size_t column = 0; column < labels.size(); ++column) {
    found.push_back(label_difference(labels[column], census.labels[column], census.nodes, column));
  }
  for (std::size_t column = 0; column < std::min(attributes.size(), census.attributes.size());
       ++column) {
    if (const auto words = census.attributes[column].difference_from(attributes[column], 8)) {
      found.push_back(
          fmt::format("attribute {} has another scale: {}; check its units, and the columns' order",
                      column + 1, *words));
      break;
    }
  }
  return found;
}

}  // namespace

Value profile_of(const Dataset& data) {
  const Census census(data);
  Value labels = Value::list();
  for (const LabelCounts& counts : census.labels) {
    labels.append(label_summary(counts, census.nodes));
  }
  Value attributes = Value::list();
  for (const Scale& scale : census.attributes) {
    attributes.append(scale.summary());
  }
  return Value::map({{"sizes", census.sizes.summary()},
                     {"weights", census.weights.summary()},
                     {"weighted_edges", census.weighted_edges / std::max(1.0, census.edges)},
                     {"edge_label_columns", data.outline().edge_label_columns},
                     {"directed", data.outline().parts.arcs},
                     {"own_structure", data.outline().parts.structure},
                     {"labels", labels},
                     {"attribute_columns", data.fields().attribute_columns},
                     {"attributes", attributes}});
}

void warn_if_unlike(const Value& memory, const Dataset& data, Context& context) {
  if (const Value* profile = memory.find("profile")) {
    for (const std::string& difference : differences(*profile, data)) {
      if (!difference.empty()) {
        context.warn("the graphs do not look like the model's training graphs: " + difference);
      }
    }
  }
}

}  // namespace gromlet::host
