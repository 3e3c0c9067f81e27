#include "toolkit/kept_graphs.hpp"

#include <algorithm>
#include <gromlet/blame.hpp>
#include <gromlet/numerics/graph_hashes.hpp>
#include <gromlet/toolkit/graph_archive.hpp>
#include <gromlet/toolkit/pairwise.hpp>
#include <gromlet/toolkit/representation.hpp>

namespace gromlet {
namespace {

/// A plugin may read the labels and attributes themselves, and not only the features.
Archive save_node_fields(std::span<const Graph> graphs) {
  std::unordered_map<std::string, double> numbers;
  std::vector<std::string> words;
  Matrix labels(0, std::ssize(graphs[0].labels));
  Matrix attributes(0, graphs[0].attributes.columns());
  std::vector<double> row;
  for (const Graph& graph : graphs) {
    for (Index node = 0; node < graph.nodes(); ++node) {
      row.clear();
      for (const auto& column : graph.labels) {
        const auto [known, is_new] = numbers.try_emplace(column[node], words.size());
        if (is_new) {
          words.push_back(column[node]);
        }
        row.push_back(known->second);
      }
      labels.append_row(row);
      attributes.append_row(graph.attributes.row(node));
    }
  }
  Archive saved;
  saved.put_value("words", words);
  saved.put_matrix("labels", labels);
  saved.put_matrix("attributes", attributes);
  return saved;
}

void load_node_fields(const Archive& saved, std::span<Graph> graphs) {
  Index nodes = 0;
  for (const Graph& graph : graphs) {
    nodes += graph.nodes();
  }
  const std::vector<std::string> words = saved.texts("words");
  const Matrix labels = saved.matrix("labels", nodes);
  const Matrix attributes = saved.matrix("attributes", nodes);
  Index row = 0;
  for (Graph& graph : graphs) {
    graph.labels.resize(labels.columns());
    for (const Index end = row + graph.nodes(); row < end; ++row) {
      for (Index column = 0; column < labels.columns(); ++column) {
        graph.labels[column].push_back(words[stored_index(labels(row, column), std::ssize(words))]);
      }
      if (!attributes.empty()) {
        graph.attributes.append_row(attributes.row(row));
      }
    }
  }
}

}  // namespace

Matrix symmetric_columns(const Matrix& distances, std::span<const int> columns) {
  Matrix means(distances.rows(), std::ssize(columns));
  for (Index i = 0; i < means.rows(); ++i) {
    for (Index j = 0; j < means.columns(); ++j) {
      means(i, j) = (distances(i, columns[j]) + distances(columns[j], i)) / 2;
    }
  }
  return means;
}

KeptGraphs::KeptGraphs(const Distance& distance, std::span<const Graph> graphs, bool holds_matrix,
                       Context& context)
    : distance_(distance),
      graphs_(graphs.begin(), graphs.end()),
      prepared_(distance.prepare_all(graphs, context)),
      matrix_(0, std::ssize(graphs)) {
  if (!holds_matrix) {
    return;
  }
  matrix_ = pairwise_distances(distance, prepared_, context).values;
  if (!distance.symmetric()) {
    matrix_ = symmetric_columns(matrix_, first_positions(matrix_.rows()));
  }
  for (Index i = 0; i < matrix_.rows(); ++i) {
    rows_.emplace(fingerprint_with_fields(graphs[i]), i);
  }
}

KeptGraphs::KeptGraphs(const Distance& distance, const Archive& saved, Index count)
    : distance_(distance), graphs_(load_graphs(saved.part("graphs"))) {
  Archive::require(std::ssize(graphs_) == count, "it has more or fewer ids than graphs");
  if (const Archive fields = saved.part("nodes"); fields.has("words")) {
    load_node_fields(fields, graphs_);
  }
  for (const Graph& graph : graphs_) {
    prepared_.push_back(blaming(distance, [&] { return distance.prepare(graph); }));
  }
}

void KeptGraphs::save(Archive& archive) const {
  archive.put_part("graphs", save_graphs(graphs_));
  archive.put_part("nodes", save_node_fields(graphs_));
}

void KeptGraphs::fill_row(const Graph& graph, std::span<double> row, Context& context,
                          double* itself) const {
  FeatureShape(graphs_[0].features).require({&graph, 1});
  if (const auto known = rows_.find(fingerprint_with_fields(graph)); known != rows_.end()) {
    std::ranges::copy(matrix_.row(known->second), row.begin());
    if (itself != nullptr) {
      *itself = row[known->second];
    }
    return;
  }
  blaming(distance_, [&] {
    const Prepared own = distance_.prepare(graph);
    for (std::size_t j = 0; j < row.size(); ++j) {
      row[j] = distance_.between(*own, *prepared_[j], nullptr, context).value;
      if (!distance_.symmetric()) {
        row[j] = (row[j] + distance_.between(*prepared_[j], *own, nullptr, context).value) / 2;
      }
    }
    if (itself != nullptr) {
      *itself = distance_.between(*own, *own, nullptr, context).value;
    }
  });
}

}  // namespace gromlet
