#include "sparse_matrix.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <gromlet/formats/npy_array.hpp>
#include <gromlet/formats/records.hpp>
#include <gromlet/rows.hpp>
#include <gromlet/text.hpp>

namespace gromlet::formats {
namespace {

/// Takes entries in any order. Both formats add up those that repeat.
class SparseSquare {
 public:
  SparseSquare(double rows, double columns, const Location& where) : square_{where} {
    if (rows != columns || !(rows >= 0 && rows <= kMostNodesPerGraph)) {
      throw InputError(
          where,
          fmt::format("the matrix is {} by {}, but a graph's must be square, of at most {} rows",
                      rows, columns, kMostNodesPerGraph));
    }
    square_.size = static_cast<Index>(rows);
  }

  Index size() const { return square_.size; }

  void add(double row, double column, double value, long line = 0) {
    if (!(row >= 0 && column >= 0 && row < size() && column < size())) {
      throw InputError(
          {square_.where.file, line},
          fmt::format("an entry lies outside the matrix's {} rows and columns", size()));
    }
    listed_.push_back({static_cast<int>(row), static_cast<int>(column), value});
  }

  Square summed() && {
    const auto place = [](const Entry& entry) { return std::pair(entry.row, entry.column); };
    std::ranges::stable_sort(listed_, {}, place);
    double sum = 0;
    for (std::size_t at = 0; at < listed_.size(); ++at) {
      sum += listed_[at].value;
      if (at + 1 == listed_.size() || place(listed_[at + 1]) != place(listed_[at])) {
        square_.add(listed_[at].row, listed_[at].column, sum);
        sum = 0;
      }
    }
    return std::move(square_);
  }

 private:
  Square square_;
  std::vector<Entry> listed_;
};

/// The lines after the banner.
class MarketBody {
 public:
  MarketBody(std::string_view text, std::string file) : lines_(text), file_(std::move(file)) {}

  Location where() const { return {file_, lines_.number()}; }
  bool is_over() { return next_words().empty(); }

  std::vector<double> numbers(std::size_t count) {
    const std::vector<std::string_view> words = next_words();
    std::vector<double> found;
    for (const std::string_view word : words) {
      if (const auto number = parse_real(word)) {
        found.push_back(*number);
      }
    }
    if (found.size() != count || words.size() != count) {
      throw InputError(where(), words.empty() ? "the entries end here; is the file cut short?"
                                              : "expected " + counted(count, "number"));
    }
    return found;
  }

 private:
  std::vector<std::string_view> next_words() {
    while (const auto line = lines_.next()) {
      if (!trim(*line).empty() && !trim(*line).starts_with('%')) {
        return words_of(*line);
      }
    }
    return {};
  }

  Lines lines_;
  std::string file_;
};

}  // namespace

bool is_scipy_matrix(const DataFile& file, const std::vector<DataFile>& entries) {
  return file.name() == "format.npy" && find_file(entries, "shape.npy");
}

Square read_scipy_matrix(const DataFile& format, const std::vector<DataFile>& entries) {
  const Location where{format.path().substr(0, format.path().rfind('/'))};
  const auto require = [&](bool holds) {
    if (!holds) {
      throw InputError(where,
                       "the parts of this sparse matrix do not fit together; is it damaged?");
    }
  };
  const auto part = [&](const std::string& name) {
    const auto file = find_file(entries, name + ".npy");
    require(file.has_value());
    return file ? read_npy_array(*file).numbers : std::vector<double>();
  };
  const std::string layout = join(read_npy_array(format).texts);
  if (layout != "csr" && layout != "csc" && layout != "coo") {
    throw InputError(where,
                     "SciPy's layout " + in_quotes(layout) + " is not read; save matrix.tocsr()");
  }
  const std::vector<double> shape = part("shape");
  require(shape.size() == 2);
  SparseSquare square(shape[0], shape[1], where);
  const std::vector<double> values = part("data");
  std::vector<double> majors;
  const std::vector<double> minors = part(layout == "coo" ? "col" : "indices");
  if (layout == "coo") {
    majors = part("row");
  } else {
    const std::vector<double> starts = part("indptr");
    for (std::size_t major = 1; major < starts.size(); ++major) {
      require(starts[major] >= starts[major - 1] && starts[major] >= 0 &&
              starts[major] <= values.size());
      majors.resize(static_cast<std::size_t>(starts[major]), major - 1.0);
    }
  }
  require(majors.size() == values.size() && minors.size() == values.size());
  for (std::size_t at = 0; at < values.size(); ++at) {
    square.add(layout == "csc" ? minors[at] : majors[at], layout == "csc" ? majors[at] : minors[at],
               values[at]);
  }
  return std::move(square).summed();
}

bool is_matrix_market(std::string_view text) {
  const std::string start = lowercase(trim(text).substr(0, 14));
  return start == "%%matrixmarket" || start.starts_with("%matrixmarket");
}

Square read_matrix_market(std::string_view text, const std::string& file) {
  const std::string banner = lowercase(Lines(trim(text)).next().value_or(""));
  const auto says = [&](const char* word) { return banner.find(word) != std::string::npos; };
  if (says("complex") || says("hermitian")) {
    throw InputError({file, 1}, "complex weights are not read; save their magnitudes");
  }
  MarketBody body(text, file);
  const std::vector<double> sizes = body.numbers(says("array") ? 2 : 3);
  SparseSquare square(sizes[0], sizes[1], body.where());
  const double mirror = says("skew") ? -1 : says("symmetric") ? 1 : 0;
  const auto add = [&](double row, double column, double value) {
    square.add(row, column, value, body.where().line);
    if (mirror != 0 && row != column) {
      square.add(column, row, mirror * value);
    }
  };
  if (says("array")) {
    // A symmetric array holds its lower triangle, and a skew one leaves out the diagonal too.
    const Index slant = mirror == 0 ? 0 : 1;
    const Index offset = mirror < 0 ? 1 : 0;
    for (Index column = 0; column < square.size(); ++column) {
      for (Index row = slant * column + offset; row < square.size(); ++row) {
        add(row, column, body.numbers(1)[0]);
      }
    }
  } else {
    const std::size_t width = says("pattern") ? 2 : 3;
    for (long entry = 0; entry < sizes[2]; ++entry) {
      const std::vector<double> numbers = body.numbers(width);
      add(numbers[0] - 1, numbers[1] - 1, width == 3 ? numbers[2] : 1);
    }
  }
  if (!body.is_over()) {
    throw InputError(body.where(),
                     "the entries go on, past the number that the line of sizes gives");
  }
  return std::move(square).summed();
}

}  // namespace gromlet::formats
