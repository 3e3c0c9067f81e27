#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <gromlet/data_outline.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/text.hpp>
#include <gromlet/toolkit/classes.hpp>

#include "frame_base.hpp"

namespace gromlet::frame {
namespace {

/// Graphs without nodes, so that no process need hold all of the data.
std::vector<Graph> only_classes(const GraphStream& graphs) {
  std::vector<Graph> classed;
  classed.reserve(graphs.size());
  graphs.for_each(
      [&](const Graph& graph) { classed.emplace_back().graph_class = graph.graph_class; });
  return classed;
}

/// Which of the known classes training may see.
struct Supervision {
  double fraction = 1;
  std::optional<Index> per_class;
  std::vector<std::string> classes;  // Empty for all.

  /// Nothing if `given` is not of a form that `labeled` takes.
  static std::optional<Supervision> from(Value given) {
    Supervision result;
    if (given.is_text() && given.text() == "all") {
      return result;
    }
    const Value fraction = given.is_map() ? given.take("fraction") : given;
    const Value per_class = given.take("per_class");
    const Value classes = given.take("classes");
    if (fraction.is_number() && fraction.real() > 0 && fraction.real() <= 1 &&
        per_class.is_null()) {
      result.fraction = fraction.real();
    } else if (per_class.kind() == Value::Kind::kInteger && per_class.integer() > 0 &&
               fraction.is_null()) {
      result.per_class = per_class.integer();
    } else if (!fraction.is_null() || !per_class.is_null() || classes.is_null()) {
      return std::nullopt;
    }
    if (!given.members().empty() || (!classes.is_null() && classes.items().empty()) ||
        !std::ranges::all_of(classes.items(), &Value::is_scalar)) {
      return std::nullopt;
    }
    std::ranges::transform(classes.items(), std::back_inserter(result.classes), &Value::text);
    return result;
  }

  std::vector<std::string> classes_in(std::span<const Graph> graphs) const {
    std::vector<std::string> present = distinct_classes(graphs);
    if (present.empty()) {
      throw InputError("no graph has a class, so there is nothing to supervise with; use 'frame'");
    }
    for (const std::string& name : classes) {
      if (std::ranges::count(present, name) == 0) {
        throw InputError("'labeled' lists the class " + in_quotes(name) + ", which no graph has" +
                         suggestion(name, present));
      }
    }
    std::erase_if(present, [&](auto& name) {
      return !classes.empty() && std::ranges::count(classes, name) == 0;
    });
    return present;
  }

  /// Sets the class numbers of a random choice of each class's graphs, and counts them.
  Index reveal(std::span<const Graph> all, const std::vector<std::string>& names, Random random,
               Sample& sample) const {
    std::map<std::string, std::vector<int>> members;
    for (const int graph : random.permutation(sample.size())) {
      if (const auto& name = all[graph].graph_class) {
        members[*name].push_back(graph);
      }
    }
    Index revealed = 0;
    for (int number = 0; number < std::ssize(names); ++number) {
      const std::vector<int>& graphs = members[names[number]];
      const Index count = std::clamp(per_class.value_or(std::lround(fraction * graphs.size())),
                                     Index{1}, std::ssize(graphs));
      for (const int graph : std::span(graphs).first(count)) {
        sample.classes[graph] = number;
      }
      revealed += count;
    }
    return revealed;
  }
};

class SemiSupervisedFrame final : public FrameBase {
 public:
  void declare(Schema& schema) override {
    FrameBase::declare(schema);
    schema
        .parameter("atoms_per_class", atoms_per_class_,
                   "auto: as many as fit in 'atoms', or 1. Atoms left over belong to no class.")
        .at_least(1)
        .at_most(10'000);
    schema.parameter(
        "labeled", labeled_,
        "Whose class training sees: all, a fraction, or {per_class: N} or {fraction: F}, "
        "each with an optional 'classes: [...]'.");
    schedule_.declare(schema);
  }

  void validate(std::vector<Objection>& objections) const override {
    FrameBase::validate(objections);
    if (!Supervision::from(labeled_)) {
      objections.push_back({"labeled",
                            "'labeled' must be all, a fraction above 0 and at most 1, or like "
                            "{per_class: 3, classes: [a, b]}, not " +
                                labeled_.brief()});
    }
  }

  void check_data(const DataOutline& data) const override {
    FrameBase::check_data(data);
    Classes(data.graphs).require_discrete();
    shapes_for(
        std::ssize(Supervision::from(labeled_).value().classes_in(only_classes(data.graphs))));
  }

  bool supervised() const override { return true; }

  std::unique_ptr<Model> fit(const GraphStream& graphs, Context& context) const override {
    const Supervision supervision = Supervision::from(labeled_).value();
    const std::vector<Graph> classed = only_classes(graphs);
    const std::vector<std::string> classes = supervision.classes_in(classed);
    const std::vector<AtomShape> shapes = shapes_for(std::ssize(classes));
    Sample sample(graphs, *parts().distance, context);
    const Index labeled =
        supervision.reveal(classed, classes, Random(mix(context.seed(), "labeled")), sample);
    return train_in_batch(schedule_, sample, shapes, classes, context,
                          Value::map({{"labeled_graphs", labeled}}));
  }

 private:
  std::vector<AtomShape> shapes_for(Index classes) const {
    const Index each =
        atoms_per_class_.value_or(std::max<Index>(1, atom_count().value_or(0) / classes));
    const Index count = atom_count().value_or(each * classes);
    if (count < each * classes) {
      throw InputError(
          fmt::format("{} classes with {} each need {} atoms, but there are {}; raise 'atoms'",
                      classes, each, each * classes, count));
    }
    std::vector<AtomShape> result = shapes(count);
    for (Index k = 0; k < each * classes; ++k) {
      result[k].atom_class = static_cast<int>(k / each);
    }
    return result;
  }

  std::optional<int> atoms_per_class_;
  Value labeled_ = "all";
  Schedule schedule_;
};

GROMLET_COMPONENT(SemiSupervisedFrame, "ss-frame",
                  "FRAME whose atoms belong to classes; it predicts them.");

}  // namespace
}  // namespace gromlet::frame
