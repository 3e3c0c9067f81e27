#include <algorithm>
#include <cmath>
#include <gromlet/interfaces/feature_step.hpp>
#include <gromlet/plugin.hpp>

namespace gromlet {
namespace {

/// Σ f(x) over each dense column. Each graph's part is summed in sorted order, so that node
/// numbering cannot change the last digit, and with it a canonical form.
template <class Term>
void add_column_sums(const Matrix& dense, std::vector<double>& sums, const Term& term) {
  std::vector<double> values(dense.rows());
  for (Index column = 0; column < dense.columns(); ++column) {
    for (Index node = 0; node < dense.rows(); ++node) {
      values[node] = dense(node, column);
    }
    std::ranges::sort(values);
    for (const double value : values) {
      sums[column] += term(value, column);
    }
  }
}

/// 1 for a constant column, whose variance is only rounding: at most `noise` times its squared
/// mean.
double scale_of(double variance, double mean, double noise) {
  return variance > noise * mean * mean ? std::sqrt(variance) : 1;
}

class Standardize final : public FeatureStep {
 public:
  Archive fit(const GraphStream& graphs, Context& /*context*/) const override {
    double nodes = 0;
    std::vector<double> means;  // Of the dense columns, then the one-hot ones.
    graphs.for_each([&](const Graph& graph) {
      const Features& features = graph.features;
      nodes += graph.nodes();
      means.resize(features.columns(), 0.0);
      add_column_sums(features.dense, means, [](double value, Index) { return value; });
      for (const Entry& entry : features.indicators) {
        means[features.dense.columns() + entry.column] += entry.value;
      }
    });
    if (means.empty()) {
      throw InputError(
          "'standardize' scales the columns before it, and there are none; put it after "
          "a step such as 'attributes'");
    }
    for (double& mean : means) {
      mean /= nodes;
    }
    // About the mean for dense columns, but about 0 for one-hot ones, whose zeros are not stored.
    std::vector<double> squares(means.size());
    Index dense = 0;
    graphs.for_each([&](const Graph& graph) {
      dense = graph.features.dense.columns();
      add_column_sums(graph.features.dense, squares, [&](double value, Index column) {
        return (value - means[column]) * (value - means[column]);
      });
      for (const Entry& entry : graph.features.indicators) {
        squares[dense + entry.column] += entry.value * entry.value;
      }
    });
    std::vector<double> scales(means.size());
    for (Index column = 0; column < std::ssize(scales); ++column) {
      const double mean = means[column];
      const double mean_square = squares[column] / nodes;
      scales[column] = column < dense ? scale_of(mean_square, mean, 1e-22)
                                      : scale_of(mean_square - mean * mean, mean, 1e-12);
    }
    Archive fitted;
    fitted.put_vector("mean", std::span(means).first(dense));
    fitted.put_vector("scale", scales);
    return fitted;
  }

  Transform transform(const Archive& fitted) const override {
    const std::vector<double>& scales = fitted.vector("scale");
    Archive::require(std::ranges::count(scales, 0.0) == 0, "a column's scale is 0");
    return [means = fitted.vector("mean"), scales](Graph& graph) {
      Features& features = graph.features;
      const Index dense = features.dense.columns();
      Archive::require(dense == std::ssize(means) && features.columns() == std::ssize(scales),
                       "'standardize' was fitted on other columns");
      for (Index node = 0; node < graph.nodes(); ++node) {
        for (Index column = 0; column < dense; ++column) {
          features.dense(node, column) =
              (features.dense(node, column) - means[column]) / scales[column];
        }
      }
      // One-hot columns are not centred: that would fill them, and change no distance.
      // A label that the training graphs lacked has no scale.
      for (Entry& entry : features.indicators) {
        entry.value /= entry.column < features.indicator_columns ? scales[dense + entry.column] : 1;
      }
    };
  }

  std::optional<int> default_position(const NodeFields& fields) const override {
    return fields.attribute_columns > 0 ? std::optional(20) : std::nullopt;
  }
};

GROMLET_COMPONENT(Standardize, "standardize",
                  "Gives the columns before it mean 0 and variance 1 over the training nodes.");

}  // namespace
}  // namespace gromlet
