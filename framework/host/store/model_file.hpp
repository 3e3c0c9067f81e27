#pragma once

#include <gromlet/archive.hpp>

namespace gromlet::host {

/// Format 2 adds arrays of integers and texts, and predictors. A model without them is written as
/// format 1.
inline constexpr long kModelFormat = 2;

/// The contents of a model.npz.
struct ModelFile {
  Value method;    ///< The method's part of the pipeline, with every default.
  Value features;  ///< The list of feature steps, likewise.
  long seed = 0;
  Archive model;
  Archive fitted_features;
  Value data = {};      ///< From remember_data(); null in models that were written without it.
  Value task = {};      ///< In a predictor: the task that wrote `model`, and opens it.
  Archive census = {};  ///< From Model::census_of().
};

/// The same contents give the same bytes.
std::string to_npz(const ModelFile& contents);
/// Throws InputError for a damaged file, or one of a newer format.
ModelFile read_model_file(const std::string& path);
/// The same from memory. `path` is only for messages.
ModelFile from_npz(std::string_view npz, const std::string& path);

}  // namespace gromlet::host
