#pragma once

#include <gromlet/interfaces/task.hpp>

#include "host/run/planned_candidate.hpp"

namespace gromlet::host {

/// What the jobs of one setup share. Each part is made when a job first asks for it.
class Workbench {
 public:
  Workbench(const Setup& setup, const Registry& registry, const Dataset& data, Runtime& context);

  Context& context() const { return context_; }
  const Setup& setup() const { return setup_; }
  const GraphStream& graphs();
  const Model& model();
  std::string model_file(const Archive& census);
  /// As Job::save_predictor() describes it. `task` is the resolved task.
  std::string predictor_file(const Value& task, const Candidate& candidate,
                             std::span<const Graph> training, const Archive& learned) const;
  std::vector<Graph> read_more(const std::string& path) const;
  /// Has read_more() give these graphs, whatever its path.
  void lend_more(DataPlan plan) { more_ = std::move(plan); }

  const Dataset& data() const { return data_; }
  std::vector<const Candidate*> candidates() const;
  /// The only candidate, or the best on the labelled graphs. graphs() and model() are its.
  const PlannedCandidate& candidate();

  /// Forgets whether the job before asked for candidate().
  void begin_job() { job_uses_choice_ = false; }
  /// The method's parameters and features, with the values that `auto` took if it was fitted. Tuned
  /// values stay lists if the present job chose among them in its folds.
  Value parameters() const;

 private:
  Index tune();

  const Setup& setup_;
  const Registry& registry_;
  const Dataset& data_;
  Runtime& context_;
  std::vector<PlannedCandidate> candidates_;
  const PlannedCandidate* chosen_ = nullptr;
  bool job_uses_choice_ = false;
  std::optional<FeatureChain> features_;
  std::optional<FeaturedStream> graphs_;
  std::unique_ptr<Model> model_;
  DataPlan more_;
};

/// The Job that a task sees.
class WorkbenchJob final : public Job {
 public:
  WorkbenchJob(Workbench& workbench, Outputs& outputs, const Built& task)
      : workbench_(workbench), outputs_(outputs), task_(task) {
    workbench.begin_job();
  }

  Context& context() override { return workbench_.context(); }
  Outputs& outputs() override { return outputs_; }
  const Component& method() const override { return workbench_.candidate().method(); }
  const GraphStream& graphs() override { return workbench_.graphs(); }
  const Model& model() override { return workbench_.model(); }
  void save_model(const std::string& name) override {
    save_model_with(name, model().census_of(graphs(), context()));
  }
  void save_model_with(const std::string& name, const Archive& census) override {
    outputs_.write_text(name, workbench_.model_file(census));
  }
  std::span<const Graph> plain_graphs() override { return workbench_.data().all(); }
  std::vector<const Candidate*> candidates() override { return workbench_.candidates(); }
  const Candidate& candidate() override { return workbench_.candidate(); }
  std::vector<Graph> read_more(const std::string& path) override {
    return workbench_.read_more(path);
  }
  void save_predictor(const std::string& name, const Candidate& candidate,
                      std::span<const Graph> training, const Archive& learned) override {
    outputs_.write_text(name,
                        workbench_.predictor_file(task_.resolved, candidate, training, learned));
  }
  Archive saved_census() override {
    const auto& saved = workbench_.candidate().plan().saved;
    return saved ? saved->census : Archive();
  }

 private:
  Workbench& workbench_;
  Outputs& outputs_;
  const Built& task_;
};

}  // namespace gromlet::host
