#include <algorithm>
#include <cmath>
#include <gromlet/interfaces/graph_embedding.hpp>
#include <gromlet/interfaces/task.hpp>
#include <gromlet/memory.hpp>
#include <gromlet/toolkit/graph_archive.hpp>
#include <gromlet/toolkit/row_blocks.hpp>
#include <gromlet/words.hpp>

namespace gromlet {
namespace {

class FixedModel final : public EmbeddingModel {
 public:
  FixedModel(const FixedEmbedding& method, const FeatureShape& shape)
      : method_(method), shape_(shape) {
    constexpr double kBytesPerFeature = 16'000;  // A few hundred named columns.
    require_memory(kBytesPerFeature * shape.columns(), "the embedding's columns",
                   "give it fewer 'features'");
  }

  std::vector<std::string> column_names() const override {
    return method_.column_names(shape_.dense, shape_.indicators);
  }

  void embed(const Graph& graph, std::span<double> row, Context& /*context*/) const override {
    shape_.require({&graph, 1});
    method_.embed(graph, row);
  }

  Archive save() const override {
    Archive saved;
    shape_.save(saved);
    return saved;
  }

 private:
  const FixedEmbedding& method_;
  FeatureShape shape_;
};

Matrix embedded_rows(const EmbeddingModel& model, Index columns, std::span<const Graph> graphs,
                     Context& context) {
  const auto fill = [&](Index i, std::span<double> row) {
    model.embed(graphs[i], row, context);
    if (!std::ranges::all_of(row, [](double value) { return std::isfinite(value); })) {
      throw InputError("the embedding of graph " + in_quotes(graphs[i].id) +
                       " is not finite; scale its features and weights down");
    }
  };
  return compute_rows("embedding", std::ssize(graphs), columns, fill, context);
}

}  // namespace

EmbeddingModel::~EmbeddingModel() = default;
GraphEmbedding::~GraphEmbedding() = default;
FixedEmbedding::~FixedEmbedding() = default;

Representation EmbeddingModel::representation_of(std::span<const Graph> graphs,
                                                 Context& context) const {
  return {Representation::Kind::kEmbedding,
          embedded_rows(*this, std::ssize(column_names()), graphs, context)};
}

Value EmbeddingModel::apply(const GraphStream& graphs, const ApplyOptions& options,
                            Outputs& outputs, Context& context) const {
  std::vector<std::string> header = column_names();
  const Index columns = std::ssize(header);
  CsvWriter names(outputs, "columns.csv", {"name"});
  for (const std::string& name : header) {
    names.text(name).end_row();
  }
  names.commit();

  header.insert(header.begin(), "graph");
  RowWriter file(outputs, "graph_embeddings", columns,
                 options.csv ? header : std::vector<std::string>());
  const auto progress = context.progress("embedding", graphs.size());
  graphs.for_each_batch(GraphStream::kDefaultBatch, [&](std::span<const Graph> batch) {
    const Matrix rows = embedded_rows(*this, columns, batch, context);
    for (Index i = 0; i < rows.rows(); ++i) {
      file.append(rows.row(i), {batch[i].id});
    }
    progress->advance(rows.rows());
  });
  file.commit();
  return Value::map({{"graphs", graphs.size()}, {"columns", columns}});
}

MethodAbilities GraphEmbedding::abilities() const {
  MethodAbilities can = Trainable::abilities();
  can.rows = MethodAbilities::Rows::kEmbedding;
  can.columns_share_a_unit = true;
  return can;
}

void GraphEmbedding::review_fit(const Model& model, const GraphStream& graphs,
                                Context& context) const {
  constexpr Index kFewestToJudge = 8;
  constexpr Index kSample = 16;
  if (graphs.size() < kFewestToJudge) {
    return;
  }
  const Matrix rows = model.representation_of(sample_graphs(graphs, kSample, 1), context).values;
  for (Index i = 1; i < rows.rows(); ++i) {
    if (!std::ranges::equal(rows.row(i), rows.row(0))) {
      return;
    }
  }
  context.warn_of_flaw(
      "the graphs have the same embedding",
      "they are alike in all that it reads; give it 'features' that differ, or try another method");
}

MethodAbilities FixedEmbedding::abilities() const {
  MethodAbilities can = GraphEmbedding::abilities();
  can.pairwise = true;
  return can;
}

std::unique_ptr<Model> FixedEmbedding::fit(const GraphStream& graphs, Context& /*context*/) const {
  return std::make_unique<FixedModel>(*this,
                                      FeatureShape(sample_graphs(graphs, 1, 0).at(0).features));
}

std::unique_ptr<Model> FixedEmbedding::load(const Archive& saved) const {
  return std::make_unique<FixedModel>(*this, FeatureShape(saved));
}

}  // namespace gromlet
