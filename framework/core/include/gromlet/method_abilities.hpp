#pragma once

namespace gromlet {

class AtomDistance;
class Distance;

/// What a method can give. Tasks ask this and not its type, so they work with any new kind of
/// method.
struct MethodAbilities {
  /// What a graph's row of a Representation holds.
  enum class Rows { kNone, kDistances, kKernel, kEmbedding };

  Rows rows = Rows::kNone;    ///< kNone for a component that is no method.
  bool fits = false;          ///< It is Trainable, so it has a model.
  bool supervised = false;    ///< Fitting learns from the classes.
  bool pairwise = false;      ///< A value depends on its two graphs alone.
  bool embeds_nodes = false;  ///< Its models have Model::embed_nodes().
  bool has_atoms = false;     ///< Its models are DictionaryModels.
  /// The method itself if it is a distance, or the distance that its kernel is a function of.
  const Distance* distance = nullptr;
  /// The method itself, if atoms can be fitted under it.
  const AtomDistance* atom_distance = nullptr;
  /// The columns of its embedding are in one unit, so they are compared as they are. Otherwise each
  /// is standardised.
  bool columns_share_a_unit = false;

  bool gives_distances() const { return rows == Rows::kDistances; }
  bool gives_kernel() const { return rows == Rows::kKernel; }
  bool gives_embedding() const { return rows == Rows::kEmbedding; }
  bool is_kernel_of_distance() const { return gives_kernel() && distance != nullptr; }
};

}  // namespace gromlet
