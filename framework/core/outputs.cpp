#include <cmath>
#include <gromlet/outputs.hpp>
#include <gromlet/words.hpp>
#include <stdexcept>

#include "core/npy_header.hpp"

namespace gromlet {

OutputFile::~OutputFile() = default;
Outputs::~Outputs() = default;

void OutputFile::read_at(Index /*offset*/, std::span<char> /*bytes*/) {
  throw std::logic_error("these outputs cannot be read back");
}

bool Outputs::wants_figures() const { return false; }
void Outputs::add_figure(const std::function<Figure()>& /*make*/) {}

void Outputs::write_text(const std::string& name, std::string_view text) {
  const auto file = open(name);
  file->write(text);
  file->commit();
}

void Outputs::write_array(const std::string& name, const Matrix& matrix) {
  const auto file = open(name);
  file->write(npy_header({matrix.rows(), matrix.columns()}));
  file->write(bytes_of(matrix.values()));
  file->commit();
}

CsvWriter::CsvWriter(Outputs& outputs, const std::string& name,
                     const std::vector<std::string>& header)
    : file_(outputs.open(name)) {
  for (const std::string& title : header) {
    text(title);
  }
  end_row();
}

CsvWriter& CsvWriter::text(std::string_view field) {
  const auto as_number = parse_real(field);
  const bool is_formula = field.find_first_of("=+-@\t\r") == 0 && field.size() > 1 &&
                          !(as_number && std::isfinite(*as_number));
  if (!is_formula && field.find_first_of(",;\"\r\n") == std::string_view::npos) {
    add(field);
    return *this;
  }
  std::string escaped = is_formula ? "\"'" : "\"";
  for (const char letter : field) {
    escaped.append(letter == '"' ? 2 : 1, letter);
  }
  add(escaped + '"');
  return *this;
}

CsvWriter& CsvWriter::number(double field) {
  add(format_real(field));
  return *this;
}

CsvWriter& CsvWriter::numbers(std::span<const double> fields) {
  for (const double field : fields) {
    number(field);
  }
  return *this;
}

void CsvWriter::add(std::string_view field) {
  row_.append(row_started_ ? "," : "").append(field);
  row_started_ = true;
}

void CsvWriter::end_row() {
  file_->write(row_ += '\n');
  row_.clear();
  row_started_ = false;
}

RowWriter::RowWriter(Outputs& outputs, const std::string& stem, Index columns,
                     const std::vector<std::string>& csv_header)
    : array_(outputs.open(stem + ".npy")), columns_(columns) {
  array_->write(npy_header({0, columns_}));
  if (!csv_header.empty()) {
    csv_.emplace(outputs, stem + ".csv", csv_header);
  }
}

void RowWriter::append(std::span<const double> row, std::initializer_list<std::string_view> ids) {
  if (std::ssize(row) != columns_) {
    throw std::logic_error("a row of another width was appended to an array file");
  }
  array_->write(bytes_of(row));
  ++rows_;
  if (csv_) {
    for (const std::string_view id : ids) {
      csv_->text(id);
    }
    csv_->numbers(row).end_row();
  }
}

void RowWriter::commit() {
  array_->write_at(0, npy_header({rows_, columns_}));
  array_->commit();
  if (csv_) {
    csv_->commit();
  }
}

TileWriter::TileWriter(Outputs& outputs, const std::string& name, Index rows, Index columns)
    : file_(outputs.open(name)), columns_(columns) {
  const std::string header = npy_header({rows, columns});
  header_size_ = std::ssize(header);
  file_->write(header);
}

Index TileWriter::offset(Index row, Index column) const {
  return header_size_ + (row * columns_ + column) * Index{sizeof(double)};
}

void TileWriter::write(Index top, Index left, const Matrix& tile) {
  for (Index i = 0; i < tile.rows(); ++i) {
    file_->write_at(offset(top + i, left), bytes_of(tile.row(i)));
  }
}

void TileWriter::read_row(Index row, std::span<double> values) {
  file_->read_at(offset(row, 0), {reinterpret_cast<char*>(values.data()), values.size_bytes()});
}

std::vector<std::string> numbered_header(std::vector<std::string> ids, const std::string& prefix,
                                         Index count) {
  for (Index i = 0; i < count; ++i) {
    ids.push_back(prefix + std::to_string(i));
  }
  return ids;
}

}  // namespace gromlet
