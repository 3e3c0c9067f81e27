#include "functions.hpp"

#include <cmath>
#include <gromlet/interfaces/feature_step.hpp>
#include <gromlet/interfaces/generation_kernel.hpp>
#include <gromlet/toolkit/feature_map.hpp>
#include <gromlet/toolkit/pairwise_kit.hpp>
#include <gromlet/toolkit/vocabulary.hpp>
#include <gromlet/words.hpp>
#include <set>

namespace gromlet::python {
namespace {

/// A Python object that threads without the GIL may copy and drop.
using Shared = std::shared_ptr<py::object>;

Shared shared(py::object object) {
  return {new py::object(std::move(object)), [](py::object* kept) {
            const py::gil_scoped_acquire gil;
            delete kept;
          }};
}

/// Runs `work` with the GIL. The package has put the traceback into the exception's message.
template <class Work>
auto in_python(const Work& work) {
  const py::gil_scoped_acquire gil;
  try {
    return work();
  } catch (const py::error_already_set& error) {
    const std::string message = host_text(py::str(error.value()));
    if (error.matches(PyExc_ValueError)) {
      throw InputError(message);
    }
    throw std::runtime_error(message);
  }
}

/// What a component knows of its function without the GIL.
struct Function {
  Shared plugin;
  Value parameters;
  bool symmetric = true;
};

template <class Base>
class Calling : public Base {
 public:
  explicit Calling(Function function) : function_(std::move(function)) {}

  void declare(Schema& schema) override {
    static const std::map<std::string, Parameter::Type> kTypes = {
        {"boolean", Parameter::Type::kBoolean},
        {"integer", Parameter::Type::kInteger},
        {"real", Parameter::Type::kReal},
        {"text", Parameter::Type::kText},
        {"any", Parameter::Type::kAny}};
    Base::declare(schema);
    for (const Value& declared : function_.parameters.items()) {
      const std::string& name = declared.at("name").text();
      Parameter& added = schema.parameter(name.c_str(), arguments_[name] = declared.at("default"),
                                          declared.at("help").text().c_str());
      added.type = kTypes.at(declared.at("type").text());
      added.is_required = declared.at("required").boolean();
    }
  }

  GraphParts parts_used() const override {
    return std::is_same_v<Base, GenerationKernel> ? GraphParts()
                                                  : GraphParts::all().without({.responses = true});
  }

 protected:
  /// Calls a method of gromlet._functions.Bound.
  template <class Result, class... Arguments>
  Result call(const char* method, const Arguments&... arguments) const {
    return in_python([&] {
      if (!bound_) {  // The GIL guards it.
        bound_ = shared(function_.plugin->attr("bind")(arguments_));
      }
      const Shared bound = bound_;
      py::object result = bound->attr(method)(arguments...);
      if constexpr (std::is_same_v<Result, Shared>) {
        return shared(std::move(result));
      } else {
        return result.cast<Result>();
      }
    });
  }

  Function function_;

 private:
  std::map<std::string, Value> arguments_;
  mutable Shared bound_;
};

struct CalledFeatureMap final : Calling<FeatureMap> {
  using Calling::Calling;

  void count(const Graph& graph, FeatureCounts& counts) const override {
    const auto [names, amounts] =
        call<std::pair<std::vector<std::string>, std::vector<double>>>("counts", graph);
    if (names.empty()) {
      counts.add_vector(amounts);
    }
    for (std::size_t at = 0; at < names.size(); ++at) {
      counts.add(names[at], amounts[at]);
    }
  }
};

template <template <class> class Pairwise>
struct CalledPairwise : Calling<Pairwise<Shared>> {
  using Calling<Pairwise<Shared>>::Calling;

  Shared summarize(const Graph& graph) const override {
    return this->template call<Shared>("summary", graph);
  }
  double compare(const Shared& first, const Shared& second, Context& context) const override {
    context.check_interrupt();
    return this->template call<double>("compare", *first, *second);
  }
};

struct CalledDistance final : CalledPairwise<PairwiseDistance> {
  using CalledPairwise::CalledPairwise;
  bool symmetric() const override { return function_.symmetric; }
};

/// Numbers become dense columns, and texts one-hot columns.
struct CalledFeatureStep final : Calling<FeatureStep> {
  using Calling::Calling;
  using Columns = std::pair<Matrix, std::vector<std::string>>;

  Archive fit(const GraphStream& graphs, Context& /*context*/) const override {
    std::set<std::string> words;
    std::optional<Index> width;
    graphs.for_each([&](const Graph& graph) {
      if (width.value_or(0) == 0) {  // Numbers need no second look.
        const auto [numbers, labels] = call<Columns>("columns", graph);
        width = numbers.columns();
        words.insert(labels.begin(), labels.end());
      }
    });
    Archive fitted;
    fitted.put_value("width", width.value_or(0));
    fitted.put_value("words", std::vector(words.begin(), words.end()));
    return fitted;
  }

  Transform transform(const Archive& fitted) const override {
    return [this, width = fitted.value("width").integer(),
            vocabulary = Vocabulary(fitted.texts("words"))](Graph& graph) {
      const auto [numbers, labels] = call<Columns>("columns", graph);
      if (numbers.columns() != width) {
        throw InputError(title() + " gives graph " + in_quotes(graph.id) + " " +
                         counted(numbers.columns(), "numeric column") + ", but the first graph " +
                         std::to_string(width));
      }
      if (labels.empty()) {
        graph.features.append_dense(numbers);
      } else {
        vocabulary.append_columns(labels, graph.features);
      }
    };
  }
};

struct CalledGenerationKernel final : Calling<GenerationKernel> {
  using Calling::Calling;
  double cost(double distance, double sigma) const override {
    return call<double>("cost", distance, sigma);
  }
  double slope(double distance, double sigma) const override {
    return call<double>("slope", distance, sigma);
  }
};

template <class Called>
void set_factory(host::Registered& registered, const Function& function) {
  registered.interface = Called::kInterface;
  registered.factory = [function] { return new Called(function); };
}

}  // namespace

void add_function(host::Registry& registry, const py::object& plugin) {
  static const std::map<std::string, void (*)(host::Registered&, const Function&)> kKinds = {
      {"feature_map", set_factory<CalledFeatureMap>},
      {"kernel", set_factory<CalledPairwise<PairwiseKernel>>},
      {"distance", set_factory<CalledDistance>},
      {"features", set_factory<CalledFeatureStep>},
      {"generation_kernel", set_factory<CalledGenerationKernel>}};
  host::Registered registered;
  registered.name = host_text(plugin.attr("name"));
  registered.summary = host_text(plugin.attr("summary"));
  registered.library = host_text(plugin.attr("file"));
  kKinds.at(host_text(plugin.attr("kind")))(
      registered,
      {shared(plugin), to_value(plugin.attr("parameters")), plugin.attr("symmetric").cast<bool>()});
  registry.add(std::move(registered));
}

void load_script(host::Registry& registry, const std::string& file) {
  in_python([&] {
    for (const py::handle plugin :
         py::module_::import("gromlet._functions").attr("load")(python_text(file))) {
      add_function(registry, py::reinterpret_borrow<py::object>(plugin));
    }
  });
}

}  // namespace gromlet::python
