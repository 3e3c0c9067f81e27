#pragma once

// What rethrow_blaming() throws, for the host and the fronts to report.

#include <gromlet/error.hpp>

namespace gromlet {

/// A fault in a component, which its message names.
class ComponentFailure final : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  ~ComponentFailure() override;
};

/// Wrong input that a component found. The message is the component's own.
class BlamedInputError final : public InputError {
 public:
  BlamedInputError(const std::string& message, std::string title)
      : InputError(message), culprit(std::move(title)) {}
  ~BlamedInputError() override;

  std::string culprit;  ///< Its Component::title().
};

/// In a handler: the message of the exception, whatever its type.
std::string current_message();

}  // namespace gromlet
