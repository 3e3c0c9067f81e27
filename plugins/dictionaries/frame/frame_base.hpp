#pragma once

#include "collapse.hpp"
#include "model.hpp"

namespace gromlet::frame {

/// The parameters and the models that the three dictionaries share.
class FrameBase : public Dictionary {
 public:
  void declare(Schema& schema) override;
  void validate(std::vector<Objection>& objections) const override;
  void check_data(const DataOutline& data) const override { parts_.distance->check_data(data); }
  std::unique_ptr<Model> load(const Archive& saved) const final;

 protected:
  const Parts& parts() const { return parts_; }
  /// From `atoms`, or from a size per atom; empty if it is left to the data.
  std::optional<int> atom_count() const;
  std::vector<AtomShape> shapes(Index count) const;
  /// One atom per class unless the count is given, and 8 where there are not two classes.
  std::vector<AtomShape> default_shapes(const GraphStream& graphs) const;

  /// Throws InputError if the pipeline asks for other atoms than the saved ones.
  Learned read_saved(const Archive& saved) const;
  /// Batch EM, with a warning if it collapses. `classes` are those of the atoms.
  std::unique_ptr<Model> train_in_batch(const Schedule& schedule, Sample& sample,
                                        std::span<const AtomShape> shapes,
                                        std::vector<std::string> classes, Context& context,
                                        Value metrics = Value::map()) const;
  std::unique_ptr<Model> trained_model(Learned learned, Context& context,
                                       Value metrics = Value::map()) const;

 private:
  std::optional<int> atoms_;
  std::vector<int> atom_sizes_ = {5};
  EmbeddingOptions embedding_;
  Parts parts_;
};

}  // namespace gromlet::frame
