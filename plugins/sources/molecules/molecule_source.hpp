#pragma once

#include <gromlet/formats/record_source.hpp>

namespace gromlet::formats {

/// What `smiles` and `sdf` share: the key `invalid`.
class MoleculeSource : public RecordSource {
 public:
  void declare(Schema& schema) override;

 protected:
  /// For the last graph, which has no nodes: throws, or marks it for finish() to list.
  void reject(const std::string& fault, Records& records) const;
  void finish(const std::vector<DataFile>& others, Records& records,
              GraphSink& sink) const override;

 private:
  std::string invalid_ = "error";
};

}  // namespace gromlet::formats
