#include "protocol.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <gromlet/numerics/isomorphism.hpp>
#include <gromlet/random.hpp>
#include <gromlet/text.hpp>
#include <gromlet/toolkit/representation.hpp>
#include <set>

#include "groups.hpp"

namespace gromlet::predict {
namespace {

constexpr int kDefaultFolds = 10;
constexpr Index kLeastGraphsPerFold = 5;

void require_enough(int folds, const Targets& targets, std::span<const int> groups) {
  const auto largest = std::ranges::max_element(targets.sizes);
  // Many small classes can still fill the folds.
  if (targets.are_classes && *largest < folds &&
      std::ssize(targets.labeled) < kLeastGraphsPerFold * folds) {
    throw InputError(
        fmt::format("too few graphs for {} folds: the largest class has {}; lower 'folds' or add "
                    "graphs",
                    folds, *largest));
  }
  std::set<int> distinct;
  for (const int graph : targets.labeled) {
    distinct.insert(groups[graph]);
  }
  if (std::ssize(distinct) < folds) {
    throw InputError(fmt::format(
        "too few graphs for {} folds: only {} are not copies of each other or in one group; lower "
        "'folds' or unset 'group_isomorphic'",
        folds, distinct.size()));
  }
}

}  // namespace

void Tuning::declare_tuning(Schema& schema, std::vector<std::string> learners,
                            std::vector<std::string> metrics) {
  metric_ = metrics.front();
  schema
      .parameter("inner_folds", inner_folds_,
                 "Folds within the training graphs, which make every choice.")
      .at_least(2)
      .at_most(1000);
  schema
      .parameter("groups", groups_,
                 "What stays in one fold: graphs with one value in the data's group, or with one "
                 "scaffold too.")
      .one_of({"auto", "scaffold"});
  schema.parameter("group_isomorphic", group_isomorphic_,
                   "Keep isomorphic copies of a graph in one fold.");
  schema.parameter("metric", metric_, "What the choices are made by.").one_of(std::move(metrics));
  schema
      .parameter(
          learner_key_, grid_.learners,
          "auto is svm for classes and ridge for responses, and for a distance neighbors too.")
      .one_of(std::move(learners));
  schema.parameter("c", grid_.c, "The SVM's costs to choose from.").above(0);
  schema.parameter("penalty", grid_.penalty, "Ridge's penalties to choose from.").above(0);
  schema
      .parameter("gamma", grid_.gamma,
                 "For embeddings and distances: choices in exp(-gamma d / mean d).")
      .above(0);
  schema.parameter("neighbors", grid_.neighbors, "The numbers of neighbours to choose from.")
      .at_least(1);
  schema
      .parameter("landmarks", landmarks_,
                 "Compare graphs with only so many training graphs, in linear memory; 0 for all.")
      .at_least(0);
}

void Tuning::declare_class_weights(Schema& schema) {
  schema
      .parameter("class_weights", class_weights_,
                 "balanced lets each class weigh the same, however rare.")
      .one_of({"none", "balanced"});
}

void Tuning::validate(std::vector<Objection>& objections) const {
  for (const auto& [name, empty] : {std::pair(learner_key_, grid_.learners.empty()),
                                    {"input", grid_.inputs.empty()},
                                    {"c", grid_.c.empty()},
                                    {"penalty", grid_.penalty.empty()},
                                    {"gamma", grid_.gamma.empty()},
                                    {"neighbors", grid_.neighbors.empty()}}) {
    if (empty) {
      objections.push_back({name, fmt::format("'{}' needs at least one value", name)});
    }
  }
}

std::vector<std::string> Tuning::tunable_parameters() const {
  return {learner_key_, "c", "penalty", "gamma", "neighbors"};
}

Index Tuning::landmarks_for(const Component& /*method*/, Index training) const {
  constexpr Index kMostCompared = 5000;
  constexpr Index kFewestLandmarks = 2000;
  constexpr Index kMostValues = 100'000'000;
  const bool may_use_ridge = std::ranges::all_of(
      grid_.learners, [](auto& name) { return name == "auto" || name == "ridge"; });
  const Index usual =
      may_use_ridge ? std::clamp(kMostValues / training, kFewestLandmarks, kMostCompared) : 0;
  const Index count = landmarks_ ? *landmarks_ : usual;
  return count < training ? count : 0;
}

std::vector<int> Tuning::groups_of(Job& job) const {
  const auto graphs = job.plain_graphs();
  std::vector<int> groups = groups_by_field(graphs);
  if (groups_ == "scaffold") {
    groups = joined_groups(std::move(groups), groups_by_scaffold(graphs, job.context()));
  }
  if (group_isomorphic_) {
    groups = joined_groups(std::move(groups), first_isomorphic_copies(graphs, job.context()));
  }
  return groups;
}

void Tuning::add_inner_splits(std::vector<Fold>& folds, const Targets& targets,
                              std::span<const int> groups, Context& context) const {
  for (Fold& fold : folds) {
    if (fold.inner.empty()) {
      const std::uint64_t seed = mix(mix(context.seed(), "inner folds"), fold.repeat);
      fold.inner = stratified_splits(fold.split.training, inner_folds_, targets, groups,
                                     mix(seed, fold.number));
    }
  }
}

CrossValidation Tuning::validation(Job& job, const Targets& targets) const {
  const auto landmarks = [this](const Component& method, Index training) {
    return landmarks_for(method, training);
  };
  return {job, targets, grid_, metric_, Sharing::kNothing, landmarks};
}

void Protocol::declare(Schema& schema) {
  schema
      .parameter("folds", folds_,
                 "Stratified folds. auto is the data's own split if it has one, else 10.")
      .at_least(2);
  schema
      .parameter("folds_file", folds_file_,
                 "A table of graph and fold; or of graph and train, valid or test.")
      .path();
  schema.parameter("repeats", repeats_, "How often to cross-validate, with new folds each time.")
      .at_least(1)
      .at_most(1000);
  schema
      .parameter("protocol", protocol_,
                 "What is fitted on the test graphs too, without their targets: nothing; the "
                 "feature steps, so that folds share a distance's matrix; or the method as well.")
      .one_of({"inductive", "shared-features", "transductive"});
  schema
      .parameter(
          "input", grid_.inputs,
          "What it reads of a dictionary: the graph embedding, or the graph pooled onto the atoms.")
      .one_of({"embedding", "pooled"});
}

void Protocol::validate(std::vector<Objection>& objections) const {
  Tuning::validate(objections);
  if (folds_ && !folds_file_.empty()) {
    objections.push_back({"folds", "give either 'folds' or 'folds_file'"});
  }
}

bool Protocol::is_given(std::span<const Graph> graphs) const {
  return !folds_file_.empty() || (!folds_ && has_given_split(graphs));
}

std::vector<Fold> Protocol::folds_as_given(std::span<const Graph> graphs,
                                           const Targets& targets) const {
  std::vector<std::string> names(graphs.size());
  std::ranges::transform(graphs, names.begin(), &Graph::split);
  return given_folds(folds_file_.empty() ? names : read_fold_names(folds_file_, graphs), graphs,
                     targets);
}

/// They depend on the data and the seed alone, so all methods get the same.
std::vector<Fold> Protocol::dealt_folds(const Targets& targets, std::span<const int> groups,
                                        Context& context) const {
  const int count = folds_.value_or(kDefaultFolds);
  require_enough(count, targets, groups);
  if (const auto smallest = std::ranges::min_element(targets.sizes);
      targets.are_classes && *smallest < count) {
    context.warn(fmt::format("the class {} has {} graphs, so some of the {} folds test none of it",
                             in_quotes(targets.names[smallest - targets.sizes.begin()]), *smallest,
                             count));
  }
  std::vector<Fold> folds;
  for (int repeat = 0; repeat < repeats_; ++repeat) {
    int number = 0;
    for (Split& split : stratified_splits(targets.labeled, count, targets, groups,
                                          mix(mix(context.seed(), "folds"), repeat))) {
      folds.push_back({std::move(split), {}, repeat, number++});
    }
  }
  // Unlabelled graphs get a prediction too, from all the others.
  Split rest{targets.labeled, first_positions(std::ssize(groups))};
  std::erase_if(rest.test, [&](int i) { return targets.stratum[i] != Targets::kUnlabeled; });
  if (!rest.test.empty()) {
    folds.push_back({std::move(rest), {}, 0, count});
  }
  return folds;
}

CrossValidation Protocol::protocol_validation(Job& job, const Targets& targets) const {
  CrossValidation own = validation(job, targets);
  if (protocol_ != "inductive") {
    own.sharing = protocol_ == "transductive" ? Sharing::kAll : Sharing::kFeatures;
  }
  return own;
}

void Protocol::check_job(const Component& method, const DataOutline& data) const {
  const auto graphs = data.graphs.all();
  const Targets targets = targets_in(graphs);
  const Index labeled = std::ssize(targets.labeled);
  Index tested = labeled / folds_.value_or(kDefaultFolds);
  if (is_given(graphs)) {
    tested = labeled - std::ssize(folds_as_given(graphs, targets).front().split.training);
  } else {
    require_enough(folds_.value_or(kDefaultFolds), targets, groups_by_field(graphs));
  }
  if (landmarks_for(method, labeled - tested) > 0) {
    grid_.settings(method, targets, Grid::Rows::kOfLandmarks);
  } else {
    require_matrices_fit(method, grid_.settings(method, targets, Grid::Rows::kOwn),
                         labeled - tested, tested, std::ssize(graphs));
  }
  require_pairs_fit(method, data);
}

Value Protocol::run(Job& job) const {
  const auto graphs = job.plain_graphs();
  const Targets targets = targets_in(graphs);
  const std::vector<int> groups = groups_of(job);
  const bool given = is_given(graphs);
  if (given &&
      (repeats_ > 1 || group_isomorphic_ || groups != first_positions(std::ssize(graphs)))) {
    job.context().warn(
        "the data has its own split, which 'repeats', groups and 'group_isomorphic' do not change; "
        "set "
        "'folds' to cross-validate");
  }
  std::vector<Fold> folds =
      given ? folds_as_given(graphs, targets) : dealt_folds(targets, groups, job.context());
  add_inner_splits(folds, targets, groups, job.context());
  const Index count = given ? std::ssize(folds) : folds_.value_or(kDefaultFolds);

  Value metrics = record(
      {job, targets, folds, protocol_validation(job, targets).run(folds), learner_key_, metric_});
  metrics.set("protocol", protocol_);
  metrics.set("split", given ? "given" : "cross-validation");
  metrics.set("folds", count);
  if (const Index landmarks =
          landmarks_for(job.candidates()[0]->method(), std::ssize(folds[0].split.training))) {
    metrics.set("landmarks", landmarks);
  }
  if (std::ranges::any_of(job.candidates(), &Candidate::pretrained)) {
    job.context().warn("a saved model may have seen the test graphs, which would raise the score");
    metrics.set("pretrained", true);
  }
  return metrics;
}

Index Protocol::best_candidate(Job& job) const {
  const auto graphs = job.plain_graphs();
  const Targets targets = targets_in(graphs);
  std::vector<Fold> whole =
      is_given(graphs) ? folds_as_given(graphs, targets) : std::vector<Fold>();
  if (whole.size() != 1) {
    whole.assign(1, {});
    whole.front().split.training = targets.labeled;
  }
  add_inner_splits(whole, targets, groups_of(job), job.context());
  return protocol_validation(job, targets).run(whole).front().candidate;
}

}  // namespace gromlet::predict
