#pragma once

#include <gromlet/formats/files.hpp>
#include <gromlet/table.hpp>

namespace gromlet::formats {

/// A .smi file or a table, and its column of SMILES if that could be found.
struct SmilesTable {
  /// `setting` is a column's name, its number from 1, or auto.
  SmilesTable(std::string text, const DataFile& file, const std::string& setting);

  Table table;
  std::optional<std::size_t> column;
  int evidence = 0;  ///< A score for Source::claims().
};

}  // namespace gromlet::formats
