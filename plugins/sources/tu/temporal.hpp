#pragma once

// In the collection's temporal sets, a node's line is a history: time, label, time, label, ...

#include <gromlet/formats/files.hpp>

namespace gromlet::tu {

/// Those sets come with NAME_info.txt. Without it, only lines of different lengths give one away.
bool has_label_histories(const formats::DataFile& node_labels, bool has_info);

/// The same file with two columns.
formats::DataFile first_and_last_labels(const formats::DataFile& node_labels);

}  // namespace gromlet::tu
