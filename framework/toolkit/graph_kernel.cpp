#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <gromlet/interfaces/graph_kernel.hpp>
#include <gromlet/interfaces/task.hpp>
#include <gromlet/words.hpp>
#include <iterator>

namespace gromlet {
namespace {

/// Writes matrix.libsvm: on each line the class, 0:serial number, then every column from 1.
class LibsvmRows {
 public:
  LibsvmRows(const std::vector<std::string>& classes, Outputs& outputs, Context& context)
      : classes_(classes),
        renumbered_(!std::ranges::all_of(classes, &is_integer)),
        file_(outputs.open("matrix.libsvm")),
        context_(context) {
    if (renumbered_) {
      CsvWriter key(outputs, "libsvm_classes.csv", {"number", "class"});
      for (Index i = 0; i < std::ssize(classes); ++i) {
        key.text(std::to_string(i + 1)).text(classes[i]).end_row();
      }
      key.commit();
    }
  }

  void append(const Graph& graph, std::span<const double> row) {
    fmt::memory_buffer line;
    fmt::format_to(std::back_inserter(line), "{} 0:{}", class_number(graph), ++written_);
    for (Index column = 0; column < std::ssize(row); ++column) {
      // LIBSVM rejects a line with a number that underflows.
      const double value = std::isnormal(row[column]) ? row[column] : 0;
      fmt::format_to(std::back_inserter(line), " {}:{}", column + 1, value);
    }
    line.push_back('\n');
    file_->write({line.data(), line.size()});
  }

  void commit() { file_->commit(); }

 private:
  static bool is_integer(const std::string& text) { return parse_integer(text).has_value(); }

  std::string class_number(const Graph& graph) const {
    if (graph.graph_class) {
      if (!renumbered_ && is_integer(*graph.graph_class)) {
        return *graph.graph_class;
      }
      if (const auto at = std::ranges::find(classes_, *graph.graph_class); at != classes_.end()) {
        return std::to_string(at - classes_.begin() + 1);
      }
    }
    context_.warn(
        "matrix.libsvm gives the class 0 to graphs that have none of the training classes");
    return "0";
  }

  const std::vector<std::string>& classes_;
  bool renumbered_;
  std::unique_ptr<OutputFile> file_;
  Context& context_;
  Index written_ = 0;
};

/// Computes `rows_of` a tile of graphs at a time, while earlier tiles are being written.
void for_each_tile(
    const GraphStream& graphs, Index tile_size, const std::string& label,
    const std::function<Matrix(std::span<const Graph>)>& rows_of,
    const std::function<void(std::span<const Graph>, std::span<const double>)>& write,
    Context& context) {
  const auto progress = context.progress(label, graphs.size());
  // Threads and ranks wait for each other after a batch, so it has many tiles.
  graphs.for_each_batch(8 * GraphStream::kDefaultBatch, [&](std::span<const Graph> batch) {
    const auto tile = [&](Index number) {
      const Index first = number * tile_size;
      return batch.subspan(first, std::min(tile_size, std::ssize(batch) - first));
    };
    const auto compute = [&](Index number) { return rows_of(tile(number)).take_values(); };
    const auto collect = [&](Index number, std::span<const double> values) {
      write(tile(number), values);
      progress->advance(std::ssize(tile(number)));
    };
    context.run({.label = "",
                 .count = (std::ssize(batch) + tile_size - 1) / tile_size,
                 .compute = compute,
                 .collect = collect,
                 .only_for_files = true});
  });
}

constexpr Index kMostGraphsInTile = 32;
constexpr Index kMostValuesInTile = Index{1} << 18;

void write_kernel_rows(const KernelModel& model, const GraphStream& graphs,
                       const ApplyOptions& options, Outputs& outputs, Context& context) {
  const Index columns = model.training_size();
  std::vector<std::string> header;
  if (options.csv) {
    header = numbered_header({"graph"}, "training", columns);
    if (model.training().size() == columns) {
      std::ranges::copy(model.training().ids, header.begin() + 1);
    }
  }
  RowWriter matrix(outputs, "matrix", columns, header);
  std::optional<LibsvmRows> libsvm;
  if (options.libsvm) {
    libsvm.emplace(model.training().classes, outputs, context);
  }
  model.for_each_row(graphs, context, [&](const Graph& graph, std::span<const double> row) {
    matrix.append(row, {graph.id});
    if (libsvm) {
      libsvm->append(graph, row);
    }
  });
  matrix.commit();
  if (libsvm) {
    libsvm->commit();
  }
}

void write_kernel_node_embeddings(const KernelModel& model, const GraphStream& graphs, bool csv,
                                  Outputs& outputs, Context& context) {
  std::vector<std::string> header = model.node_embedding_columns();
  const Index columns = std::ssize(header);
  if (columns == 0) {
    return;
  }
  header.insert(header.begin(), {"graph", "node"});
  RowWriter file(outputs, "node_embeddings", columns, csv ? header : std::vector<std::string>());
  const auto write = [&](std::span<const Graph> tile, std::span<const double> values) {
    for (const Graph& graph : tile) {
      for (Index node = 0; node < graph.nodes(); ++node) {
        file.append(values.first(columns), {graph.id, graph.node_id(node)});
        values = values.subspan(columns);
      }
    }
  };
  for_each_tile(
      graphs, kMostGraphsInTile, "node embeddings",
      [&](auto tile) { return model.node_embeddings(tile, context); }, write, context);
  file.commit();
}

}  // namespace

TrainingSet::TrainingSet(std::span<const Graph> graphs) : classes(distinct_classes(graphs)) {
  if (graphs.empty()) {
    throw InputError("a kernel needs at least one training graph, and there is none");
  }
  std::ranges::transform(graphs, std::back_inserter(ids), &Graph::id);
}

TrainingSet::TrainingSet(const Archive& saved)
    : ids(saved.texts("training_ids")), classes(saved.texts("training_classes")) {
  Archive::require(!ids.empty(), "it has no training graphs");
}

Archive TrainingSet::save() const {
  Archive saved;
  saved.put_value("training_ids", ids);
  saved.put_value("training_classes", classes);
  return saved;
}

GraphKernel::~GraphKernel() = default;
KernelOfDistance::~KernelOfDistance() = default;
KernelModel::~KernelModel() = default;

std::vector<double> KernelModel::self_values(std::span<const Graph> /*graphs*/,
                                             Context& /*context*/) const {
  return {};
}

std::vector<double> KernelModel::diagonal(std::span<const Graph> training, Context& context) const {
  constexpr Index kRowsAtOnce = 256;
  std::vector<double> values = self_values(training, context);
  for (Index first = std::ssize(values); first < std::ssize(training); first += kRowsAtOnce) {
    const Matrix part =
        rows(training.subspan(first, std::min(kRowsAtOnce, std::ssize(training) - first)), context);
    for (Index i = 0; i < part.rows(); ++i) {
      values.push_back(part(i, first + i));
    }
  }
  return values;
}

std::vector<std::string> KernelModel::node_embedding_columns() const { return {}; }

Matrix KernelModel::node_embeddings(std::span<const Graph> /*graphs*/, Context& /*context*/) const {
  return {};
}

void KernelModel::for_each_row(
    const GraphStream& graphs, Context& context,
    const std::function<void(const Graph&, std::span<const double>)>& visit) const {
  const Index columns = training_size();
  const auto visit_tile = [&](std::span<const Graph> tile, std::span<const double> values) {
    for (Index i = 0; i < std::ssize(tile); ++i) {
      visit(tile[i], values.subspan(i * columns, columns));
    }
  };
  for_each_tile(
      graphs, std::clamp<Index>(kMostValuesInTile / (columns + 1), 1, kMostGraphsInTile),
      "kernel rows", [&](auto tile) { return rows(tile, context); }, visit_tile, context);
}

Value KernelModel::apply(const GraphStream& graphs, const ApplyOptions& options, Outputs& outputs,
                         Context& context) const {
  write_kernel_rows(*this, graphs, options, outputs, context);
  if (options.node_embeddings) {
    write_kernel_node_embeddings(*this, graphs, options.csv, outputs, context);
  }
  return Value::map({{"graphs", graphs.size()}});
}

Representation KernelModel::representation_of(std::span<const Graph> graphs,
                                              Context& context) const {
  return {Representation::Kind::kKernel, rows(graphs, context)};
}

Matrix KernelModel::embed_nodes(const GraphStream& graphs, Context& context) const {
  return node_embeddings(graphs.all(), context);
}

MethodAbilities GraphKernel::abilities() const {
  MethodAbilities can = Trainable::abilities();
  can.rows = MethodAbilities::Rows::kKernel;
  can.pairwise = pairwise();
  can.embeds_nodes = embeds_nodes();
  return can;
}

MethodAbilities KernelOfDistance::abilities() const {
  MethodAbilities can = GraphKernel::abilities();
  can.distance = &distance();
  return can;
}

const KernelModel& KernelModel::of(const Model& model) {
  return dynamic_cast<const KernelModel&>(model);
}

}  // namespace gromlet
