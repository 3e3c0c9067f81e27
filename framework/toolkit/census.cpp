// How a dictionary's training graphs are summed up, stored and read back.

#include <fmt/core.h>

#include <algorithm>
#include <gromlet/toolkit/atom_profile.hpp>
#include <gromlet/toolkit/graph_archive.hpp>

namespace gromlet {
namespace {

template <class Mapped>
std::vector<std::string> texts_in(const std::map<std::string, Mapped>& by_text) {
  std::vector<std::string> texts(by_text.size());
  std::ranges::transform(by_text, texts.begin(), [](const auto& entry) { return entry.first; });
  return texts;
}

void require_masses(std::span<const double> masses) {
  Archive::require(
      std::ranges::all_of(masses, [](double mass) { return mass >= 0 && mass < 1e100; }),
      "a mass in its census is out of range");
}

}  // namespace

Archive AtomProfile::save() const {
  Archive saved;
  Matrix sizes(0, 2);
  for (const auto& [size, weight] : sizes_.weights) {
    sizes.append_row({{static_cast<double>(size), weight}});
  }
  saved.put_matrix("sizes", sizes);
  saved.put_matrix("pairs", pairs_);
  saved.put_matrix("edges", edges_);
  saved.put_matrix("weights", weights_);
  saved.put_value("weighted", weighted_);
  saved.put_value("directed", directed_);
  saved.put_value("edge_labels", texts_in(edges_by_label_));
  for (Index number = 0; const auto& [label, edges] : edges_by_label_) {
    saved.put_matrix(fmt::format("edges_{}", number++), edges);
  }
  // A row for each node; and one for each (node, column, label), with its weight and its length.
  // The labels are joined into one text, because a list of very many takes much memory.
  const Node& widest = *std::ranges::max_element(nodes_, {}, &Node::mass);
  const Index columns = std::ssize(widest.means);
  Matrix moments(std::ssize(nodes_), 1 + 2 * columns);
  Matrix shares(0, 4);
  std::string labels;
  for (Index j = 0; j < moments.rows(); ++j) {
    const Node& node = nodes_[j];
    moments(j, 0) = node.mass;
    std::ranges::copy(node.means, moments.row(j).begin() + 1);
    std::ranges::copy(node.squared_deviations, moments.row(j).begin() + 1 + columns);
    for (std::size_t column = 0; column < node.labels.size(); ++column) {
      for (const auto& [label, weight] : node.labels[column].weights) {
        labels += label;
        shares.append_row({{static_cast<double>(j), static_cast<double>(column), weight,
                            static_cast<double>(label.size())}});
      }
    }
  }
  saved.put_matrix("moments", moments);
  saved.put_matrix("label_shares", shares);
  saved.put_value("labels", labels);
  return saved;
}

AtomProfile::AtomProfile(const Archive& saved)
    : weighted_(saved.value("weighted").boolean()), directed_(saved.value("directed").boolean()) {
  const Matrix moments = saved.matrix("moments");
  const Index size = moments.rows();
  Archive::require(size > 0 && moments.columns() % 2 == 1, "its census has no nodes");
  for (Index j = 0; j < size; ++j) {
    const auto rest = moments.row(j).subspan(1);
    const auto middle = rest.begin() + moments.columns() / 2;
    require_masses(moments.row(j).first(1));
    nodes_.push_back({moments(j, 0), {}, {rest.begin(), middle}, {middle, rest.end()}});
  }
  pairs_ = saved.matrix("pairs", size, size);
  edges_ = saved.matrix("edges", size, size);
  weights_ = saved.matrix("weights", size, size);
  for (Index number = 0; const std::string& label : saved.texts("edge_labels")) {
    edges_by_label_[label] = saved.matrix(fmt::format("edges_{}", number++), size, size);
  }
  const Matrix sizes = saved.matrix("sizes", Archive::kAnySize, 2);
  require_masses(sizes.values());
  for (Index row = 0; row < sizes.rows(); ++row) {
    sizes_.weights[stored_index(sizes(row, 0), INT32_MAX)] = sizes(row, 1);
  }
  const std::string joined = saved.value("labels").text();
  std::string_view labels = joined;
  const Matrix shares = saved.matrix("label_shares", Archive::kAnySize, 4);
  require_masses(shares.values());
  for (Index row = 0; row < shares.rows(); ++row) {
    auto& urns = nodes_[stored_index(shares(row, 0), size)].labels;
    const Index column = stored_index(shares(row, 1), std::ssize(urns) + 1);
    urns.resize(std::max(std::ssize(urns), column + 1));
    const Index length = stored_index(shares(row, 3), std::ssize(labels) + 1);
    urns[column].weights[std::string(labels.substr(0, length))] = shares(row, 2);
    labels.remove_prefix(length);
  }
  Archive::require(labels.empty(), "its census has more labels than shares");
  const Node& widest = *std::ranges::max_element(nodes_, {}, &Node::mass);
  const auto is_like_widest = [&](const Node& node) {
    return node.mass == 0 || node.labels.size() == widest.labels.size();
  };
  Archive::require(
      (widest.mass > 0 || sizes.empty()) && std::ranges::all_of(nodes_, is_like_widest),
      "the nodes of its census disagree");
}

double density_of(const Graph& graph) {
  const double nodes = graph.nodes();
  return nodes > 1 ? 2 * graph.adjacency.edge_count() / (nodes * (nodes - 1)) : 0;
}

Census::Census(const DictionaryModel& model)
    : profiles(model.atoms().begin(), model.atoms().end()) {}

void Census::add(const Graph& graph, const Encoding& encoding) {
  density += (density_of(graph) - density) / ++graphs;
  for (std::size_t k = 0; k < profiles.size(); ++k) {
    profiles[k].add(graph, encoding.couplings[k], encoding.posterior[k]);
  }
}

Census::Census(const DictionaryModel& model, const Archive& saved)
    : density(saved.value("density").real()) {
  for (std::size_t k = 0; k < model.atoms().size(); ++k) {
    profiles.emplace_back(saved.part(std::to_string(k)));
  }
}

Archive Census::save() const {
  Archive saved;
  saved.put_value("density", density);
  for (std::size_t k = 0; k < profiles.size(); ++k) {
    saved.put_part(std::to_string(k), profiles[k].save());
  }
  return saved;
}

Archive DictionaryModel::census_of(const GraphStream& graphs, Context& context) const {
  Census census(*this);
  for_each_encoding(graphs, true, context, std::bind_front(&Census::add, &census));
  return census.save();
}

}  // namespace gromlet
