// A barycenter is a mixture of one atom, so the task shares the dictionaries' loop.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <gromlet/data_outline.hpp>
#include <gromlet/figures.hpp>
#include <gromlet/graph_details.hpp>
#include <gromlet/interfaces/task.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/table.hpp>
#include <gromlet/text.hpp>
#include <gromlet/toolkit/classes.hpp>
#include <numeric>

#include "em.hpp"

namespace gromlet::frame {
namespace {

/// ψ(d) = d, so that −ℓ is the weighted sum of distances.
class PlainDistance final : public GenerationKernel {
 public:
  double cost(double distance, double /*sigma*/) const override { return distance; }
  double slope(double /*distance*/, double /*sigma*/) const override { return 1; }
  bool concave() const override { return true; }
};

/// The graphs of one barycenter. Those of weight 0 are left out, so that they change nothing.
struct Group {
  std::optional<std::string> name;
  std::vector<Graph> graphs;
  std::vector<double> weights;
};

std::vector<double> read_weights(const std::string& path, std::span<const Graph> graphs) {
  std::map<std::string, Index> positions;
  for (const Graph& graph : graphs) {
    positions.emplace(graph.id, &graph - graphs.data());
  }
  std::vector<double> weights(graphs.size(), 0.0);
  for (const auto& [where, fields] : read_table(path, {"graph", "weight"})) {
    const auto position = positions.extract(fields[0]);
    const auto weight = parse_real(fields[1]);
    if (!position) {
      throw InputError(where,
                       "no graph has the id " + in_quotes(fields[0]) + ", or it is listed twice");
    }
    if (!weight || !std::isfinite(*weight) || *weight < 0) {
      throw InputError(where,
                       "a weight must be a number of at least 0, not " + in_quotes(fields[1]));
    }
    weights[position.mapped()] = *weight;
  }
  return weights;
}

/// Solved afresh, as for a barycenter that is written and read back as a graph with a structure.
/// One that no graph can stand for keeps the distances of its training.
std::vector<double> distances_to(const Fitted& fitted, const Sample& sample,
                                 const AtomDistance& distance, Context& context) {
  const Atom& atom = fitted.mixture.atoms.front();
  std::vector<double> values(fitted.distances.values().begin(), fitted.distances.values().end());
  if (!distance.parts_used().structure || !atom.bonds.empty()) {
    return values;
  }
  Graph graph;
  graph.adjacency = Adjacency(atom.nodes(), {});
  graph.mass = atom.mass;
  graph.features.dense = atom.features;
  graph.edit_details().structure = atom.structure;
  normalize(graph);
  const Prepared prepared = distance.prepare(graph);
  context.parallel_for(sample.size(), [&](Index i) {
    Graph member = sample.graph(i);
    member.features = {written_out_features(member), {}, 0};
    values[i] = distance.between(*distance.prepare(member), *prepared, nullptr, context).value;
  });
  return values;
}

void write_bonds(const Atom& atom, const std::string& stem, Outputs& outputs) {
  CsvWriter file(outputs, stem + "_bonds.csv", {"label", "row", "column", "weight"});
  for (const auto& [label, bond] : atom.bonds) {
    for (Index i = 0; i < atom.nodes(); ++i) {
      for (Index j = 0; j < atom.nodes(); ++j) {
        if (bond(i, j) != 0) {
          file.text(label)
              .text(std::to_string(i))
              .text(std::to_string(j))
              .number(bond(i, j))
              .end_row();
        }
      }
    }
  }
  file.commit();
}

class Barycenter final : public Task {
 public:
  void declare(Schema& schema) override {
    schema.parameter("size", size_, "Its nodes. auto: the graphs' weighted mean size.")
        .at_least(1)
        .at_most(10'000);
    schema.parameter("per_class", per_class_, "One barycenter for each class.");
    schema.parameter("weights", weights_, "A weight per graph, in input order. Empty: equal.")
        .at_least(0);
    schema
        .parameter("weights_file", weights_file_,
                   "Or a CSV file with the columns graph and weight; others get 0.")
        .path();
    schema.parameter("start", start_, "The id of a graph to start from. Empty: drawn ones.");
    schema.slot("atom_solver", atom_solver_, "closed-form", "Moves the barycenter in each round.");
    schedule_.declare(schema);
  }

  void validate(std::vector<Objection>& objections) const override {
    if (!weights_.empty() && !weights_file_.empty()) {
      objections.push_back({"weights", "give either 'weights' or 'weights_file'"});
    }
    if (!start_.empty() && per_class_) {
      objections.push_back({"start", "one 'start' cannot serve each class; remove 'per_class'"});
    }
  }

  std::optional<std::string> refuses(const Component& method) const override {
    if (method.abilities().atom_distance != nullptr) {
      return std::nullopt;
    }
    return "it needs a distance that gives couplings and atom statistics";
  }

  void check_job(const Component& method, const DataOutline& data) const override {
    if (per_class_) {
      Classes(data.graphs).require_discrete();
    }
    groups_of(data.graphs.all());
    method.abilities().distance->require_pair_fits(data.largest_graph,
                                                   size_.value_or(data.nodes / data.graphs.size()));
  }

  Value run(Job& job) const override {
    const Parts parts = {
        Slot<AtomDistance>(Slot<AtomDistance>(), job.method().abilities().atom_distance),
        std::make_shared<PlainDistance>(), atom_solver_, nullptr};
    const std::vector<Group> groups = groups_of(job.graphs().all());
    CsvWriter distances(job.outputs(), "barycenter_distances.csv",
                        {"graph", "class", "weight", "distance"});
    Value listed = Value::list();
    std::vector<AtomPortrait> portraits;
    double total = 0;
    for (const Group& group : groups) {
      Sample sample(group.graphs, *parts.distance);
      sample.weights = group.weights;
      Schedule schedule = schedule_;
      schedule.restarts = start_.empty() ? schedule.restarts : 1;
      const Fitted fitted = fit_mixture(parts, schedule, sample,
                                        {{shape_for(sample, *parts.distance)}}, 1, job.context());

      const std::string stem =
          per_class_ ? fmt::format("barycenter_{}", listed.items().size()) : "barycenter";
      const Atom& atom = fitted.mixture.atoms.front();
      Matrix mass;
      mass.append_row(atom.mass);
      job.outputs().write_array(stem + "_structure.npy", atom.structure);
      job.outputs().write_array(stem + "_features.npy", atom.features);
      job.outputs().write_array(stem + "_mass.npy", mass.transposed());
      if (!atom.bonds.empty()) {
        write_bonds(atom, stem, job.outputs());
      }
      portraits.push_back({atom, "barycenter", group.name ? "class " + *group.name : ""});
      const std::vector<double> own = distances_to(fitted, sample, *parts.distance, job.context());
      for (Index i = 0; i < sample.size(); ++i) {
        portraits.back().offer(group.graphs[i], own[i]);
        distances.text(group.graphs[i].id).text(group.graphs[i].graph_class.value_or(""));
        distances.number(group.weights[i]).number(own[i]).end_row();
      }
      const double mean = std::inner_product(own.begin(), own.end(), group.weights.begin(), 0.0);
      total += mean;
      listed.append(Value::map({{"class", group.name ? Value(*group.name) : Value()},
                                {"graphs", sample.size()},
                                {"nodes", atom.nodes()},
                                {"mean_distance", mean},
                                {"objective", std::abs(fitted.trace.back().log_likelihood)},
                                {"iterations", fitted.trace.back().iteration},
                                {"files", stem + "_*.npy"}}));
    }
    distances.commit();
    job.outputs().add_figure([&job, parts, portraits = std::move(portraits)] {
      Figure figure = portrait_figure(portraits, *parts.distance, job.context());
      figure.name = "graphs";
      figure.title = "Barycenters and their nearest graphs";
      return figure;
    });
    return Value::map({{"mean_distance", total / std::ssize(groups)}, {"barycenters", listed}});
  }

 private:
  std::vector<Group> groups_of(std::span<const Graph> graphs) const {
    std::vector<double> weights =
        weights_file_.empty() ? weights_ : read_weights(weights_file_, graphs);
    if (weights.empty()) {
      weights.assign(graphs.size(), 1.0);
    } else if (weights.size() != graphs.size()) {
      throw InputError(fmt::format("'weights' lists {} numbers for {} graphs; give one for each",
                                   weights.size(), graphs.size()));
    }
    std::vector<Group> groups(1);
    for (const std::string& name :
         per_class_ ? distinct_classes(graphs) : std::vector<std::string>()) {
      (groups.front().name ? groups.emplace_back() : groups.front()).name = name;
    }
    if (per_class_ && !groups.front().name) {
      throw InputError("'per_class' is set, but no graph has a class");
    }
    for (Group& group : groups) {
      for (std::size_t i = 0; i < graphs.size(); ++i) {
        if (weights[i] > 0 && (!per_class_ || graphs[i].graph_class == group.name)) {
          group.graphs.push_back(graphs[i]);
          group.weights.push_back(weights[i]);
        }
      }
      normalize_sum(group.weights);
    }
    std::erase_if(groups, [](const Group& group) { return group.graphs.empty(); });
    if (groups.empty()) {
      throw InputError("every weight is 0; at least one graph needs a weight above 0");
    }
    if (!start_.empty() && std::ranges::count(groups.front().graphs, start_, &Graph::id) == 0) {
      throw InputError("'start' is " + in_quotes(start_) +
                       ", but no graph with a weight has that id");
    }
    return groups;
  }

  AtomShape shape_for(const Sample& sample, const AtomDistance& distance) const {
    double mean_size = 0;
    for (Index i = 0; i < sample.size(); ++i) {
      mean_size += sample.weights[i] * sample.graph(i).nodes();
    }
    Index source = 0;
    while (!start_.empty() && sample.graph(source).id != start_) {
      ++source;
    }
    const Graph& first = sample.graph(source);
    AtomShape shape =
        uniform_shape(size_.value_or(start_.empty() ? std::lround(mean_size) : first.nodes()));
    shape.source = start_.empty() ? std::nullopt : std::optional(source);
    // A start, like the barycenter of one graph, is that graph with its masses.
    if ((sample.size() == 1 || shape.source) && first.mass.size() == shape.mass.size()) {
      shape.mass = renumbered(first, distance.node_order(*distance.prepare(first))).mass;
    }
    return shape;
  }

  std::optional<int> size_;
  bool per_class_ = false;
  std::vector<double> weights_;
  std::string weights_file_;
  std::string start_;
  Slot<AtomSolver> atom_solver_;
  Schedule schedule_{.iterations = 20, .rounds = 3, .tolerance = 1e-6, .restarts = 3};
};

GROMLET_COMPONENT(Barycenter, "barycenter",
                  "Finds the graph nearest to all the graphs, or to each class.");

}  // namespace
}  // namespace gromlet::frame
