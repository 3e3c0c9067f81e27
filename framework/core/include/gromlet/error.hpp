#pragma once

#include <stdexcept>
#include <string>

namespace gromlet {

/// A place in a user's file. Lines and columns count from 1; 0 means unknown.
struct Location {
  std::string file;
  long line = 0;
  long column = 0;

  /// "file:line:column: message", leaving out what is unknown.
  std::string prefix(const std::string& message) const;
};

/// The user's input is wrong. The message names the place, the cause and the likely fix.
class InputError : public std::runtime_error {
 public:
  explicit InputError(const std::string& message);
  InputError(const Location& where, const std::string& message);
  ~InputError() override;
};

/// The user stopped the run. Let it pass.
class Interrupted : public std::runtime_error {
 public:
  Interrupted();
  ~Interrupted() override;
};

}  // namespace gromlet
