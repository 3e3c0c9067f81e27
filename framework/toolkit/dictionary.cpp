#include <algorithm>
#include <gromlet/dictionary_figures.hpp>
#include <gromlet/interfaces/task.hpp>
#include <gromlet/toolkit/atom_profile.hpp>
#include <gromlet/toolkit/pooling.hpp>

namespace gromlet {
namespace {

Index total_nodes(const std::vector<Atom>& atoms) {
  Index total = 0;
  for (const Atom& atom : atoms) {
    total += atom.nodes();
  }
  return total;
}

/// predictions.csv, and the accuracy on the graphs whose class is known.
class Predictions {
 public:
  Predictions(Outputs& outputs, std::vector<std::string> classes)
      : classes_(std::move(classes)), file_(outputs, "predictions.csv", header()) {}

  void add(const Graph& graph, const std::vector<double>& probabilities) {
    const std::string& predicted =
        classes_[std::ranges::max_element(probabilities) - probabilities.begin()];
    file_.text(graph.id).text(predicted).text(graph.graph_class.value_or(""));
    file_.numbers(probabilities).end_row();
    known_ += graph.graph_class ? 1 : 0;
    agreeing_ += graph.graph_class == predicted ? 1 : 0;
  }

  void commit(Value& metrics) {
    file_.commit();
    if (known_ > 0) {
      // Not called accuracy: the model may have been trained on these very classes.
      metrics.set("class_agreement", static_cast<double>(agreeing_) / known_);
    }
  }

 private:
  std::vector<std::string> header() const {
    std::vector<std::string> titles = {"graph", "predicted", "class"};
    for (const std::string& name : classes_) {
      titles.push_back("probability_" + name);
    }
    return titles;
  }

  std::vector<std::string> classes_;
  CsvWriter file_;
  Index known_ = 0;
  Index agreeing_ = 0;
};

}  // namespace

Dictionary::~Dictionary() = default;
DictionaryModel::~DictionaryModel() = default;

std::vector<double> DictionaryModel::graph_embedding(const Encoding& encoding) const {
  return encoding.posterior;
}

Matrix DictionaryModel::node_embeddings(const Graph& graph, const Encoding& encoding) const {
  Matrix rows(graph.nodes(), total_nodes(atoms()));
  for (Index node = 0; node < graph.nodes(); ++node) {
    Index column = 0;
    for (Index k = 0; k < std::ssize(encoding.couplings); ++k) {
      for (const double share : encoding.couplings[k].row(node)) {
        rows(node, column++) = encoding.posterior[k] * share;
      }
    }
  }
  return rows;
}

std::vector<std::string> DictionaryModel::classes() const { return {}; }

std::vector<double> DictionaryModel::class_probabilities(const Encoding& /*encoding*/) const {
  return {};
}

void DictionaryModel::for_each_encoding(
    const GraphStream& graphs, bool with_couplings, Context& context,
    const std::function<void(const Graph&, const Encoding&)>& visit) const {
  const auto progress = context.progress("embedding", graphs.size());
  graphs.for_each_batch(GraphStream::kDefaultBatch, [&](std::span<const Graph> batch) {
    const std::vector<Encoding> encodings = encode(batch, with_couplings, context);
    for (Index i = 0; i < std::ssize(batch); ++i) {
      visit(batch[i], encodings[i]);
    }
    progress->advance(std::ssize(batch));
  });
}

Value DictionaryModel::apply(const GraphStream& graphs, const ApplyOptions& options,
                             Outputs& outputs, Context& context) const {
  const auto open = [&](std::optional<RowWriter>& writer, const char* stem, Index columns,
                        const std::vector<std::string>& ids) {
    if (!writer) {
      writer.emplace(outputs, stem, columns,
                     options.csv ? numbered_header(ids, "e", columns) : std::vector<std::string>());
    }
  };
  std::optional<RowWriter> graph_rows;
  std::optional<RowWriter> node_rows;
  std::optional<Predictions> predictions;
  if (!classes().empty()) {
    predictions.emplace(outputs, classes());
  }
  const auto figures = outputs.wants_figures()
                           ? std::make_shared<DictionaryFigures>(*this, graphs.size(), context)
                           : nullptr;
  double log_likelihood = 0;
  Index unconverged = 0;
  Census census(*this);

  for_each_encoding(graphs, options.node_embeddings || options.census != nullptr, context,
                    [&](const Graph& graph, const Encoding& encoding) {
                      const std::vector<double> embedding = graph_embedding(encoding);
                      open(graph_rows, "graph_embeddings", std::ssize(embedding), {"graph"});
                      graph_rows->append(embedding, {graph.id});
                      if (options.node_embeddings) {
                        const Matrix rows = node_embeddings(graph, encoding);
                        open(node_rows, "node_embeddings", rows.columns(), {"graph", "node"});
                        for (Index node = 0; node < rows.rows(); ++node) {
                          node_rows->append(rows.row(node), {graph.id, graph.node_id(node)});
                        }
                      }
                      if (predictions) {
                        predictions->add(graph, class_probabilities(encoding));
                      }
                      if (figures) {
                        figures->see(graph, encoding, embedding);
                      }
                      if (options.census != nullptr) {
                        census.add(graph, encoding);
                      }
                      log_likelihood += encoding.log_likelihood;
                      unconverged += encoding.unconverged;
                    });

  Value metrics = Value::map({{"graphs", graphs.size()},
                              {"embedding_log_likelihood", log_likelihood},
                              {"solves_stopped_short", unconverged}});
  for (auto* writer : {&graph_rows, &node_rows}) {
    if (*writer) {
      (*writer)->commit();
    }
  }
  if (options.census != nullptr) {
    *options.census = census.save();
  }
  if (predictions) {
    predictions->commit(metrics);
  }
  if (figures) {
    outputs.add_figure([figures] { return figures->atoms(); });
    outputs.add_figure([figures] { return figures->embedding(); });
  }
  return metrics;
}

Representation DictionaryModel::representation_of(std::span<const Graph> graphs,
                                                  Context& context) const {
  Representation result;
  const std::vector<std::string> names = classes();
  const bool pools = std::ssize(graphs) <= kMostPooledGraphs;
  DictionaryFigures figures(*this, std::ssize(graphs), context);
  const auto add_row = [&](const Graph& graph, const Encoding& encoding) {
    const std::vector<double> embedding = graph_embedding(encoding);
    result.values.append_row(embedding);
    figures.see(graph, encoding, embedding);
    if (pools) {
      result.pooled.append_row(pooled_row(graph, encoding.couplings));
    }
    if (!names.empty()) {
      const std::vector<double> chances = class_probabilities(encoding);
      result.predicted.push_back(names[std::ranges::max_element(chances) - chances.begin()]);
    }
  };
  for_each_encoding(GraphSpan(graphs), pools, context, add_row);
  result.figures = {figures.atoms(), figures.embedding()};
  return result;
}

Matrix DictionaryModel::embed_nodes(const GraphStream& graphs, Context& context) const {
  Matrix all;
  for_each_encoding(graphs, true, context, [&](const Graph& graph, const Encoding& encoding) {
    const Matrix rows = node_embeddings(graph, encoding);
    for (Index node = 0; node < rows.rows(); ++node) {
      all.append_row(rows.row(node));
    }
  });
  return all;
}

MethodAbilities Dictionary::abilities() const {
  MethodAbilities can = Trainable::abilities();
  can.rows = MethodAbilities::Rows::kEmbedding;
  can.embeds_nodes = can.has_atoms = true;
  return can;
}

const DictionaryModel& DictionaryModel::of(const Model& model) {
  return dynamic_cast<const DictionaryModel&>(model);
}

}  // namespace gromlet
