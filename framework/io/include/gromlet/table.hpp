#pragma once

#include <functional>
#include <gromlet/rows.hpp>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace gromlet {

/// What is compared of a name: "Node ID", "node_id" and "nodeId" are all "nodeid".
std::string name_key(std::string_view name);

/// Delimited text as people save it: any separator, quotes, comments, a title, empty rows.
class Table {
 public:
  using Cells = std::span<const std::string_view>;
  /// Whether these name_key()s make a header.
  using HeaderTest = std::function<bool(const std::vector<std::string>&)>;

  /// The header is the first row near the top that passes the test, and what is above it is
  /// dropped. If none passes, every row is data. A `separator` of 0 is found from the text.
  /// With `has_hash_names`, "#tag" is data wherever it stands.
  Table(std::string text, std::string file, const HeaderTest& is_header, char separator = 0,
        bool has_hash_names = false);
  /// For a head() that may end within a row: the whole rows of it.
  static std::string whole_rows(std::string_view head);

  /// For a table without a header.
  void take_first_row_as_header();
  void drop_first_row() { rows_.erase(rows_.begin()); }

  char separator() const { return separator_; }
  const std::vector<std::string>& header() const { return header_; }
  /// The first of `names` that the header has.
  std::optional<std::size_t> find(const std::vector<std::string>& names) const;
  /// From the header, or else the number, from 1.
  std::string column_name(std::size_t column) const;
  std::size_t width() const { return width_; }

  std::size_t size() const { return rows_.size(); }
  /// Without the empty cells at its end.
  Cells row(std::size_t index) const;
  std::string_view cell(std::size_t index, std::size_t column) const;
  long line(std::size_t index) const { return rows_[index].line; }
  Location where(std::size_t index) const { return {file_, line(index)}; }
  const std::string& file() const { return file_; }
  const std::string& text() const { return *text_; }

 private:
  struct Row {
    std::size_t first;
    std::size_t count;
    long line;
  };

  bool find_header(const HeaderTest& is_header, char separator);
  void read_rows(bool has_hash_names);
  void require_header_width() const;

  std::unique_ptr<const std::string> text_;  // The cells point into it, also after a move.
  std::string file_;
  char separator_;
  std::unique_ptr<Rows> reader_;
  std::vector<std::string> header_;
  std::size_t width_ = 0;
  std::vector<std::string_view> cells_;
  std::vector<Row> rows_;
};

struct TableRow {
  Location where;
  std::vector<std::string> fields;
};

/// The named columns of a small Table, in the order asked for.
std::vector<TableRow> read_table(const std::string& path, const std::vector<std::string>& columns);

}  // namespace gromlet
