#pragma once

#include <algorithm>
#include <gromlet/words.hpp>

namespace gromlet::formats {

/// For a parser that tells its place in bytes.
class LineStarts {
 public:
  explicit LineStarts(std::string_view text) {
    Lines lines(text);
    while (const auto line = lines.next()) {
      offsets_.push_back(line->data() - text.data());
    }
  }

  long line_at(std::ptrdiff_t offset) const {
    return std::ranges::upper_bound(offsets_, offset) - offsets_.begin();
  }

 private:
  std::vector<std::ptrdiff_t> offsets_;
};

}  // namespace gromlet::formats
