#include "molecule_source.hpp"

#include <fmt/core.h>

#include <gromlet/text.hpp>

namespace gromlet::formats {
namespace {

/// The column that notes why each skipped molecule was. It is gone before fields get their roles.
constexpr const char* kFault = "\nfault";

}  // namespace

void MoleculeSource::declare(Schema& schema) {
  RecordSource::declare(schema);
  schema.parameter("invalid", invalid_, "What to do with a molecule that is not valid chemistry.")
      .one_of({"error", "skip"});
}

void MoleculeSource::reject(const std::string& fault, Records& records) const {
  if (invalid_ == "error") {
    throw InputError(records.graphs.where(records.graphs.size() - 1),
                     fault + "; mend it, or set 'invalid: skip'");
  }
  records.shapes.back().is_skipped = true;
  records.graphs.set(kFault, fault);
}

void MoleculeSource::finish(const std::vector<DataFile>& /*others*/, Records& records,
                            GraphSink& sink) const {
  const std::optional<Field> faults = records.graphs.take(kFault);
  if (!faults) {
    return;
  }
  // Beyond a screenful, the lines alone will do.
  constexpr std::size_t kMostExplained = 10;
  std::string message = fmt::format("{}: skipped {}", data_path(),
                                    counted(std::ssize(faults->rows), "invalid molecule"));
  std::string file;
  for (std::size_t at = 0; at < faults->rows.size(); ++at) {
    const Location where = records.graphs.where(faults->rows[at]);
    if (at < kMostExplained) {
      message += "\n  " + where.prefix(faults->values[at]);
    } else {
      message += fmt::format(
          "{}{}", where.file == file ? ", " : "\n  and in " + where.file + ", the lines ",
          where.line);
      file = where.file;
    }
  }
  sink.warn(message);
  sink.record("skipped", counted(std::ssize(faults->rows), "invalid molecule"));
}

}  // namespace gromlet::formats
