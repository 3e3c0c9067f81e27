#pragma once

#include <boost/core/noinit_adaptor.hpp>
#include <functional>
#include <gromlet/matrix.hpp>

namespace gromlet::mpi {

/// Not zeroed, since MPI fills it.
using Message = std::vector<double, boost::noinit_adaptor<std::allocator<double>>>;

/// In a message, each block's result follows its number and its length.
inline void append_result(Index block, std::span<const double> result, Message& results) {
  results.insert(results.end(), {static_cast<double>(block), static_cast<double>(result.size())});
  results.insert(results.end(), result.begin(), result.end());
}

inline void for_each_result(std::span<const double> results,
                            const std::function<void(Index, std::span<const double>)>& visit) {
  while (!results.empty()) {
    const auto length = static_cast<Index>(results[1]);
    visit(static_cast<Index>(results[0]), results.subspan(2, length));
    results = results.subspan(2 + length);
  }
}

}  // namespace gromlet::mpi
