#include <fmt/core.h>

#include <algorithm>
#include <gromlet/memory.hpp>
#include <gromlet/toolkit/row_blocks.hpp>

namespace gromlet {

Matrix compute_row_blocks(const std::string& label, Index rows, Index columns, Index block_rows,
                          const RowBlockFiller& fill, Context& context) {
  require_memory(1.0 * sizeof(double) * rows * columns,
                 fmt::format("{} of {} x {} values", label.empty() ? "a matrix" : "the " + label,
                             rows, columns),
                 "use fewer or smaller graphs, or fewer feature columns");
  Matrix result(rows, columns);
  if (rows <= block_rows) {
    fill(0, result);
    return result;
  }
  const auto compute = [&](Index number) {
    const Index first = number * block_rows;
    Matrix block(std::min(block_rows, rows - first), columns);
    fill(first, block);
    return std::move(block).take_values();
  };
  const auto collect = [&](Index number, std::span<const double> values) {
    std::ranges::copy(values, result.data() + number * block_rows * columns);
  };
  context.run({label, (rows + block_rows - 1) / block_rows, compute, collect});
  return result;
}

Matrix compute_rows(const std::string& label, Index rows, Index columns,
                    const std::function<void(Index row, std::span<double> values)>& fill,
                    Context& context) {
  const auto fill_block = [&](Index first, Matrix& block) {
    for (Index i = 0; i < block.rows(); ++i) {
      context.check_interrupt();
      fill(first + i, block.row(i));
    }
  };
  return compute_row_blocks(label, rows, columns, std::clamp<Index>(rows / 64, 1, 16), fill_block,
                            context);
}

}  // namespace gromlet
