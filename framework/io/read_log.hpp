#pragma once

#include <filesystem>
#include <set>

namespace gromlet {

/// Notes the files that this thread reads while it lives, so that none is written over.
class ReadLog {
 public:
  ReadLog();
  ReadLog(const ReadLog&) = delete;
  ReadLog& operator=(const ReadLog&) = delete;
  ~ReadLog();

  /// The readers call it. It does nothing without a log.
  static void note(const std::string& path);
  /// By any path that leads to it.
  bool has(const std::filesystem::path& file) const;

 private:
  std::set<std::filesystem::path> files_;
};

}  // namespace gromlet
