#include "pieces.hpp"

#include <zlib.h>

#include <algorithm>
#include <gromlet/error.hpp>
#include <memory>

namespace gromlet::formats {
namespace {

constexpr unsigned kPieceSize = 1U << 16U;

/// The end of the last line that is not within quotes; 0 if there is none.
std::size_t end_of_whole_rows(std::string_view text) {
  std::size_t end = 0;
  bool is_quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    is_quoted = is_quoted != (text[at] == '"');
    end = text[at] == '\n' && !is_quoted ? at + 1 : end;
  }
  return end;
}

DataFile piece_of(const DataFile& file, std::string text) {
  return {file.path(), file.name(),
          [text = std::move(text)](std::size_t most) { return text.substr(0, most); }};
}

}  // namespace

bool for_each_piece(const DataFile& file, const std::function<long(const DataFile&)>& header_lines,
                    const std::function<bool(const DataFile&)>& visit) {
  const std::unique_ptr<gzFile_s, int (*)(gzFile)> stream(gzopen(file.path().c_str(), "rb"),
                                                          gzclose);
  std::string rest;
  const auto read_more = [&] {
    std::string more(kPieceSize, '\0');
    const int count = gzread(stream.get(), more.data(), kPieceSize);
    int status = Z_OK;
    if (const char* reason = gzerror(stream.get(), &status); status != Z_OK) {
      throw InputError({file.path()}, std::string("cannot be read; is it cut short? ") + reason);
    }
    rest.append(more, 0, count);
    return count == static_cast<int>(kPieceSize);
  };
  // A zero byte stands for UTF-16, whose lines end otherwise.
  if (!stream || !read_more() || rest.find('\0') != std::string::npos ||
      end_of_whole_rows(rest) == 0) {
    return false;
  }
  std::string header;
  const long lines_in_header =
      header_lines(piece_of(file, rest.substr(0, end_of_whole_rows(rest))));
  for (long line = 0; line < lines_in_header; ++line) {
    header = rest.substr(0, rest.find('\n', header.size()) + 1);
  }
  rest.erase(0, header.size());
  for (bool has_more = true; !rest.empty();) {
    has_more = has_more && read_more();
    const std::string lines = rest.substr(0, has_more ? end_of_whole_rows(rest) : rest.size());
    rest.erase(0, lines.size());
    if (lines.find_first_not_of(" \t\r\n") != std::string::npos &&
        !visit(piece_of(file, header + lines))) {
      break;
    }
    header.append(std::ranges::count(lines, '\n'), '\n');
    if (rest.empty() && has_more) {
      has_more = read_more();
    }
  }
  return true;
}

}  // namespace gromlet::formats
