#include <fmt/core.h>
#include <sys/resource.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <gromlet/error.hpp>
#include <gromlet/memory.hpp>
#include <limits>

namespace gromlet {
namespace {

namespace fs = std::filesystem;

constexpr double kUnlimited = std::numeric_limits<double>::infinity();

/// The number after `key` in one of the kernel's files, or at its start for an empty key.
double number_in(const fs::path& path, const std::string& key, double otherwise) {
  std::ifstream file(path);
  std::string word;
  while (!key.empty() && file >> word && word != key) {
  }
  unsigned long long number = 0;
  return file >> number ? static_cast<double>(number) : otherwise;
}

/// The least room that `group`, or any group above it, has left. Cached files do not count as
/// used, because the kernel gives them up.
double room_in_group(const fs::path& mount, const fs::path& group, const char* limit,
                     const char* used) {
  const double room = number_in(mount / group / limit, "", kUnlimited) -
                      number_in(mount / group / "memory.stat", used, 0);
  return group.empty() ? room
                       : std::min(room, room_in_group(mount, group.parent_path(), limit, used));
}

double room_in_control_groups(const fs::path& root) {
  const fs::path mount = root / "sys/fs/cgroup";
  double room = kUnlimited;
  std::ifstream groups(root / "proc/self/cgroup");
  std::string number;
  std::string controllers;
  std::string path;
  while (std::getline(groups, number, ':') && std::getline(groups, controllers, ':') &&
         std::getline(groups, path)) {
    const fs::path group = fs::path(path).relative_path();
    if (controllers.empty()) {  // Version 2 has one tree for all controllers.
      room = std::min(room, room_in_group(mount, group, "memory.max", "anon"));
    } else if (controllers.find("memory") != std::string::npos) {
      room = std::min(
          room, room_in_group(mount / controllers, group, "memory.limit_in_bytes", "total_rss"));
    }
  }
  return room;
}

}  // namespace

double available_memory(const std::string& root) {
  constexpr double kKibibyte = 1024;
  const fs::path proc = fs::path(root) / "proc";
  const double machine = kKibibyte * (number_in(proc / "meminfo", "MemAvailable:", kUnlimited) +
                                      number_in(proc / "meminfo", "SwapFree:", 0));
  rlimit address_space{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &address_space);
  return std::min({machine, room_in_control_groups(root),
                   static_cast<double>(address_space.rlim_cur) -
                       kKibibyte * number_in(proc / "self/status", "VmSize:", 0)});
}

void require_memory(double bytes, const std::string& work, const std::string& remedy) {
  constexpr double kNotWorthAsking = 1e8;
  if (bytes < kNotWorthAsking) {
    return;
  }
  if (const double available = available_memory(); bytes > available) {
    throw InputError(
        fmt::format("{} would need about {:.1f} GB of memory, but {:.1f} GB are free; {}", work,
                    bytes / 1e9, std::max(available, 0.0) / 1e9, remedy));
  }
}

}  // namespace gromlet
