#include <gromlet/error.hpp>

namespace gromlet {

std::string Location::prefix(const std::string& message) const {
  if (file.empty()) {
    return message;
  }
  std::string place = file;
  if (line > 0) {
    place += ":" + std::to_string(line);
    if (column > 0) {
      place += ":" + std::to_string(column);
    }
  }
  return place + ": " + message;
}

InputError::InputError(const std::string& message) : std::runtime_error(message) {}
InputError::InputError(const Location& where, const std::string& message)
    : std::runtime_error(where.prefix(message)) {}
InputError::~InputError() = default;

Interrupted::Interrupted() : std::runtime_error("interrupted") {}
Interrupted::~Interrupted() = default;

}  // namespace gromlet
