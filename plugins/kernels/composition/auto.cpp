// A sum of unlike kernels, picked by what the graphs have and by what they would cost.

#include <fmt/core.h>

#include <gromlet/plugin.hpp>
#include <gromlet/toolkit/kernel_of_parts.hpp>
#include <gromlet/words.hpp>

#include "survey.hpp"

namespace gromlet::composition {
namespace {

/// What depends on the training graphs is fitted anew in each fold.
constexpr double kFolds = 10;
/// From here on the graphs may be the landmarks of many more, whose number a method cannot see.
constexpr Index kTooManyForPairs = 2000;
/// With more, atoms and pooled rows would be mostly one-hot columns.
constexpr Index kMostLabelsInRows = 1000;

Value list_of(const std::vector<Value>& items) { return items; }

class Recipe {
 public:
  Recipe(const Survey& data, double seconds) : data_(data), seconds_left_(seconds) {
    if (data.label_columns > 0 || (data.has_edges && !data.is_complete) || !has_real_values()) {
      add_counting_parts();
    }
    if (has_real_values()) {
      add_smooth_parts();
    }
  }

  const std::vector<Value>& parts() const { return parts_; }

  std::string account() const {
    return "auto adds up " + join(names_) +
           (too_slow_.empty() ? "" : "; too slow for its 'seconds': " + join(too_slow_));
  }

 private:
  bool has_real_values() const {
    return data_.has_attributes || data_.has_weights || data_.has_structure;
  }

  void add(const std::string& name, const Value& features, Value part) {
    part.set("features", features);
    names_.push_back(name);
    parts_.push_back(std::move(part));
  }

  bool affords(const std::string& name, double seconds) {
    if (seconds > seconds_left_) {
      too_slow_.push_back(name);
      return false;
    }
    seconds_left_ -= seconds;
    return true;
  }

  /// Some are not normalised, since size predicts much.
  void add_counting_parts() {
    const Value degree = Value::map({{"use", "degree"}, {"weighted", false}});
    const bool has_labels = data_.label_columns > 0;
    const Value labels = list_of({has_labels ? Value("labels") : degree});
    // Long patterns of rich labels would seldom recur. The first column is a molecule's element.
    const Value first_column = Value::map({{"use", "labels"}, {"columns", 1}});
    const Value coarse = list_of({has_labels ? first_column : degree});
    const auto subtrees = [&](int rounds, const char* similarity, bool normalize) {
      return Value::map({{"use", "wl"},
                         {"iterations", rounds},
                         {"similarity", similarity},
                         {"normalize", normalize},
                         {"edge_labels", data_.has_edge_labels}});
    };
    add("wl-oa", labels, subtrees(3, "intersection", false));
    add("wl by min-max", labels, subtrees(3, "min-max", true));
    add("one round of wl", labels, subtrees(1, "dot", false));
    if (data_.path_length > 1) {
      add(fmt::format("paths of up to {} edges", data_.path_length), coarse,
          Value::map({{"use", "paths"}, {"length", data_.path_length}, {"similarity", "min-max"}}));
    }
    // Weights would be lengths, and real lengths never match.
    if (data_.has_edges && !data_.has_weights &&
        affords("shortest-path", data_.seconds_for_shortest_paths)) {
      add("shortest-path", coarse,
          Value::map({{"use", "shortest-path"}, {"similarity", "min-max"}}));
    }
  }

  Value smooth_features() const {
    const bool has_labels = data_.label_columns > 0 && data_.distinct_labels <= kMostLabelsInRows;
    Value steps = Value::list();
    if (data_.has_attributes || (data_.has_weights && !data_.has_structure)) {
      steps = list_of({data_.has_attributes ? "attributes" : "degree", "standardize"});
    }
    if (has_labels) {
      steps.append("labels");
    }
    return steps;
  }

  /// Together they weigh twice as much as the counts, which cannot see real values.
  void add_smooth_parts() {
    const std::size_t counting = parts_.size();
    const Value features = smooth_features();
    const bool sees_edges = data_.has_weights || data_.has_structure;
    add("frame", features,
        Value::map({{"use", "frame"},
                    {"atoms", std::clamp<Index>(data_.graphs / 4, 1, 16)},
                    {"iterations", 2},
                    {"rounds", 2},
                    {"distance", Value::map({{"solver", Value::map({{"starts", 1}})}})},
                    {"weight", 1}}));
    if (data_.has_edges && !data_.has_negative_weights && !features.items().empty() &&
        affords("mlg", kFolds * data_.seconds_for_mlg)) {
      add("adapted mlg", features, Value::map({{"use", "mlg"}, {"adapt", true}, {"weight", 1}}));
    }
    const double fits = data_.has_attributes || !data_.has_structure ? kFolds : 1;
    if (const char* name = sees_edges ? "fgw" : "wwl";
        data_.graphs < kTooManyForPairs &&
        affords(name, fits * (sees_edges ? data_.seconds_for_fgw : data_.seconds_for_transport))) {
      Value part = Value::map({{"use", name}, {"weight", 2}});
      if (!sees_edges) {
        part.set("iterations", 1);
      }
      add(name, features, part);
    }
    const auto smooth = std::span(parts_).subspan(counting);
    double total = 0;
    for (const Value& part : smooth) {
      total += part.at("weight").real();
    }
    for (Value& part : smooth) {
      part.set("weight", part.at("weight").real() / total * std::max(2.0 * counting, 1.0));
    }
  }

  const Survey& data_;
  double seconds_left_;
  std::vector<Value> parts_;
  std::vector<std::string> names_;
  std::vector<std::string> too_slow_;
};

class Auto final : public KernelOfParts {
 public:
  bool yields_its_name() const override { return true; }

  void declare(Schema& schema) override {
    schema
        .parameter(
            "seconds", seconds_,
            "About how long its dearer parts may take in ten folds on one core, as estimated "
            "from the data.")
        .at_least(0);
    schema.methods("parts", parts_, "Methods to add to those that it picks.");
  }

  void validate(std::vector<Objection>& /*objections*/) const override {}
  GraphParts parts_used() const override {
    return GraphParts::all().without({.edge_attributes = true, .responses = true});
  }
  bool positive_semidefinite() const override { return false; }
  bool invariant() const override { return false; }

  PartList parts_for(std::span<const Graph> graphs, Context& context) const override {
    const Survey data(graphs);
    const Recipe recipe(data, seconds_);
    context.note(recipe.account());
    PartList parts = parts_.listed;
    for (const Value& spec : recipe.parts()) {
      parts.push_back(parts_.make(spec));
    }
    return parts;
  }

 private:
  double seconds_ = 120;
};

GROMLET_COMPONENT(Auto, "auto", "A sum of kernels, picked by what the graphs have and cost.");

}  // namespace
}  // namespace gromlet::composition
