#pragma once

#include <gromlet/formats/npy_array.hpp>
#include <gromlet/formats/record_source.hpp>

namespace gromlet::formats {

/// What `matrix` and `points` share: NumPy's files, and a table of subjects.
class ArraySource : public RecordSource {
 public:
  void declare(Schema& schema) override;
  bool yields_its_name() const override { return true; }

 protected:
  /// The graphs of one array. Calling it adds the nodes and edges of the next to the last graph.
  struct Stack {
    Index graphs = 0;
    std::function<void(Index)> fill;
  };

  virtual bool fits(const NpyArray& outline) const = 0;
  virtual Stack stack_of(const NpyArray& array, const DataFile& file, Records& records,
                         GraphSink& sink) const = 0;
  virtual int recognizes_text(const DataFile& file, std::string_view head) const = 0;
  /// For a file that is no array, or that needs the `others` to make one.
  virtual void parse_other(const DataFile& file, const std::vector<DataFile>& others,
                           Records& records, GraphSink& sink) const = 0;

  bool is_companion(const DataFile& file, const std::vector<DataFile>& others) const override;
  void finish(const std::vector<DataFile>& others, Records& records,
              GraphSink& sink) const override;

 private:
  bool claims_by_majority() const final { return true; }
  int recognizes(const DataFile& file, std::string_view head) const final;
  void parse(const DataFile& file, const std::vector<DataFile>& others, Records& records,
             GraphSink& sink) const final;
  void parse_array(const DataFile& file, const std::vector<DataFile>& others, Records& records,
                   GraphSink& sink) const;

  std::string subjects_;
};

}  // namespace gromlet::formats
