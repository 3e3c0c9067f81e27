#include "fitted.hpp"

#include <gromlet/blame.hpp>
#include <gromlet/dictionary_figures.hpp>
#include <gromlet/interfaces/graph_embedding.hpp>
#include <gromlet/interfaces/graph_kernel.hpp>
#include <gromlet/interfaces/task.hpp>

#include "host/data/data_memory.hpp"
#include "host/data/lookalike.hpp"
#include "host/run/data_check.hpp"
#include "host/run/planned_candidate.hpp"
#include "host/run/saved_method.hpp"
#include "planning.hpp"
#include "report/figure_svg.hpp"

namespace gromlet::python {
namespace {

constexpr const char* kClassType = "python_class_type";

host::MethodPlan plan_saved(const Session& session, host::ModelFile saved, const Value& changes) {
  return planned(session.registry(), [&](const host::Builder& builder) {
    return host::plan_saved_method(changes, std::make_shared<host::ModelFile>(std::move(saved)),
                                   builder);
  });
}

const Trainable& trainable(const host::Built& method) {
  if (!method.component->abilities().fits) {
    throw InputError(method.name + " is a distance, and has no model");
  }
  return method.as<Trainable>();
}

}  // namespace

Fitted::Fitted(host::Built method, const std::vector<host::Built>& steps,
               host::FeatureChain features, long seed, Value data)
    : method_(std::move(method)),
      steps_(host::resolved_features(steps)),
      features_(std::move(features)),
      seed_(seed),
      data_(std::move(data)) {}

Fitted Fitted::fit(Session& session, const Value& method, const GraphList& graphs, long seed) {
  const host::MethodPlan plan = planned(session.registry(), [&](const host::Builder& builder) {
    return host::plan_method(method, nullptr, builder);
  });
  if (plan.saved) {
    throw InputError("an estimator takes no 'model'; open a model file with gromlet.load()");
  }
  host::Runtime runtime = session.runtime(seed);
  const host::Dataset data(graphs.plan(plan.parts_used()), runtime);
  host::warn_of_ignored_parts(plan.method.name, plan.parts_used(), data, runtime);
  const std::vector<host::Built> steps = host::feature_steps(plan, session.registry(), data);
  trainable(plan.method).check_data(data.outline());
  for (const host::Built& step : steps) {
    step.component->check_data(data.outline());
  }
  Fitted fitted(plan.method, steps, {steps, data, runtime, plan.method.parts}, seed,
                host::remember_data(data));
  const host::FeaturedStream featured(data, fitted.features_, runtime);
  fitted.model_ = host::fit_and_judge(trainable(plan.method), featured, runtime);
  fitted.census_ = fitted.model_->census_of(featured, runtime);
  return fitted;
}

Fitted Fitted::load(Session& session, const std::string& npz, const std::string& name) {
  host::ModelFile contents = host::from_npz(npz, name);
  const Value class_type = contents.model.values.take(kClassType);
  host::SavedMethod saved = host::SavedMethod::open(std::move(contents), name, session.registry());
  const host::MethodPlan& plan = saved.plan;
  Fitted fitted(plan.method, plan.features.value_or(std::vector<host::Built>()),
                std::move(saved.features), plan.saved->seed, plan.saved->data);
  fitted.census_ = plan.saved->census;
  fitted.task_ = std::move(saved.task);
  fitted.model_ = std::move(saved.model);
  fitted.class_type_ = class_type.is_text() ? class_type.text() : "";
  return fitted;
}

Fitted Fitted::resumed(Session& session, const Value& changes, const GraphList& graphs) const {
  const host::MethodPlan plan = plan_saved(session, contents(), changes);
  Fitted fitted(plan.method, plan.features.value(), features_, seed_, data_);
  with_features(session, graphs, [&](const GraphStream& stream, Context& context) {
    fitted.model_ = trainable(plan.method).resume(plan.saved->model, stream, context);
  });
  return fitted;
}

host::ModelFile Fitted::contents() const {
  return {method_.resolved,
          steps_,
          seed_,
          model_->save(),
          features_.fitted(),
          data_,
          task_ ? Value::map({{"use", task_.name}}) : Value(),
          census_};
}

std::string Fitted::to_npz(const std::string& class_type) const {
  host::ModelFile file = contents();
  if (!class_type.empty()) {
    file.model.put_value(kClassType, class_type);
  }
  return host::to_npz(file);
}

Value Fitted::facts() const {
  const Value metrics = model_->metrics();
  Value classes =
      task_ && metrics.find("classes") != nullptr ? metrics.at("classes") : Value::list();
  if (!task_ && method_.component->abilities().has_atoms) {
    classes = dictionary().classes();
  }
  return Value::map({{"method", method_.resolved},
                     {"features", steps_},
                     {"seed", seed_},
                     {"interface", task_ ? "predictor" : method_.interface},
                     {"metrics", metrics},
                     {"class_type", class_type_},
                     {"classes", classes}});
}

const DictionaryModel& Fitted::dictionary() const { return DictionaryModel::of(*model_); }

void Fitted::with_features(Session& session, const GraphList& graphs,
                           const std::function<void(const GraphStream&, Context&)>& work) const {
  host::Runtime runtime = session.runtime(seed_);
  const host::Dataset data(graphs.plan(features_.parts_used()), runtime);
  host::warn_if_unlike(data_, data, runtime);
  work(host::FeaturedStream(data, features_, runtime), runtime);
}

Arrays Fitted::encode(Session& session, const GraphList& graphs) const {
  const DictionaryModel& model = dictionary();
  Arrays arrays;
  const auto keep = [&](const Graph& /*graph*/, const Encoding& encoding) {
    arrays["embedding"].append_row(model.graph_embedding(encoding));
    arrays["posterior"].append_row(encoding.posterior);
    arrays["distances"].append_row(encoding.distances);
    arrays["class_probabilities"].append_row(model.class_probabilities(encoding));
    arrays["log_likelihood"].append_row({&encoding.log_likelihood, 1});
  };
  with_features(session, graphs, [&](const GraphStream& stream, Context& context) {
    model.for_each_encoding(stream, false, context, keep);
  });
  return arrays;
}

std::vector<std::string> Fitted::column_names() const {
  if (const auto* embedding = dynamic_cast<const EmbeddingModel*>(model_.get())) {
    return embedding->column_names();
  }
  const auto* kernel = dynamic_cast<const KernelModel*>(model_.get());
  if (kernel == nullptr) {
    return {};
  }
  return kernel->training().size() > 0 ? kernel->training().ids
                                       : numbered_header({}, "training", kernel->training_size());
}

Matrix Fitted::rows(Session& session, const GraphList& graphs) const {
  Matrix rows;
  with_features(session, graphs, [&](const GraphStream& stream, Context& context) {
    const auto* kernel = dynamic_cast<const KernelModel*>(model_.get());
    if (kernel == nullptr) {
      rows = blaming(*method_.component,
                     [&] { return model_->representation_of(stream.all(), context).values; });
      return;
    }
    const KernelModel& model = *kernel;
    rows = Matrix(stream.size(), model.training_size());
    Index next = 0;
    model.for_each_row(stream, context, [&](const Graph& /*graph*/, std::span<const double> row) {
      std::ranges::copy(row, rows.row(next++).begin());
    });
  });
  return rows;
}

Matrix Fitted::node_embeddings(Session& session, const GraphList& graphs) const {
  if (!method_.component->abilities().embeds_nodes) {
    throw InputError(method_.name + " does not embed nodes");
  }
  Matrix rows;
  with_features(session, graphs, [&](const GraphStream& stream, Context& context) {
    rows = model_->embed_nodes(stream, context);
  });
  return rows;
}

std::string Fitted::draw(Session& session, const GraphList* graphs) const {
  Figure figure;
  if (graphs == nullptr) {
    host::Runtime runtime = session.runtime(seed_);
    figure = DictionaryFigures(dictionary(), 0, runtime).atoms();
    figure.title = "Atoms";
    figure.caption = "Each is shown as a graph and as its structure matrix.";
    figure.columns = 4;
  } else {
    with_features(session, *graphs, [&](const GraphStream& stream, Context& context) {
      DictionaryFigures figures(dictionary(), stream.size(), context);
      dictionary().for_each_encoding(stream, false, context, [&](auto& graph, auto& encoding) {
        figures.see(graph, encoding, encoding.posterior);
      });
      figure = figures.atoms();
    });
  }
  return report::draw_figure(figure).svg;
}

}  // namespace gromlet::python
