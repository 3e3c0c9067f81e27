#include <algorithm>
#include <cmath>
#include <gromlet/interfaces/graph_kernel.hpp>
#include <gromlet/numerics/graph_hashes.hpp>
#include <gromlet/random.hpp>
#include <gromlet/toolkit/as_kernel.hpp>
#include <gromlet/toolkit/kernel_flaws.hpp>
#include <gromlet/toolkit/kernel_of_parts.hpp>
#include <gromlet/toolkit/pairwise.hpp>
#include <gromlet/toolkit/representation.hpp>
#include <numeric>

namespace gromlet {
namespace {

/// Stands for all that a representation depends on beside the data, the seed and the method.
std::uint64_t representation_key(std::span<const Graph> graphs, std::span<const int> training) {
  std::uint64_t key = 0;
  for (const Graph& graph : graphs) {
    key = mix(mix(key, fingerprint_with_fields(graph)), graph.features.indicator_columns);
  }
  for (const int position : training) {
    const std::optional<std::string>& name = graphs[position].graph_class;
    key = mix(key, position);
    key = name ? mix(key, *name) : key;
  }
  return key;
}

Representation checked_finite(Representation result, std::span<const Graph> graphs) {
  const auto values = result.values.values();
  const auto bad = std::ranges::find_if_not(values, [](double x) { return std::isfinite(x); });
  if (bad != values.end()) {
    throw std::runtime_error("the method gave a value that is not finite for graph " +
                             graphs[(bad - values.begin()) / result.values.columns()].id);
  }
  return result;
}

/// `distance` is the candidate's method, or else in its `slot`.
std::shared_ptr<const Representation> distances_under(const Distance& distance,
                                                      const std::string& slot,
                                                      const Candidate& candidate,
                                                      std::span<const Graph> graphs,
                                                      Context& context) {
  return candidate.remember(slot, representation_key(graphs, {}), [&] {
    return checked_finite(
        {Representation::Kind::kDistance,
         pairwise_distances(distance, distance.prepare_all(graphs, context), context).values},
        graphs);
  });
}

Matrix rows_from_parts(const KernelOfParts& kernel, const Candidate& candidate,
                       std::span<const Graph> graphs, std::span<const int> training,
                       Context& context) {
  std::vector<int> column_of(graphs.size());
  for (int column = 0; column < std::ssize(training); ++column) {
    column_of[training[column]] = column;
  }
  Matrix total;
  const std::vector<Graph> fitted_on = select_graphs(graphs, training);
  for (const auto& part : kernel.parts_for(fitted_on, context)) {
    const std::vector<Graph> featured =
        part->featurizer(part->fit_features(fitted_on, context))(graphs, context);
    const auto own = represent(*candidate.for_part(*part), featured, training, context);
    kernel.combine(*part, as_kernel_rows(part->method(), *own, column_of, training), training,
                   total);
  }
  return total;
}

std::shared_ptr<const Representation> represent_with(const Candidate& candidate,
                                                     std::span<const Graph> graphs,
                                                     std::span<const int> training,
                                                     const std::function<const Model&()>& fit,
                                                     Context& context) {
  const Component& method = candidate.method();
  const MethodAbilities can = method.abilities();
  if (can.gives_distances()) {
    return distances_under(*can.distance, "", candidate, graphs, context);
  }
  if (can.gives_kernel() && candidate.pretrained()) {
    throw InputError(
        "a saved kernel compares graphs only with those that it was fitted on, not with each "
        "other; remove 'model' to fit it here");
  }
  const auto compute = [&]() -> Representation {
    if (can.is_kernel_of_distance()) {
      return kernel_from_distances(method, underlying_distances(candidate, graphs, context)->values,
                                   training, context);
    }
    if (const auto* composed = dynamic_cast<const KernelOfParts*>(&method)) {
      return {Representation::Kind::kKernel,
              rows_from_parts(*composed, candidate, graphs, training, context)};
    }
    return fit().representation_of(graphs, context);
  };
  return candidate.remember("", representation_key(graphs, training),
                            [&] { return checked_finite(compute(), graphs); });
}

}  // namespace

bool is_pairwise(const Component& method) { return method.abilities().pairwise; }

bool is_supervised(const Component& method) { return method.abilities().supervised; }

std::shared_ptr<const Representation> represent(const Candidate& candidate,
                                                std::span<const Graph> graphs,
                                                std::span<const int> training, Context& context) {
  std::vector<Graph> selected;  // Outlives the model, which may refer to it.
  std::unique_ptr<Model> model;
  const auto fit = [&]() -> const Model& {
    selected = select_graphs(graphs, training);
    model = candidate.fit(GraphSpan(selected));
    return *model;
  };
  return represent_with(candidate, graphs, training, fit, context);
}

std::shared_ptr<const Representation> represent(Job& job) {
  const auto graphs = job.graphs().all();
  return represent_with(
      job.candidate(), graphs, first_positions(std::ssize(graphs)),
      [&]() -> const Model& { return job.model(); }, job.context());
}

std::shared_ptr<const Representation> known_distances(Job& job) {
  return job.candidate().remember("", representation_key(job.graphs().all(), {}), nullptr);
}

std::shared_ptr<const Representation> underlying_distances(const Candidate& candidate,
                                                           std::span<const Graph> graphs,
                                                           Context& context) {
  return distances_under(*candidate.method().abilities().distance, KernelOfDistance::kSlot,
                         candidate, graphs, context);
}

Representation kernel_from_distances(const Component& method, const Matrix& distances,
                                     std::span<const int> training, Context& context) {
  const auto& kernel = dynamic_cast<const KernelOfDistance&>(method);
  Representation result{Representation::Kind::kKernel, kernel.rows_from(distances, training)};
  warn_of_flaws(kernel, result.values, training, context);
  return result;
}

void require_pairs_fit(const Component& method, const DataOutline& data) {
  if (const Distance* distance = method.abilities().distance) {
    distance->require_pair_fits(data.largest_graph, data.second_largest_graph);
  }
}

std::vector<Graph> select_graphs(std::span<const Graph> graphs, std::span<const int> positions) {
  std::vector<Graph> selected;
  selected.reserve(positions.size());
  for (const int position : positions) {
    selected.push_back(graphs[position]);
  }
  return selected;
}

std::vector<int> first_positions(Index count) {
  std::vector<int> positions(count);
  std::iota(positions.begin(), positions.end(), 0);
  return positions;
}

double squared_distance(std::span<const double> left, std::span<const double> right) {
  double sum = 0;
  for (std::size_t i = 0; i < left.size(); ++i) {
    sum += (left[i] - right[i]) * (left[i] - right[i]);
  }
  return sum;
}

std::vector<int> smallest_positions(std::span<const double> values, Index count) {
  std::vector<int> order = first_positions(std::ssize(values));
  count = std::min(count, std::ssize(values));
  std::partial_sort(order.begin(), order.begin() + count, order.end(), [&](int a, int b) {
    return std::pair(values[a], a) < std::pair(values[b], b);
  });
  order.resize(count);
  return order;
}

}  // namespace gromlet
