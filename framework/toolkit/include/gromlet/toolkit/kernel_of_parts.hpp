#pragma once

#include <gromlet/interfaces/graph_kernel.hpp>
#include <gromlet/method_part.hpp>

namespace gromlet {

/// A sum or a product of methods, each of which counts as a kernel; see as_kernel.hpp. Tasks ask
/// for its parts one by one, so that folds, tuned values and other methods share their matrices.
class KernelOfParts : public GraphKernel {
 public:
  ~KernelOfParts() override;

  /// By default those that are listed. It must not read what is to be predicted.
  virtual PartList parts_for(std::span<const Graph> graphs, Context& context) const;
  /// Adds a part's rows to `total`, which is empty at first. `training` lists the row of each
  /// column.
  void combine(const MethodPart& part, Matrix rows, std::span<const int> training,
               Matrix& total) const;

  void validate(std::vector<Objection>& objections) const override;
  void check_data(const DataOutline& data) const override;
  bool supervised() const override;
  bool positive_semidefinite() const override;
  bool invariant() const override;
  std::unique_ptr<Model> fit(const GraphStream& graphs, Context& context) const override;
  std::unique_ptr<Model> load(const Archive& saved) const override;

  /// In a sum, each part is scaled to a mean diagonal of its weight. In a product, the weight is an
  /// exponent.
  virtual bool multiplies() const { return false; }

 protected:
  MethodParts parts_;  ///< For Schema::methods().
};

}  // namespace gromlet
