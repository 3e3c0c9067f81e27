#pragma once

#include <gromlet/declared_score.hpp>
#include <gromlet/figures.hpp>
#include <gromlet/interfaces/model.hpp>

namespace gromlet {

class MethodPart;  // In <gromlet/method_part.hpp>.

/// What a method makes of some graphs, a row per graph.
struct Representation {
  enum class Kind { kEmbedding, kKernel, kDistance };

  Kind kind = Kind::kEmbedding;
  /// A kernel has a column per graph that it was fitted on, and a distance one per row.
  Matrix values;
  std::vector<std::string> predicted = {};  ///< Each graph's class, if the model predicts classes.
  /// For a dictionary on not too many graphs; see <gromlet/toolkit/pooling.hpp>.
  Matrix pooled = {};
  std::vector<Figure> figures = {};  ///< Of the model, which is not kept.
};

/// The method with one choice for each of its {tune: [...]}, for tasks that fit it on graphs of
/// their own choosing. Every call is safe from any thread.
class Candidate {
 public:
  virtual ~Candidate();

  virtual const Component& method() const = 0;
  /// A map from the dotted paths of the tuned values to this candidate's choices.
  virtual const Value& choices() const = 0;
  /// Whether it starts from a saved model, which may have seen any graph.
  virtual bool pretrained() const = 0;

  /// Copies of `graphs`, with the method's features fitted on `training`.
  virtual std::vector<Graph> with_features(std::span<const Graph> graphs,
                                           std::span<const Graph> training) const = 0;
  /// For a Trainable method, on graphs that have their features.
  virtual std::unique_ptr<Model> fit(const GraphStream& graphs) const = 0;
  /// What `compute` gives, or gave earlier in the run for equal data, seed, method and `key`. The
  /// key must stand for all else that matters, the features included. With a `slot`, the component
  /// in that slot of the method counts in place of the method. An empty `compute` only looks, and
  /// may give null.
  virtual std::shared_ptr<const Representation> remember(
      const std::string& slot, std::uint64_t key,
      const std::function<Representation()>& compute) const = 0;
  /// For one of the parts that the method is made of. It refers to this candidate and to `part`.
  virtual std::unique_ptr<Candidate> for_part(const MethodPart& part) const;
};

/// One task on one method, with what the host provides for it.
class Job {
 public:
  virtual ~Job();

  virtual Context& context() = 0;
  /// The method's folder in the run folder.
  virtual Outputs& outputs() = 0;
  /// A Distance, a Dictionary or a GraphKernel that the task did not refuse.
  virtual const Component& method() const = 0;
  /// The graphs, with the method's features fitted on all of them.
  virtual const GraphStream& graphs() = 0;
  /// The method fitted on all graphs. Tasks on the same method share one fit.
  virtual const Model& model() = 0;
  /// Writes model(), with its pipeline and fitted features.
  virtual void save_model(const std::string& name) = 0;

  /// The graphs as they were read, without features.
  virtual std::span<const Graph> plain_graphs() = 0;
  /// One for each combination of tuned values, so at least one. A task with folds picks among them.
  virtual std::vector<const Candidate*> candidates() = 0;
  /// The one behind method(), graphs() and model(). Of several, it is picked on the labelled
  /// graphs.
  virtual const Candidate& candidate() = 0;

  /// Other graphs, read as the job's own were, and without features.
  virtual std::vector<Graph> read_more(const std::string& path);
  /// Writes a model file that `apply` opens with this task's load_predictor(). It holds the reading
  /// settings, the method of `candidate`, its features as fitted on `training`, and `learned`.
  virtual void save_predictor(const std::string& name, const Candidate& candidate,
                              std::span<const Graph> training, const Archive& learned);
  /// save_model(), for a task that has the census already.
  virtual void save_model_with(const std::string& name, const Archive& /*census*/) {
    save_model(name);
  }
  /// Model::census_of() as the method's saved model has it; otherwise empty.
  virtual Archive saved_census() { return {}; }
};

/// Something to do with a method: it writes files and reports metrics.
class Task : public Component {
 public:
  static constexpr const char* kInterface = "task";
  ~Task() override;

  /// Why it makes no sense on `method`, or nothing.
  virtual std::optional<std::string> refuses(const Component& method) const = 0;
  /// Returns a map of metrics.
  virtual Value run(Job& job) const = 0;
  /// Which of the metrics that run() returned rate the method. By default their names decide.
  virtual std::vector<DeclaredScore> declared_scores(const Value& metrics) const;

  /// The parameters that take a list of values to choose from, and so take {tune: [...]} too.
  virtual std::vector<std::string> tunable_parameters() const;
  /// Whether it has best_candidate(), with which the host tunes for tasks that have no folds.
  virtual bool ranks_candidates() const { return false; }
  /// A position in job.candidates(). It must not ask for the job's own candidate.
  virtual Index best_candidate(Job& job) const;

  /// Whether it can do with a saved model, in a pipeline without data. Its job then has no graphs.
  virtual bool runs_without_data() const { return false; }
  /// Like check_data(), for what depends on the method too, such as the memory that it takes.
  virtual void check_job(const Component& method, const DataOutline& data) const;

  /// From what it gave Job::save_predictor(). The model may refer to the task and to `method`.
  virtual std::unique_ptr<Model> load_predictor(const Component& method,
                                                const Archive& learned) const;
};

}  // namespace gromlet
