#include "core/failure.hpp"

#include <cxxabi.h>

#include <boost/core/demangle.hpp>
#include <gromlet/blame.hpp>
#include <gromlet/words.hpp>

namespace gromlet {

ComponentFailure::~ComponentFailure() = default;
BlamedInputError::~BlamedInputError() = default;

std::string current_message() {
  try {
    throw;
  } catch (const std::bad_alloc&) {
    return "out of memory";
  } catch (const std::exception& error) {
    return error.what();
  } catch (const std::string& text) {
    return text;
  } catch (const char* text) {
    return text != nullptr ? text : "";
  } catch (...) {
    const std::type_info* type = abi::__cxa_current_exception_type();
    return "an exception of type " +
           in_quotes(type != nullptr ? boost::core::demangle(type->name()) : "?") +
           ", which is no std::exception";
  }
}

void rethrow_blaming(const Component& component) {
  try {
    throw;
  } catch (const Interrupted&) {
    throw;
  } catch (const ComponentFailure&) {
    throw;
  } catch (const BlamedInputError&) {
    throw;
  } catch (const InputError& error) {
    throw BlamedInputError(error.what(), component.title());
  } catch (...) {
    throw ComponentFailure(component.title() + " failed: " + current_message());
  }
}

}  // namespace gromlet
