#pragma once

#include <functional>
#include <gromlet/matrix.hpp>
#include <gromlet/value.hpp>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gromlet {

struct Figure;  // In <gromlet/figures.hpp>.

/// A file that appears under its name only at commit(), so it is whole or absent.
class OutputFile {
 public:
  virtual ~OutputFile();
  virtual void write(std::string_view bytes) = 0;
  /// Writes anywhere; a gap holds zeros. The next write() goes to the end.
  virtual void write_at(Index offset, std::string_view bytes) = 0;
  /// Reads back what was written. By default it throws.
  virtual void read_at(Index offset, std::span<char> bytes);
  virtual void commit() = 0;
};

/// A folder to write results into. Names may have subfolders but cannot leave it.
class Outputs {
 public:
  virtual ~Outputs();
  virtual std::unique_ptr<OutputFile> open(const std::string& name) = 0;

  /// Whether add_figure() leads anywhere. Ask before gathering data for a figure alone.
  virtual bool wants_figures() const;
  /// Adds a figure to the report. The host calls `make` after the task has returned and its clock
  /// has stopped, so `make` must own its data, or refer only to the Job and what the Job lends.
  virtual void add_figure(const std::function<Figure()>& make);

  void write_text(const std::string& name, std::string_view text);
  void write_array(const std::string& name, const Matrix& matrix);
  /// Its code is in the layer io, with the rest of JSON.
  void write_json(const std::string& name, const Value& value);
};

/// A CSV file. Text is quoted where needed, and never starts a spreadsheet formula.
class CsvWriter {
 public:
  CsvWriter(Outputs& outputs, const std::string& name, const std::vector<std::string>& header);

  CsvWriter& text(std::string_view field);
  CsvWriter& number(double field);
  CsvWriter& numbers(std::span<const double> fields);
  void end_row();
  void commit() { file_->commit(); }

 private:
  void add(std::string_view field);

  std::unique_ptr<OutputFile> file_;
  std::string row_;
  bool row_started_ = false;
};

/// Writes STEM.npy a row at a time, and STEM.csv as well if it is given a header.
class RowWriter {
 public:
  RowWriter(Outputs& outputs, const std::string& stem, Index columns,
            const std::vector<std::string>& csv_header = {});

  /// `ids` start the CSV row.
  void append(std::span<const double> row, std::initializer_list<std::string_view> ids = {});
  void commit();

 private:
  std::unique_ptr<OutputFile> array_;
  std::optional<CsvWriter> csv_;
  Index rows_ = 0;
  Index columns_;
};

/// Writes a .npy matrix a piece at a time, in any order, so that it need not fit in memory.
class TileWriter {
 public:
  TileWriter(Outputs& outputs, const std::string& name, Index rows, Index columns);

  void write(Index top, Index left, const Matrix& tile);
  /// As much of the row as `values` holds.
  void read_row(Index row, std::span<double> values);
  void commit() { file_->commit(); }

 private:
  Index offset(Index row, Index column) const;

  std::unique_ptr<OutputFile> file_;
  Index header_size_;
  Index columns_;
};

/// `ids`, then prefix0, prefix1, ...
std::vector<std::string> numbered_header(std::vector<std::string> ids, const std::string& prefix,
                                         Index count);

}  // namespace gromlet
