#include <fmt/core.h>

#include <algorithm>
#include <gromlet/interfaces/dictionary.hpp>
#include <gromlet/numerics/isomorphism.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/random.hpp>
#include <gromlet/text.hpp>
#include <gromlet/toolkit/representation.hpp>
#include <set>

#include "outcome.hpp"

namespace gromlet::classify {
namespace {

constexpr int kDefaultFolds = 10;
constexpr Index kLeastGraphsPerFold = 5;

class Classify final : public Task {
 public:
  void declare(Schema& schema) override {
    schema
        .parameter("folds", folds_,
                   "Stratified folds. auto is the data's own split if it has one, else 10.")
        .at_least(2);
    schema.parameter("repeats", repeats_, "How often to cross-validate, with new folds each time.")
        .at_least(1)
        .at_most(1000);
    schema
        .parameter("inner_folds", inner_folds_,
                   "Folds within the training graphs, which make every choice.")
        .at_least(2)
        .at_most(1000);
    schema
        .parameter("protocol", protocol_,
                   "Fit on the training graphs alone, or on all graphs without the test classes.")
        .one_of({"inductive", "transductive"});
    schema.parameter("group_isomorphic", group_isomorphic_,
                     "Keep isomorphic copies of a graph in one fold.");
    schema
        .parameter("classifier", grid_.classifiers,
                   "auto is svm, and for a distance neighbors too; own is the model's prediction.")
        .one_of({"auto", "svm", "neighbors", "own"});
    schema
        .parameter("input", grid_.inputs,
                   "What it reads of a dictionary: the graph embedding, or the graph pooled onto "
                   "the atoms.")
        .one_of({"embedding", "pooled"});
    schema.parameter("c", grid_.c, "The SVM's costs to choose from.").above(0);
    schema
        .parameter("gamma", grid_.gamma,
                   "For the SVM on embeddings and distances: choices in exp(-gamma d / mean d).")
        .above(0);
    schema.parameter("neighbors", grid_.neighbors, "The numbers of neighbours to choose from.")
        .at_least(1);
  }

  void validate(std::vector<Objection>& objections) const override {
    for (const auto& [name, empty] : {std::pair("classifier", grid_.classifiers.empty()),
                                      {"input", grid_.inputs.empty()},
                                      {"c", grid_.c.empty()},
                                      {"gamma", grid_.gamma.empty()},
                                      {"neighbors", grid_.neighbors.empty()}}) {
      if (empty) {
        objections.push_back({name, fmt::format("'{}' needs at least one value", name)});
      }
    }
  }

  std::optional<std::string> refuses(const Component& method) const override {
    if (std::ranges::count(grid_.classifiers, "own") > 0 &&
        !(method.abilities().gives_embedding() && is_supervised(method))) {
      return "the classifier 'own' needs a dictionary that learns classes";
    }
    return std::nullopt;
  }

  void check_job(const Component& method, const DataOutline& data) const override {
    const auto graphs = data.graphs.all();
    const Classes classes(graphs);
    require_classes(classes);
    const Index count = std::ssize(graphs);
    const bool given = !folds_ && has_given_split(graphs);
    if (!given) {
      require_enough(folds_.value_or(kDefaultFolds), classes, first_positions(count));
    }
    const Index tested = given ? std::ssize(given_fold(graphs).split.test)
                               : std::ssize(classes.labeled) / folds_.value_or(kDefaultFolds);
    require_matrices_fit(method, grid_.settings(method, count),
                         std::ssize(classes.labeled) - tested, tested, count);
    require_pairs_fit(method, data);
  }

  Value run(Job& job) const override {
    const auto graphs = job.plain_graphs();
    const Classes classes(graphs);
    require_classes(classes);
    const std::vector<int> groups = groups_of(job);
    const bool given = uses_given_split(job);
    if (given && (repeats_ > 1 || group_isomorphic_)) {
      job.context().warn(
          "the data has its own split, which 'repeats' and 'group_isomorphic' do not change; set "
          "'folds' to cross-validate");
    }
    std::vector<Fold> folds =
        given ? std::vector{given_fold(graphs)} : outer_folds(classes, groups, job.context());
    add_inner_splits(folds, classes, groups, job.context());

    Value metrics = record_outcome(job, classes, folds, validation(job, classes).run(folds));
    metrics.set("protocol", protocol_);
    metrics.set("split", given ? "given" : "cross-validation");
    metrics.set("folds", given ? 1 : folds_.value_or(kDefaultFolds));
    if (std::ranges::any_of(job.candidates(), &Candidate::pretrained)) {
      job.context().warn(
          "a saved model may have seen the test graphs, which would raise the score");
      metrics.set("pretrained", true);
    }
    return metrics;
  }

  std::vector<DeclaredScore> declared_scores(const Value& metrics) const override {
    const bool has_folds = metrics.at("folds").integer() > 1;
    return {
        {.metric = "accuracy",
         .chance = metrics.at("majority").real(),
         .spread = has_folds ? std::optional(metrics.at("accuracy_spread").real()) : std::nullopt,
         .baselines = {"majority"}},
        {.metric = "balanced_accuracy", .chance = 1.0 / metrics.at("classes").items().size()}};
  }

  std::vector<std::string> tunable_parameters() const override {
    return {"classifier", "input", "c", "gamma", "neighbors"};
  }

  bool ranks_candidates() const override { return true; }

  Index best_candidate(Job& job) const override {
    const Classes classes(job.plain_graphs());
    require_classes(classes);
    std::vector<Fold> whole(1);
    whole.front().split.training = classes.labeled;
    if (uses_given_split(job)) {
      whole.front() = given_fold(job.plain_graphs());
    }
    add_inner_splits(whole, classes, groups_of(job), job.context());
    return validation(job, classes).run(whole).front().candidate;
  }

 private:
  bool uses_given_split(Job& job) const { return !folds_ && has_given_split(job.plain_graphs()); }

  CrossValidation validation(Job& job, const Classes& classes) const {
    return {job, classes, grid_, protocol_ == "transductive"};
  }

  std::vector<int> groups_of(Job& job) const {
    return group_isomorphic_ ? first_isomorphic_copies(job.plain_graphs(), job.context())
                             : first_positions(std::ssize(job.plain_graphs()));
  }

  static void require_enough(int folds, const Classes& classes, std::span<const int> groups) {
    const auto largest = std::ranges::max_element(classes.sizes);
    // Many small classes can still fill the folds.
    if (*largest < folds && std::ssize(classes.labeled) < kLeastGraphsPerFold * folds) {
      throw InputError(
          fmt::format("too few graphs for {} folds: the largest class has {}; lower 'folds' or add "
                      "graphs",
                      folds, *largest));
    }
    std::set<int> distinct;
    for (const int graph : classes.labeled) {
      distinct.insert(groups[graph]);
    }
    if (std::ssize(distinct) < folds) {
      throw InputError(
          fmt::format("too few graphs for {} folds: only {} are not copies of each other; lower "
                      "'folds' or unset 'group_isomorphic'",
                      folds, distinct.size()));
    }
  }

  /// They depend on the data and the seed alone, so all methods get the same.
  std::vector<Fold> outer_folds(const Classes& classes, std::span<const int> groups,
                                Context& context) const {
    const int count = folds_.value_or(kDefaultFolds);
    require_enough(count, classes, groups);
    if (const auto smallest = std::ranges::min_element(classes.sizes); *smallest < count) {
      context.warn(fmt::format(
          "the class {} has {} graphs, so some of the {} folds test none of it",
          in_quotes(classes.names[smallest - classes.sizes.begin()]), *smallest, count));
    }
    std::vector<Fold> folds;
    for (int repeat = 0; repeat < repeats_; ++repeat) {
      int number = 0;
      for (Split& split : stratified_splits(classes.labeled, count, classes, groups,
                                            mix(mix(context.seed(), "folds"), repeat))) {
        folds.push_back({std::move(split), {}, repeat, number++});
      }
    }
    // Graphs without a class get a prediction too, from all the others.
    Split rest{classes.labeled, first_positions(std::ssize(groups))};
    std::erase_if(rest.test, [&](int i) { return classes.of_graph[i] != Classes::kUnlabeled; });
    if (!rest.test.empty()) {
      folds.push_back({std::move(rest), {}, 0, count});
    }
    return folds;
  }

  void add_inner_splits(std::vector<Fold>& folds, const Classes& classes,
                        std::span<const int> groups, Context& context) const {
    for (Fold& fold : folds) {
      if (fold.inner.empty()) {
        const std::uint64_t seed = mix(mix(context.seed(), "inner folds"), fold.repeat);
        fold.inner = stratified_splits(fold.split.training, inner_folds_, classes, groups,
                                       mix(seed, fold.number));
      }
    }
  }

  std::optional<int> folds_;
  int repeats_ = 1;
  int inner_folds_ = 5;
  std::string protocol_ = "inductive";
  bool group_isomorphic_ = false;
  Grid grid_;
};

GROMLET_COMPONENT(Classify, "classify",
                  "Predicts the graphs' classes under nested cross-validation, or a given split.");

}  // namespace
}  // namespace gromlet::classify
