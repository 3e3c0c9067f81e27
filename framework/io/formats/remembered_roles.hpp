#pragma once

// A model remembers which fields played which roles, and new data is read with the same ones.

#include "choice.hpp"

namespace gromlet::formats {

/// `roles`, with each auto replaced by the remembered fields if the data has them.
Roles recall_roles(Roles roles, const Records& records, const std::string& path, GraphSink& sink);

/// Takes out of `choice` what auto has found for a role that nothing played in training.
void leave_out_new_roles(Choice& choice, const std::string& path, GraphSink& sink);

/// Tells `sink` what to remember: for each role "none", or a list of the fields that played it.
void settle_roles(const Roles& roles, const Choice& choice, GraphSink& sink);

}  // namespace gromlet::formats
