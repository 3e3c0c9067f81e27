// Three arrays hold the integers, the numbers and the texts of one graph after another. A matrix is
// its two sizes among the integers, and its entries among the numbers.

#include "toolkit/details_archive.hpp"

#include <algorithm>
#include <gromlet/graph_details.hpp>
#include <limits>
#include <utility>

namespace gromlet {
namespace {

/// Hands out the items of a stored array in order.
template <class Item>
class StoredItems {
 public:
  explicit StoredItems(std::span<const Item> items) : rest_(items) {}

  std::span<const Item> take(Index count) {
    Archive::require(count <= std::ssize(rest_), "its graphs' details are cut short");
    return std::exchange(rest_, rest_.subspan(count)).first(count);
  }
  Index left() const { return std::ssize(rest_); }

 private:
  std::span<const Item> rest_;
};

struct DetailsLoader {
  /// The next integer, which must be in [0, end).
  int integer_below(Index end = std::numeric_limits<int>::max()) {
    const std::int64_t integer = integers.take(1).front();
    Archive::require(integer >= 0 && integer < end,
                     "a size or a node in its details is out of range");
    return static_cast<int>(integer);
  }

  Matrix matrix() {
    const Index rows = integer_below();
    const Index columns = integer_below();
    const auto values = numbers.take(rows * columns);
    Matrix result(rows, columns);
    std::ranges::copy(values, result.data());
    return result;
  }

  EdgeTable edge_table(Index nodes) {
    EdgeTable table;
    table.directed = integer_below(2) == 1;
    for (const double weight : numbers.take(integer_below())) {
      table.edges.push_back({integer_below(nodes), integer_below(nodes), weight});
    }
    constexpr Index kMostLabelColumns = 1'000'000;
    table.labels.resize(integer_below(kMostLabelColumns));
    for (std::vector<std::string>& column : table.labels) {
      const auto labels = texts.take(std::ssize(table.edges));
      column.assign(labels.begin(), labels.end());
    }
    table.attributes = matrix();
    return table;
  }

  StoredItems<std::int64_t> integers;
  StoredItems<double> numbers;
  StoredItems<std::string> texts;
};

}  // namespace

Archive save_graph_details(std::span<const Graph> graphs) {
  std::vector<std::int64_t> integers;
  std::vector<double> numbers;
  std::vector<std::string> texts;
  const auto add_matrix = [&](const Matrix& matrix) {
    integers.insert(integers.end(), {matrix.rows(), matrix.columns()});
    numbers.insert(numbers.end(), matrix.values().begin(), matrix.values().end());
  };
  const GraphDetails none;
  for (const Graph& graph : graphs) {
    const GraphDetails& details = graph.details ? *graph.details : none;
    add_matrix(details.structure);
    add_matrix(details.coordinates);
    integers.push_back(details.edge_table ? 1 : 0);
    if (!details.edge_table) {
      continue;
    }
    const auto& [edges, directed, labels, attributes] = *details.edge_table;
    integers.insert(integers.end(), {directed ? 1 : 0, std::ssize(edges)});
    for (const auto& [from, to, weight] : edges) {
      integers.insert(integers.end(), {from, to});
      numbers.push_back(weight);
    }
    integers.push_back(std::ssize(labels));
    for (const auto& column : labels) {
      texts.insert(texts.end(), column.begin(), column.end());
    }
    add_matrix(attributes);
  }
  Archive saved;
  saved.put_integers("integers", std::move(integers));
  saved.put_vector("numbers", numbers);
  saved.put_texts("texts", std::move(texts));
  return saved;
}

void load_graph_details(const Archive& saved, std::span<Graph> graphs) {
  const std::vector<std::string> texts = saved.texts("texts");
  DetailsLoader loader{StoredItems<std::int64_t>(saved.integers("integers")),
                       StoredItems<double>(saved.vector("numbers")),
                       StoredItems<std::string>(texts)};
  for (Graph& graph : graphs) {
    GraphDetails& details = graph.edit_details();
    details.structure = loader.matrix();
    details.coordinates = loader.matrix();
    if (loader.integer_below(2) == 1) {
      details.edge_table = loader.edge_table(graph.nodes());
    }
    details.require_valid(graph);
    graph.keep_parts(GraphParts::all());  // Makes empty details null again.
  }
  Archive::require(loader.integers.left() + loader.numbers.left() + loader.texts.left() == 0,
                   "its graphs' details are too long");
}

}  // namespace gromlet
