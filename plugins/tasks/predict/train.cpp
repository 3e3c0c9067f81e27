#include <algorithm>
#include <gromlet/graph_details.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/toolkit/classes.hpp>
#include <gromlet/toolkit/representation.hpp>
#include <gromlet/words.hpp>

#include "outcome.hpp"
#include "predictor.hpp"

namespace gromlet::predict {
namespace {

class Train final : public Tuning {
 public:
  Train() : Tuning("learner") {}
  bool yields_its_name() const override { return true; }

  void declare(Schema& schema) override {
    schema
        .parameter("predict", predict_,
                   "auto is the responses if there are any, and else the class.")
        .one_of({"auto", "class", "response"});
    declare_tuning(schema, {"auto", "svm", "ridge", "neighbors"},
                   {"auto", "accuracy", "balanced_accuracy", "roc_auc", "average_precision", "mcc",
                    "rmse", "mae"});
    declare_class_weights(schema);
  }

  std::optional<std::string> refuses(const Component& /*method*/) const override {
    return std::nullopt;
  }

  void check_job(const Component& method, const DataOutline& data) const override {
    const Targets targets = targets_in(data.graphs.all());
    const bool has_landmarks = landmarks_for(method, std::ssize(targets.labeled)) > 0;
    grid_.settings(method, targets,
                   has_landmarks ? Grid::Rows::kOfLandmarks : Grid::Rows::kOfModel);
    if (metric_ != "auto" && targets.are_classes == (metric_ == "rmse" || metric_ == "mae")) {
      throw InputError("the metric " + in_quotes(metric_) + " does not suit " +
                       (targets.are_classes ? "classes" : "responses"));
    }
    require_pairs_fit(method, data);
  }

  Value run(Job& job) const override {
    const auto graphs = job.plain_graphs();
    const Targets targets = targets_in(graphs);
    std::vector<Fold> whole(1);
    whole[0].split.training = targets.labeled;
    add_inner_splits(whole, targets, groups_of(job), job.context());
    if (whole[0].inner.empty()) {
      throw InputError("the labelled graphs are all in one group, so no fold can judge the others");
    }
    CrossValidation choice = validation(job, targets);
    choice.through_models = true;
    choice.metric = metric_ != "auto" ? metric_ : (targets.are_classes ? "accuracy" : "rmse");
    const Verdict verdict = choice.run(whole).front();
    const Machine machine =
        Learner(verdict.view, whole[0].split, targets, job.context()).fit(verdict.setting);

    const std::vector<int> basis = verdict.view.graphs_by_column();
    job.save_predictor("predictor.npz", *job.candidates()[verdict.candidate],
                       select_graphs(graphs, basis),
                       save_predictor(verdict, machine, targets, graphs));
    Value metrics = Value::map({{"graphs", targets.labeled.size()},
                                {"predicts", targets.are_classes ? "class" : join(targets.names)},
                                {"learner", verdict.setting.learner},
                                {"inner_" + choice.metric,
                                 targets.are_classes ? verdict.inner_merit : -verdict.inner_merit},
                                {"chosen", choices_of(verdict, job, learner_key_)}});
    if (basis.size() < targets.labeled.size()) {
      metrics.set("landmarks", basis.size());
    }
    if (!verdict.parts.is_null()) {
      metrics.set("parts", verdict.parts);
    }
    return metrics;
  }

  /// Its own score has made the choices, so it rates nothing.
  std::vector<DeclaredScore> declared_scores(const Value& /*metrics*/) const override { return {}; }

  std::unique_ptr<Model> load_predictor(const Component& method,
                                        const Archive& learned) const override {
    return open_predictor(method, learned);
  }

 private:
  Targets targets_in(std::span<const Graph> graphs) const override {
    const bool has_responses = std::ranges::any_of(graphs, [](const Graph& graph) {
      return graph.details && !graph.details->responses.empty();
    });
    const bool takes_responses = predict_ == "auto" ? has_responses || Classes(graphs).real_valued()
                                                    : predict_ == "response";
    return takes_responses ? Targets::of_responses(graphs)
                           : Targets::of_classes(graphs, class_weights_ == "balanced");
  }

  std::string predict_ = "auto";
};

GROMLET_COMPONENT(
    Train, "train",
    "Tunes and fits on all labelled graphs, and writes a predictor for 'gromlet apply'.");

}  // namespace

}  // namespace gromlet::predict
