#include <algorithm>
#include <cmath>
#include <gromlet/blame.hpp>
#include <gromlet/interfaces/dictionary.hpp>
#include <gromlet/numerics/simd.hpp>
#include <gromlet/toolkit/as_kernel.hpp>
#include <gromlet/toolkit/distance_kernel.hpp>
#include <gromlet/toolkit/pooling.hpp>
#include <gromlet/toolkit/representation.hpp>
#include <gromlet/toolkit/row_blocks.hpp>
#include <gromlet/toolkit/scores.hpp>

namespace gromlet {
namespace {

/// exp(−‖x − y‖²) between rows, once their columns are scaled.
class RadialKernel {
 public:
  RadialKernel(const Matrix& training, std::vector<double> factors)
      : factors_(std::move(factors)), training_(scaled_columns(training)) {}

  static std::vector<double> factors_for(const Matrix& points, std::span<const int> training,
                                         bool share_a_unit) {
    std::vector<double> factors = column_factors(points, training, share_a_unit);
    for (double& factor : factors) {
      factor *= std::sqrt(1 / (2.0 * points.columns()));  // Each column adds 2 to the mean.
    }
    return factors;
  }

  const std::vector<double>& factors() const { return factors_; }

  Matrix rows(const Matrix& points) const {
    Archive::require(points.columns() == std::ssize(factors_),
                     "its embedding has another width than its points");
    PaddedMatrix values;
    simd::squared_distances(-1, scaled_columns(points), training_, values);
    simd::exponentiate(values);
    return values.unpadded();
  }

 private:
  /// With a column for each point.
  PaddedMatrix scaled_columns(const Matrix& points) const {
    PaddedMatrix scaled(points.columns(), points.rows());
    for (Index i = 0; i < points.rows(); ++i) {
      for (Index column = 0; column < points.columns(); ++column) {
        scaled(column, i) = std::clamp(points(i, column) * factors_[column], -1e100, 1e100);
      }
    }
    return scaled;
  }

  std::vector<double> factors_;
  PaddedMatrix training_;
};

Matrix points_of(const Component& method, const Model& model, std::span<const Graph> graphs,
                 Context& context) {
  if (!method.abilities().has_atoms) {
    return model.representation_of(graphs, context).values;
  }
  Matrix points;
  DictionaryModel::of(model).for_each_encoding(
      GraphSpan(graphs), true, context, [&](const Graph& graph, const Encoding& encoding) {
        points.append_row(pooled_row(graph, encoding.couplings));
      });
  return points;
}

class EmbeddedModel final : public KernelModel {
 public:
  EmbeddedModel(const Component& method, TrainingSet training, std::unique_ptr<Model> inner,
                Matrix points, std::vector<double> factors)
      : KernelModel(std::move(training)),
        method_(method),
        inner_(std::move(inner)),
        points_(std::move(points)),
        kernel_(points_, std::move(factors)) {}

  Matrix rows(std::span<const Graph> graphs, Context& context) const override {
    return kernel_.rows(points_of(method_, *inner_, graphs, context));
  }

  std::vector<double> self_values(std::span<const Graph> graphs,
                                  Context& /*context*/) const override {
    std::vector<double> ones(graphs.size(), 1);
    return ones;
  }

  Archive save() const override {
    Archive saved = training().save();
    saved.put_part("embedding", inner_->save());
    saved.put_matrix("points", points_);
    saved.put_vector("factors", kernel_.factors());
    return saved;
  }

 private:
  const Component& method_;
  std::unique_ptr<Model> inner_;
  Matrix points_;
  RadialKernel kernel_;
};

std::unique_ptr<KernelModel> kernel_model_from(std::unique_ptr<Model> model) {
  auto& kernel = dynamic_cast<KernelModel&>(*model);
  static_cast<void>(model.release());  // NOLINT(bugprone-unused-return-value): `kernel` is it.
  return std::unique_ptr<KernelModel>(&kernel);
}

}  // namespace

std::vector<double> column_factors(const Matrix& points, std::span<const int> training,
                                   bool share_a_unit) {
  std::vector<double> means(points.columns());
  std::vector<double> variances(points.columns());
  for (Index column = 0; column < points.columns(); ++column) {
    for (const int graph : training) {
      means[column] += points(graph, column);
    }
    means[column] /= training.size();
    for (const int graph : training) {
      variances[column] += std::pow(points(graph, column) - means[column], 2) / training.size();
    }
  }
  if (share_a_unit) {
    std::ranges::fill(variances, mean_of(variances));
  }
  // Without a floor, the rounding in an unused atom's column would count as much as any other.
  const double largest = std::ranges::max(means, {}, [](double mean) { return std::abs(mean); });
  const double floor =
      std::max({1e-16 * std::ranges::max(variances), 1e-24 * largest * largest, 1e-300});
  std::ranges::transform(variances, variances.begin(),
                         [&](double variance) { return 1 / std::sqrt(std::max(variance, floor)); });
  return variances;
}

std::unique_ptr<KernelModel> fit_as_kernel(const Component& method, std::span<const Graph> graphs,
                                           Context& context) {
  const MethodAbilities can = method.abilities();
  if (can.gives_distances()) {
    return fit_distance_kernel(*can.distance, graphs, {}, context);
  }
  const auto& trainable = dynamic_cast<const Trainable&>(method);
  std::unique_ptr<Model> model =
      blaming(method, [&] { return trainable.fit(GraphSpan(graphs), context); });
  if (can.gives_kernel()) {
    return kernel_model_from(std::move(model));
  }
  Matrix points = points_of(method, *model, graphs, context);
  std::vector<double> factors = RadialKernel::factors_for(
      points, first_positions(points.rows()), can.has_atoms || can.columns_share_a_unit);
  return std::make_unique<EmbeddedModel>(method, TrainingSet(graphs), std::move(model),
                                         std::move(points), std::move(factors));
}

std::unique_ptr<KernelModel> load_as_kernel(const Component& method, const Archive& saved) {
  const MethodAbilities can = method.abilities();
  if (can.gives_distances()) {
    return load_distance_kernel(*can.distance, saved);
  }
  const auto& trainable = dynamic_cast<const Trainable&>(method);
  if (can.gives_kernel()) {
    return kernel_model_from(trainable.load(saved));
  }
  TrainingSet training(saved);
  Matrix points = saved.matrix("points", training.size());
  const std::vector<double>& factors = saved.vector("factors", points.columns());
  return std::make_unique<EmbeddedModel>(method, std::move(training),
                                         trainable.load(saved.part("embedding")), std::move(points),
                                         factors);
}

std::vector<double> self_values_under(const Component& method, const KernelModel& model,
                                      std::span<const Graph> graphs,
                                      std::span<const double> diagonal, Context& context) {
  std::vector<double> values = model.self_values(graphs, context);
  if (values.empty()) {
    values.assign(graphs.size(), mean_of(diagonal));
    context.parallel_for(is_pairwise(method) ? std::ssize(graphs) : 0, [&](Index i) {
      values[i] = fit_as_kernel(method, graphs.subspan(i, 1), context)
                      ->rows(graphs.subspan(i, 1), context)(0, 0);
    });
  }
  return values;
}

Matrix as_kernel_rows(const Component& method, const Representation& representation,
                      std::span<const int> column_of, std::span<const int> training) {
  if (representation.kind == Representation::Kind::kDistance) {
    return distance_kernel_rows(representation.values, training, {});
  }
  if (representation.kind == Representation::Kind::kKernel) {
    std::vector<int> columns(training.size());
    std::ranges::transform(training, columns.begin(), [&](int graph) { return column_of[graph]; });
    return submatrix(representation.values, first_positions(representation.values.rows()), columns);
  }
  const bool is_pooled = !representation.pooled.empty();
  const Matrix& points = is_pooled ? representation.pooled : representation.values;
  const RadialKernel kernel(
      submatrix(points, training, first_positions(points.columns())),
      RadialKernel::factors_for(points, training,
                                is_pooled || method.abilities().columns_share_a_unit));
  return kernel.rows(points);
}

}  // namespace gromlet
