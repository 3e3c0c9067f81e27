#pragma once

#include <string>

namespace gromlet {

/// The bytes that this machine, the process's control groups and its own limits have left.
/// `root` is the folder with proc and sys.
double available_memory(const std::string& root = "/");

/// Throws InputError if this machine, or the process's limits, cannot give `bytes` more memory.
/// `work` is what needs them, and `remedy` is how to need less.
void require_memory(double bytes, const std::string& work, const std::string& remedy);

}  // namespace gromlet
