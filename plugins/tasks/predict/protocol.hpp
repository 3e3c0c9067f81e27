#pragma once

// What the tasks that predict share: their parameters, their folds and their choices.

#include "cross_validation.hpp"

namespace gromlet::predict {

/// A task that chooses among candidates and learners by folds of its training graphs.
class Tuning : public Task {
 public:
  void validate(std::vector<Objection>& objections) const override;
  GraphParts parts_used() const override {
    return {.edge_labels = groups_ == "scaffold", .responses = true};
  }
  std::vector<std::string> tunable_parameters() const override;

 protected:
  /// `learner_key` is its parameter for the learners.
  explicit Tuning(const char* learner_key) : learner_key_(learner_key) {}

  void declare_tuning(Schema& schema, std::vector<std::string> learners,
                      std::vector<std::string> metrics);
  void declare_class_weights(Schema& schema);

  virtual Targets targets_in(std::span<const Graph> graphs) const = 0;
  /// How many of so many training graphs the others are compared with; 0 for all.
  virtual Index landmarks_for(const Component& method, Index training) const;

  std::vector<int> groups_of(Job& job) const;
  void add_inner_splits(std::vector<Fold>& folds, const Targets& targets,
                        std::span<const int> groups, Context& context) const;
  CrossValidation validation(Job& job, const Targets& targets) const;

  const char* learner_key_;
  Grid grid_;
  std::string metric_;
  std::string class_weights_ = "none";
  std::string groups_ = "auto";
  bool group_isomorphic_ = false;
  std::optional<int> landmarks_;

 private:
  int inner_folds_ = 5;
};

struct Experiment {
  Job& job;
  const Targets& targets;
  std::vector<Fold> folds;
  std::vector<Verdict> verdicts;
  std::string learner_key;
  std::string metric;  ///< That the choices were made by.
};

/// Scores a method on graphs that took no part in any choice.
class Protocol : public Tuning {
 public:
  void declare(Schema& schema) override;
  void validate(std::vector<Objection>& objections) const override;
  void check_job(const Component& method, const DataOutline& data) const override;
  Value run(Job& job) const override;
  Index best_candidate(Job& job) const override;

 protected:
  using Tuning::Tuning;
  /// Writes the files, and returns the metrics.
  virtual Value record(const Experiment& experiment) const = 0;

 private:
  bool is_given(std::span<const Graph> graphs) const;
  std::vector<Fold> folds_as_given(std::span<const Graph> graphs, const Targets& targets) const;
  std::vector<Fold> dealt_folds(const Targets& targets, std::span<const int> groups,
                                Context& context) const;
  CrossValidation protocol_validation(Job& job, const Targets& targets) const;

  std::optional<int> folds_;
  std::string folds_file_;
  int repeats_ = 1;
  std::string protocol_ = "inductive";
};

}  // namespace gromlet::predict
