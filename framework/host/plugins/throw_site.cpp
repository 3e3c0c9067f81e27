// By the time a handler runs, the stack that threw is gone. So the host stands in for the C++
// runtime's function that allocates exceptions, and notes the stack there. Code that does not
// throw pays nothing, and plugins need no help from their authors.

#include "host/plugins/throw_site.hpp"

#include <cxxabi.h>
#include <dlfcn.h>
#include <unwind.h>

#include <array>
#include <cstring>
#include <mutex>

namespace gromlet::host {
namespace {

/// Of fixed size, because the exception may be std::bad_alloc.
struct ThrowSite {
  const void* exception = nullptr;
  std::array<const void*, 32> frames{};
  std::size_t depth = 0;
};

/// Shared, because exceptions travel from workers to the thread that waits for them.
struct RecentThrows {
  std::mutex mutex;
  std::array<ThrowSite, 256> sites;
  std::size_t count = 0;
};
constinit RecentThrows recent_throws;

_Unwind_Reason_Code add_frame(_Unwind_Context* context, void* state) {
  auto& site = *static_cast<ThrowSite*>(state);
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  site.frames[site.depth++] = reinterpret_cast<const void*>(_Unwind_GetIP(context));
  return site.depth < site.frames.size() ? _URC_NO_REASON : _URC_END_OF_STACK;
}

void* allocate_in_runtime(std::size_t size) {
  // Not RTLD_NEXT: under Python, the runtime may come before this library.
  static const auto kAllocate = [] {
    Dl_info runtime{};
    dladdr(reinterpret_cast<const void*>(&abi::__cxa_free_exception), &runtime);
    return reinterpret_cast<void* (*)(std::size_t)>(
        dlsym(dlopen(runtime.dli_fname, RTLD_LAZY | RTLD_NOLOAD), "__cxa_allocate_exception"));
  }();
  return kAllocate(size);
}

void* allocate_and_note(std::size_t size) {
  void* exception = allocate_in_runtime(size);
  ThrowSite site{exception};
  _Unwind_Backtrace(add_frame, &site);
  const std::lock_guard lock(recent_throws.mutex);
  recent_throws.sites[recent_throws.count++ % recent_throws.sites.size()] = site;
  return exception;
}

ThrowSite site_of(const void* exception) {
  const std::lock_guard lock(recent_throws.mutex);
  const auto& [mutex, sites, count] = recent_throws;
  // Newest first: an earlier exception may have had the same address.
  for (std::size_t age = 1; age <= std::min(count, sites.size()); ++age) {
    if (const ThrowSite& site = sites[(count - age) % sites.size()]; site.exception == exception) {
      return site;
    }
  }
  return {};
}

}  // namespace

const void* library_at(const void* code) {
  Dl_info library{};
  return dladdr(code, &library) != 0 ? library.dli_fbase : nullptr;
}

std::vector<const void*> libraries_at_throw(const std::exception_ptr& error) {
  // In libstdc++ and libc++, an exception_ptr is the address of the thrown object.
  const void* exception = nullptr;
  static_assert(sizeof(error) == sizeof(exception));
  std::memcpy(&exception, static_cast<const void*>(&error), sizeof(exception));
  const ThrowSite site = site_of(exception);
  std::vector<const void*> libraries(site.depth);
  for (std::size_t frame = 0; frame < site.depth; ++frame) {
    libraries[frame] = library_at(site.frames[frame]);
  }
  return libraries;
}

}  // namespace gromlet::host

namespace __cxxabiv1 {

extern "C" void* __cxa_allocate_exception(std::size_t size) noexcept {
  return gromlet::host::allocate_and_note(size);
}

}  // namespace __cxxabiv1
