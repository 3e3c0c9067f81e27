#include <doctest/doctest.h>

#include <gromlet/memory.hpp>

#include "support/files.hpp"

namespace gromlet::testing {
namespace {

struct Machine : Sandbox {
  Machine() { write("proc/meminfo", "MemTotal: 9000 kB\nMemAvailable: 8000 kB\nSwapFree: 0 kB\n"); }
  double available() const { return available_memory(path()); }
};

TEST_CASE_FIXTURE(Machine, "the process's own control group limits it, and those above") {
  CHECK(available() == 8000 * 1024);
  write("proc/self/cgroup", "0::/user/job\n");
  write("sys/fs/cgroup/other/memory.max", "10\n");
  write("sys/fs/cgroup/user/memory.max", "max\n");
  write("sys/fs/cgroup/user/job/memory.max", "5000\n");
  write("sys/fs/cgroup/user/job/memory.stat", "anon 1000\nfile 3000\n");
  CHECK(available() == 4000);
  write("sys/fs/cgroup/user/memory.max", "3000\n");
  CHECK(available() == 3000);
}

TEST_CASE_FIXTURE(Machine, "so does a control group of version 1") {
  write("proc/self/cgroup", "5:cpu,cpuacct:/other\n4:memory:/slurm/job\n");
  write("sys/fs/cgroup/memory/slurm/job/memory.limit_in_bytes", "7000\n");
  write("sys/fs/cgroup/memory/slurm/job/memory.stat", "cache 5\ntotal_rss 500\n");
  CHECK(available() == 6500);
}

}  // namespace
}  // namespace gromlet::testing
