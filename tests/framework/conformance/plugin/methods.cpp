#include <algorithm>
#include <cmath>
#include <gromlet/interfaces/dictionary.hpp>
#include <gromlet/interfaces/graph_embedding.hpp>
#include <gromlet/interfaces/graph_kernel.hpp>

#include "faulty.hpp"

namespace gromlet::faulty {
namespace {

/// The product of the two graphs' numbers of edges.
class EdgeKernel final : public Faulty<GraphKernel> {
  class Fit final : public KernelModel {
   public:
    Fit(const EdgeKernel& kernel, std::vector<double> edges, std::span<const Graph> graphs)
        : kernel_(kernel), edges_(std::move(edges)), graphs_(graphs) {}

    Index training_size() const override { return std::ssize(edges_); }
    Matrix rows(std::span<const Graph> graphs, Context& context) const override {
      Matrix result(std::ssize(graphs), training_size());
      for (Index i = 0; i < result.rows(); ++i) {
        for (Index j = 0; j < result.columns(); ++j) {
          const bool looks_back = kernel_.has("keeps no reference") && !graphs_.empty();
          result(i, j) =
              kernel_.size_of(graphs[i]) * (looks_back ? kernel_.size_of(graphs_[j]) : edges_[j]) -
              kernel_.when("positive semidefiniteness") + kernel_.when("symmetry", j) +
              kernel_.when("rows of one graph alone", result.rows()) +
              kernel_.when("values of two graphs alone", training_size()) +
              kernel_.when("blind to a new graph's class", graphs[i].graph_class ? 1 : 0);
        }
      }
      result(0, 0) *= 1 + kernel_.noise(&context);
      return result;
    }

    std::vector<std::string> node_embedding_columns() const override { return {"one"}; }
    Matrix node_embeddings(std::span<const Graph> graphs, Context& /*context*/) const override {
      Index nodes = 0;
      for (const Graph& graph : graphs) {
        nodes += graph.nodes();
      }
      return {nodes, 1, 1 + kernel_.when("node embeddings", nodes)};
    }

    Archive save() const override {
      std::vector<double> edges = edges_;
      edges[0] += kernel_.when("save and load");
      Archive saved;
      saved.put_vector("edges", edges);
      return saved;
    }

   private:
    const EdgeKernel& kernel_;
    std::vector<double> edges_;
    std::span<const Graph> graphs_;
  };

  double size_of(const Graph& graph) const {
    return graph.adjacency.edge_count() + when("renumbering", graph.adjacency.degree(0));
  }

  std::unique_ptr<Model> fit(const GraphStream& graphs, Context& /*context*/) const override {
    std::vector<double> edges;
    graphs.for_each([&](const Graph& graph) {
      edges.push_back(size_of(graph) +
                      when("blind to the training classes", graph.graph_class == "1" ? 1 : 0));
    });
    return std::make_unique<Fit>(*this, edges, graphs.all());
  }
  std::unique_ptr<Model> load(const Archive& saved) const override {
    return std::make_unique<Fit>(
        *this, has("damaged models") ? saved.arrays.at("edges").values : saved.vector("edges"),
        std::span<const Graph>());
  }
  bool pairwise() const override { return true; }
  bool embeds_nodes() const override { return !has("hides its nodes"); }
};

/// Fits a right kernel, but ignores the distances that it is given.
class Shortcut final : public KernelOfDistance {
  void declare(Schema& schema) override {
    schema.slot("inner", inner_, "distance-kernel", "The right one.");
  }
  std::unique_ptr<Model> fit(const GraphStream& graphs, Context& context) const override {
    return inner_->fit(graphs, context);
  }
  std::unique_ptr<Model> load(const Archive& saved) const override { return inner_->load(saved); }
  bool positive_semidefinite() const override { return false; }
  const Distance& distance() const override { return inner_->distance(); }
  Matrix rows_from(const Matrix& distances, std::span<const int> training) const override {
    return inner_->rows_from(Matrix(distances.rows(), distances.columns()), training);
  }

  Slot<KernelOfDistance> inner_;
};

class Atoms final : public Faulty<Dictionary> {
  class Fit final : public DictionaryModel {
   public:
    Fit(const Atoms& method, std::unique_ptr<Model> inner)
        : method_(method),
          owned_(std::move(inner)),
          inner_(dynamic_cast<const DictionaryModel&>(*owned_)),
          priors_(inner_.priors()) {
      priors_[0] += method.when("atoms and priors");
    }

    const std::vector<Atom>& atoms() const override { return inner_.atoms(); }
    const std::vector<double>& priors() const override { return priors_; }
    const std::vector<TraceRow>& trace() const override { return inner_.trace(); }
    const AtomDistance& distance() const override { return inner_.distance(); }
    Archive save() const override { return inner_.save(); }

    std::vector<Encoding> encode(std::span<const Graph> graphs, bool with_couplings,
                                 Context& context) const override {
      std::vector<Encoding> all = inner_.encode(graphs, with_couplings, context);
      for (std::size_t i = 0; i < all.size(); ++i) {
        all[i].posterior[0] += method_.when("posteriors");
        all[i].distances[0] += method_.when("marginals and values") +
                               method_.when("renumbering", graphs[i].adjacency.degree(0));
      }
      return all;
    }
    std::vector<double> graph_embedding(const Encoding& /*encoding*/) const override {
      return {method_.when("embeddings", NAN)};
    }
    std::vector<std::string> classes() const override { return {"0", "1"}; }
    std::vector<double> class_probabilities(const Encoding& /*encoding*/) const override {
      return {1, method_.when("class probabilities")};
    }

   private:
    const Atoms& method_;
    std::unique_ptr<Model> owned_;
    const DictionaryModel& inner_;
    std::vector<double> priors_;
  };

  void declare(Schema& schema) override {
    Faulty::declare(schema);
    schema.slot("inner", inner_, "{use: frame, atoms: 2, atom_size: 2, iterations: 1, rounds: 1}",
                "Does the work.");
  }
  std::unique_ptr<Model> fit(const GraphStream& graphs, Context& context) const override {
    return std::make_unique<Fit>(*this, inner_->fit(graphs, context));
  }
  std::unique_ptr<Model> load(const Archive& saved) const override {
    return std::make_unique<Fit>(*this, inner_->load(saved));
  }

  Slot<Dictionary> inner_;
};

class EdgeCount final : public Faulty<FixedEmbedding> {
  std::vector<std::string> column_names(Index /*dense*/, Index /*indicators*/) const override {
    return {"edges", has("column names") ? "edges" : "nodes"};
  }
  void embed(const Graph& graph, std::span<double> row) const override {
    row[0] = graph.adjacency.edge_count() + when("renumbering", graph.adjacency.degree(0));
    row[1] = graph.nodes();
  }
};

GROMLET_COMPONENT(EdgeCount, "faulty-graph-embedding", "Counts edges and nodes.");
GROMLET_COMPONENT(EdgeKernel, "faulty-graph-kernel", "Multiplies the numbers of edges.");
GROMLET_COMPONENT(Shortcut, "shortcut", "Wraps a kernel of a distance.");
GROMLET_COMPONENT(Atoms, "faulty-dictionary", "Wraps a dictionary.");

}  // namespace
}  // namespace gromlet::faulty
