// Components of kinds that the built-in tasks and the report have never heard of.

#include <gromlet/formats/record_source.hpp>
#include <gromlet/interfaces/task.hpp>
#include <gromlet/plugin.hpp>

namespace gromlet {
namespace {

/// Embeds a graph by its size, and reports whether it could see any details.
class SizeModel final : public Model {
  Archive save() const override { return {}; }
  Value apply(const GraphStream& graphs, const ApplyOptions& /*options*/, Outputs& /*outputs*/,
              Context& /*context*/) const override {
    return Value::map({{"sees_details", graphs.all().front().details != nullptr}});
  }
  Representation representation_of(std::span<const Graph> graphs,
                                   Context& /*context*/) const override {
    Representation sizes;
    for (const Graph& graph : graphs) {
      sizes.values.append_row({{1.0 * graph.nodes(), 100.0 / graph.nodes()}});
    }
    return sizes;
  }
};

class SizeEmbedding final : public Trainable {
 public:
  static constexpr const char* kInterface = "size-embedding";
  MethodAbilities abilities() const override {
    return {.rows = MethodAbilities::Rows::kEmbedding, .fits = true};
  }
  std::unique_ptr<Model> fit(const GraphStream& /*graphs*/, Context& /*context*/) const override {
    return std::make_unique<SizeModel>();
  }
  std::unique_ptr<Model> load(const Archive& /*saved*/) const override {
    return std::make_unique<SizeModel>();
  }
};

class Loss final : public Task {
  std::optional<std::string> refuses(const Component& /*method*/) const override { return {}; }
  Value run(Job& job) const override {
    return Value::map({{"loss", job.method().abilities().fits ? 12.5 : 40.5}});
  }
  std::vector<DeclaredScore> declared_scores(const Value& /*metrics*/) const override {
    return {{.metric = "loss",
             .better = DeclaredScore::Better::kLower,
             .chance = 50,
             .is_fraction = false}};
  }
};

/// It had a key `directed` before its base class did.
class OwnKey final : public formats::RecordSource {
  void declare(Schema& schema) override {
    RecordSource::declare(schema);
    schema.parameter("directed", nodes_, "The number of nodes.");
  }
  int recognizes(const formats::DataFile& /*file*/, std::string_view /*head*/) const override {
    return 0;
  }
  void parse(const formats::DataFile& /*file*/, const std::vector<formats::DataFile>& /*others*/,
             formats::Records& records, GraphSink& /*sink*/) const override {
    records.add_graph(1);
    records.add_numbered_nodes(nodes_, 0, 1);
  }

  int nodes_ = 1;
};

GROMLET_COMPONENT(SizeEmbedding, "sizes", "A method of a new kind.");
GROMLET_COMPONENT(Loss, "loss", "A score for which lower is better.");
GROMLET_COMPONENT(OwnKey, "own-key", "A source with a key that its base class has too.");

}  // namespace
}  // namespace gromlet
