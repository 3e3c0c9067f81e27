// Molecules as SMILES, in .smi files or in a column of a table.

#include <algorithm>
#include <gromlet/plugin.hpp>
#include <gromlet/text.hpp>

#include "chemistry.hpp"
#include "molecule_source.hpp"
#include "smiles_table.hpp"

namespace gromlet::formats {
namespace {

Hint hint_for(const Table& table, std::size_t column) {
  if (table.header().empty()) {
    return Hint::kName;
  }
  const std::string key = name_key(table.header()[column]);
  if (key.empty()) {
    return Hint::kOnRequest;  // pandas' row numbers.
  }
  const bool is_name = key.ends_with("name") || (key.ends_with("id") && !key.ends_with("acid")) ||
                       key == "compound" || key == "molecule" || key == "drug";
  return is_name ? Hint::kName : Hint::kNone;
}

class Smiles final : public MoleculeSource {
  void declare(Schema& schema) override {
    MoleculeSource::declare(schema);
    schema.parameter("smiles", column_, "The column of SMILES: a name, or a number from 1.");
  }
  bool yields_its_name() const override { return true; }

  bool has_graph_lines() const override { return true; }
  long header_lines(const DataFile& file) const override {
    const SmilesTable molecules(file.text(), file, column_);
    return molecules.table.size() > 0 ? molecules.table.line(0) - 1 : 0;
  }

  int recognizes(const DataFile& file, std::string_view head) const override {
    if (head.find('\0') != std::string_view::npos || trim(head).find_first_of("<{") == 0) {
      return 0;
    }
    try {
      return SmilesTable(Table::whole_rows(head), file, column_).evidence +
             (column_ == "auto" ? 0 : 1);
    } catch (const InputError&) {
      // A table with a broken row should get the message about that row.
      return lowercase(Lines(head).next().value_or("")).find("smiles") != std::string::npos
                 ? kByColumns
                 : 0;
    }
  }

  void parse(const DataFile& file, const std::vector<DataFile>& /*others*/, Records& records,
             GraphSink& sink) const override {
    const SmilesTable molecules(file.text(), file, column_);
    const Table& table = molecules.table;
    if (!molecules.column) {
      throw InputError({file.path()},
                       "cannot tell which column holds the SMILES; name it with 'smiles'" +
                           suggestion(column_, table.header()));
    }
    const std::size_t column = *molecules.column;
    sink.record("smiles", table.header().empty() ? "column " + table.column_name(column)
                                                 : table.column_name(column));
    const bool is_id = name_key(field_roles().id) == name_key(table.column_name(column));
    std::vector<std::pair<std::string, Hint>> fields;
    fields.reserve(table.width());
    for (std::size_t at = 0; at < table.width(); ++at) {
      fields.emplace_back(table.column_name(at), hint_for(table, at));
    }

    records.orders_labels = true;
    for (std::size_t row = 0; row < table.size(); ++row) {
      throw_if_interrupted();
      records.add_graph(table.line(row));
      for (std::size_t at = 0; at < fields.size(); ++at) {
        if (at != column || is_id) {
          records.graphs.set(fields[at].first, table.cell(row, at), fields[at].second);
        }
      }
      const std::string_view smiles = table.cell(row, column);
      if (const auto fault = add_smiles(smiles, table.line(row), records)) {
        reject(in_quotes(smiles) + " is not a valid SMILES: " + *fault, records);
      }
    }
  }

  std::string column_ = "auto";
};

GROMLET_COMPONENT(Smiles, "smiles",
                  "Reads molecules from .smi files and from tables with a column of SMILES.");

}  // namespace
}  // namespace gromlet::formats
