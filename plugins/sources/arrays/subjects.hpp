#pragma once

#include <gromlet/formats/record_source.hpp>

namespace gromlet::formats {

/// subjects.csv, participants.tsv and the like.
bool is_subject_table(const DataFile& file);

/// Gives each graph the fields of its row. Rows name their graphs, or else follow their order.
void join_subjects(const DataFile& file, Records& records, GraphSink& sink);

}  // namespace gromlet::formats
