#include <fmt/core.h>

#include <algorithm>
#include <gromlet/formats/files.hpp>
#include <gromlet/table.hpp>
#include <gromlet/text.hpp>

namespace gromlet {
namespace {

constexpr long kLastHeaderLine = 100;
/// More rows of several fields than this are data, whatever comes after them.
constexpr int kMostWideTitles = 5;

/// Spreadsheets may name the separator on a first line of its own.
char declared_separator(std::string_view text) {
  const std::string_view line = Lines(text).next().value_or("");
  return line.size() == 5 && lowercase(line).starts_with("sep=") ? line[4] : '\0';
}

/// After the first row, "#tag,#other" is data, and only "# ..." is a comment.
bool is_spaced_comment(std::string_view rest) {
  return rest.size() < 2 || std::string_view(" #%\r\n").find(rest[1]) != std::string_view::npos;
}

}  // namespace

std::string name_key(std::string_view name) {
  std::string key = lowercase(trim(name));
  std::erase_if(key, [](char letter) { return letter == ' ' || letter == '_' || letter == '-'; });
  return key;
}

Table::Table(std::string text, std::string file, const HeaderTest& is_header, char separator,
             bool has_hash_names)
    : text_(std::make_unique<const std::string>(std::move(text))),
      file_(std::move(file)),
      separator_(separator != 0 ? separator : declared_separator(*text_)) {
  const bool is_known = separator_ != 0;
  separator_ = is_known ? separator_ : guess_separator(*text_);
  // A long title can outvote a short table, so the header has the last word.
  const std::string candidates = separator_ + std::string(is_known ? "" : "\t;,");
  if (!std::ranges::any_of(candidates, [&](char each) { return find_header(is_header, each); })) {
    reader_ = std::make_unique<Rows>(*text_, separator_, file_);
    reader_->skip_line_starting(declared_separator(*text_) != 0 ? "sS" : "");
  }
  read_rows(has_hash_names);
  require_header_width();
}

std::string Table::whole_rows(std::string_view head) {
  // UTF-16 shrinks as it is decoded, so a head that was cut may be well below the limit.
  const bool is_cut = head.size() > formats::DataFile::kHeadSize / 4;
  return std::string(head.substr(0, is_cut ? head.find_last_of("\r\n") : std::string_view::npos));
}

bool Table::find_header(const HeaderTest& is_header, char separator) {
  const auto take = [&](const Rows& rows) {
    std::vector<std::string> keys;
    std::ranges::transform(rows.fields(), std::back_inserter(keys), name_key);
    if (!is_header(keys)) {
      return false;
    }
    header_.assign(rows.fields().begin(), rows.fields().end());
    separator_ = separator;
    return true;
  };
  reader_ = std::make_unique<Rows>(*text_, separator, file_);
  try {
    for (int wide = 0; wide <= kMostWideTitles && reader_->line() < kLastHeaderLine;) {
      if (reader_->skip_line_starting("#%")) {
        // NumPy writes its header as a comment. One with other words than names is only prose.
        Rows comment(reader_->text().substr(1), separator, file_);
        Rows following(reader_->rest(), separator, file_);
        if (comment.next() && following.next() &&
            comment.fields().size() == following.fields().size() && !take(following) &&
            take(comment)) {
          return true;
        }
      } else if (!reader_->next()) {
        break;
      } else if (take(*reader_)) {
        return true;
      } else {
        wide += reader_->fields().size() > 1 ? 1 : 0;
      }
    }
  } catch (const InputError&) {
    // An open quote: reading reports it, if this is the separator.
  }
  header_.clear();
  return false;
}

void Table::read_rows(bool has_hash_names) {
  if (has_hash_names) {
    reader_->allow_hash_names();
  }
  width_ = header_.size();
  while (true) {
    const bool in_preamble = rows_.empty() && header_.empty() && !has_hash_names;
    if ((in_preamble || is_spaced_comment(reader_->rest())) && reader_->skip_line_starting("#%")) {
      continue;
    }
    if (!reader_->next()) {
      return;
    }
    const auto& fields = reader_->fields();
    // Files that were joined repeat their header.
    if (!fields.empty() && !std::ranges::equal(fields, header_)) {
      rows_.push_back({cells_.size(), fields.size(), reader_->line()});
      cells_.insert(cells_.end(), fields.begin(), fields.end());
      width_ = std::max(width_, fields.size());
    }
  }
}

void Table::take_first_row_as_header() {
  if (!rows_.empty()) {
    header_.assign(row(0).begin(), row(0).end());
    drop_first_row();
    require_header_width();
  }
}

void Table::require_header_width() const {
  if (header_.empty()) {
    return;
  }
  for (std::size_t index = 0; index < size(); ++index) {
    if (rows_[index].count > header_.size()) {
      throw InputError(where(index), fmt::format("this row has {} fields, but the header has {}; "
                                                 "put quotes around a value that holds '{}'",
                                                 rows_[index].count, header_.size(), separator_));
    }
  }
}

std::optional<std::size_t> Table::find(const std::vector<std::string>& names) const {
  for (const std::string& name : names) {
    if (const auto at = std::ranges::find(header_, name_key(name), name_key); at != header_.end()) {
      return at - header_.begin();
    }
  }
  return std::nullopt;
}

std::string Table::column_name(std::size_t column) const {
  return column < header_.size() && !header_[column].empty() ? header_[column]
                                                             : std::to_string(column + 1);
}

Table::Cells Table::row(std::size_t index) const {
  return Cells(cells_).subspan(rows_[index].first, rows_[index].count);
}

std::string_view Table::cell(std::size_t index, std::size_t column) const {
  return column < rows_[index].count ? row(index)[column] : std::string_view();
}

std::vector<TableRow> read_table(const std::string& path, const std::vector<std::string>& columns) {
  const Table table(read_text(path), path, [&](const std::vector<std::string>& keys) {
    return std::ranges::all_of(
        columns, [&](const std::string& name) { return std::ranges::count(keys, name_key(name)); });
  });
  std::vector<TableRow> rows(table.size());
  for (const std::string& name : columns) {
    const auto column = table.find({name});
    if (!column) {
      throw InputError({path, 1}, "expected a header with the columns " + join(columns));
    }
    for (std::size_t index = 0; index < table.size(); ++index) {
      if (*column >= table.row(index).size()) {
        throw InputError(table.where(index),
                         fmt::format("this row has {} fields, but the header has {}",
                                     table.row(index).size(), table.header().size()));
      }
      rows[index].where = table.where(index);
      rows[index].fields.emplace_back(table.cell(index, *column));
    }
  }
  return rows;
}

}  // namespace gromlet
