#include "io/read_log.hpp"

namespace gromlet {
namespace {

thread_local ReadLog* open_log = nullptr;

std::filesystem::path real_path(const std::filesystem::path& path) {
  std::error_code absent;
  return std::filesystem::canonical(path, absent);
}

}  // namespace

ReadLog::ReadLog() { open_log = this; }
ReadLog::~ReadLog() { open_log = nullptr; }

void ReadLog::note(const std::string& path) {
  if (open_log != nullptr) {
    open_log->files_.insert(real_path(path));
  }
}

bool ReadLog::has(const std::filesystem::path& file) const {
  return std::filesystem::exists(file) && files_.contains(real_path(file));
}

}  // namespace gromlet
