#pragma once

#include "host/store/journal.hpp"

namespace gromlet::host {

/// The state of a loop, as the file `name` in `folder`.
std::unique_ptr<Checkpoint> file_checkpoint(const std::string& folder, std::string name,
                                            const Journal::Thrift& thrift, const Team& team);

}  // namespace gromlet::host
