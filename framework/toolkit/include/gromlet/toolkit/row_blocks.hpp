#pragma once

#include <gromlet/context.hpp>

namespace gromlet {

/// Fills the rows [first, first + block.rows()) of a matrix, which come zeroed.
using RowBlockFiller = std::function<void(Index first, Matrix& block)>;

/// A matrix computed as blocks of `block_rows` rows, wherever the executor likes.
Matrix compute_row_blocks(const std::string& label, Index rows, Index columns, Index block_rows,
                          const RowBlockFiller& fill, Context& context);

/// The same, for rows that share no work.
Matrix compute_rows(const std::string& label, Index rows, Index columns,
                    const std::function<void(Index row, std::span<double> values)>& fill,
                    Context& context);

}  // namespace gromlet
