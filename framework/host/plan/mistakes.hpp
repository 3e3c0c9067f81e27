#pragma once

#include <gromlet/value.hpp>
#include <set>
#include <span>
#include <tuple>

namespace gromlet::host {

/// Collects what is wrong with a pipeline, so that the user hears all of it at once.
class Mistakes {
 public:
  void add(const Location& where, const std::string& message);
  /// Adds a mistake for each key of `map` that is not in `known`. The key follows `lead`.
  void check_keys(const Value& map, std::span<const std::string> known, const std::string& lead);

  /// Counts repeats too, so that a caller can tell whether a step added any.
  long count() const { return count_; }
  /// Throws one InputError with a line per mistake, in the file's order.
  void throw_if_any() const;

 private:
  std::set<std::tuple<std::string, long, long, std::string>> found_;
  long count_ = 0;
};

}  // namespace gromlet::host
