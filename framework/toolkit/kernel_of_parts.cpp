#include <algorithm>
#include <cmath>
#include <gromlet/blame.hpp>
#include <gromlet/part_context.hpp>
#include <gromlet/toolkit/as_kernel.hpp>
#include <gromlet/toolkit/kernel_of_parts.hpp>
#include <gromlet/toolkit/scores.hpp>

namespace gromlet {
namespace {

/// The factor of a part in a sum, or its exponent in a product.
double strength_of(const MethodPart& part, bool multiplies, std::span<const double> diagonal) {
  const double mean = multiplies ? 1 : mean_of(diagonal);
  return mean > 0 ? part.weight() / mean : 0;
}

void merge_values(std::span<const double> values, double strength, bool multiplies,
                  std::span<double> total) {
  for (std::size_t at = 0; at < total.size(); ++at) {
    total[at] =
        multiplies ? total[at] * std::pow(values[at], strength) : total[at] + strength * values[at];
    if (!std::isfinite(total[at])) {
      throw InputError(
          "a part's values do not suit its 'weight'; in a product, negative values need a whole "
          "number");
    }
  }
}

struct FittedPart {
  std::shared_ptr<const MethodPart> part;
  Archive features;
  MethodPart::Featurizer featurize = part->featurizer(features);
  std::unique_ptr<KernelModel> model = {};
  double strength = 0;
};

class PartsModel final : public KernelModel {
 public:
  PartsModel(TrainingSet training, std::vector<FittedPart> parts, bool multiplies)
      : KernelModel(std::move(training)), parts_(std::move(parts)), multiplies_(multiplies) {}

  Matrix rows(std::span<const Graph> graphs, Context& context) const override {
    Matrix total(std::ssize(graphs), training_size(), multiplies_ ? 1 : 0);
    const auto progress = context.progress("parts", std::ssize(parts_));
    for (const FittedPart& each : parts_) {
      const Matrix own = blaming(each.part->method(), [&] {
        return each.model->rows(each.featurize(graphs, context), context);
      });
      merge_values(own.values(), each.strength, multiplies_, total.values());
      progress->advance();
    }
    return total;
  }

  std::vector<double> self_values(std::span<const Graph> graphs, Context& context) const override {
    std::vector<double> total(graphs.size(), multiplies_ ? 1 : 0);
    for (const FittedPart& each : parts_) {
      const std::vector<double> own =
          each.model->self_values(each.featurize(graphs, context), context);
      if (own.empty()) {
        return {};
      }
      merge_values(own, each.strength, multiplies_, total);
    }
    return total;
  }

  Archive save() const override {
    Archive saved = training().save();
    std::vector<double> strengths;
    for (const FittedPart& each : parts_) {
      const std::string name = "part" + std::to_string(strengths.size());
      saved.put_part(name, each.model->save());
      saved.put_part(name + "-features", each.features);
      strengths.push_back(each.strength);
    }
    saved.put_value("parts", specs());
    saved.put_vector("strengths", strengths);
    return saved;
  }

  Value metrics() const override { return Value::map({{"parts", specs()}}); }

 private:
  Value specs() const {
    Value list = Value::list();
    for (const FittedPart& each : parts_) {
      list.append(each.part->spec());
    }
    return list;
  }

  std::vector<FittedPart> parts_;
  bool multiplies_;
};

/// Whether each part is a kernel with that trait.
bool all_kernels(const PartList& parts, bool (GraphKernel::*trait)() const) {
  return std::ranges::all_of(parts, [&](const auto& part) {
    const auto* kernel = dynamic_cast<const GraphKernel*>(&part->method());
    return kernel != nullptr && (kernel->*trait)();
  });
}

}  // namespace

KernelOfParts::~KernelOfParts() = default;

PartList KernelOfParts::parts_for(std::span<const Graph> /*graphs*/, Context& /*context*/) const {
  return parts_.listed;
}

void KernelOfParts::combine(const MethodPart& part, Matrix rows, std::span<const int> training,
                            Matrix& total) const {
  std::vector<double> diagonal(training.size());
  for (Index column = 0; column < rows.columns(); ++column) {
    diagonal[column] = rows(training[column], column);
  }
  if (total.empty()) {
    total = Matrix(rows.rows(), rows.columns(), multiplies() ? 1 : 0);
  }
  merge_values(rows.values(), strength_of(part, multiplies(), diagonal), multiplies(),
               total.values());
}

void KernelOfParts::validate(std::vector<Objection>& objections) const {
  if (parts_.listed.empty()) {
    objections.push_back({"parts", "'parts' needs at least one method"});
  }
}

void KernelOfParts::check_data(const DataOutline& data) const {
  for (const auto& part : parts_.listed) {
    part->check_data(data);
  }
}

bool KernelOfParts::supervised() const {
  return std::ranges::any_of(
      parts_.listed, [](const auto& part) { return part->method().abilities().supervised; });
}

bool KernelOfParts::positive_semidefinite() const {
  const auto is_whole = [](const auto& part) {
    return part->weight() == std::floor(part->weight());
  };
  return all_kernels(parts_.listed, &GraphKernel::positive_semidefinite) &&
         (!multiplies() || std::ranges::all_of(parts_.listed, is_whole));
}

bool KernelOfParts::invariant() const {
  return all_kernels(parts_.listed, &GraphKernel::invariant);
}

std::unique_ptr<Model> KernelOfParts::fit(const GraphStream& graphs, Context& context) const {
  const auto all = graphs.all();
  TrainingSet training(all);
  const PartList parts = parts_for(all, context);
  const auto progress = context.progress("parts", std::ssize(parts));
  PartContext unjudged(context);
  std::vector<FittedPart> fitted;
  for (const auto& part : parts) {
    FittedPart each{part, part->fit_features(all, context)};
    const std::vector<Graph> featured = each.featurize(all, context);
    each.model = fit_as_kernel(part->method(), featured, unjudged);
    each.strength = strength_of(*part, multiplies(), each.model->diagonal(featured, context));
    fitted.push_back(std::move(each));
    progress->advance();
  }
  return std::make_unique<PartsModel>(std::move(training), std::move(fitted), multiplies());
}

std::unique_ptr<Model> KernelOfParts::load(const Archive& saved) const {
  TrainingSet training(saved);
  const std::vector<Value>& specs = saved.value("parts").items();
  const std::vector<double>& strengths = saved.vector("strengths", std::ssize(specs));
  std::vector<FittedPart> fitted;
  for (std::size_t number = 0; number < specs.size(); ++number) {
    const std::string name = "part" + std::to_string(number);
    FittedPart each{parts_.make(specs[number]), saved.part(name + "-features")};
    each.model = load_as_kernel(each.part->method(), saved.part(name));
    Archive::require(each.model->training_size() == training.size(),
                     "its parts differ in their graphs");
    each.strength = strengths[number];
    fitted.push_back(std::move(each));
  }
  return std::make_unique<PartsModel>(std::move(training), std::move(fitted), multiplies());
}

}  // namespace gromlet
