// What the test support tells the address sanitizer. Without it, all of this does nothing.

#pragma once

#include <cstddef>

#if defined(__SANITIZE_ADDRESS__)
#define TEAMPRIM_TEST_ASAN
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define TEAMPRIM_TEST_ASAN
#endif
#endif

#ifdef TEAMPRIM_TEST_ASAN
#include <sanitizer/asan_interface.h>
#include <sanitizer/common_interface_defs.h>
// For the simulator's scheduler, which would otherwise take most of a sanitized run.
#define TEAMPRIM_TEST_UNSANITIZED __attribute__((no_sanitize("address", "undefined")))
#else
#define TEAMPRIM_TEST_UNSANITIZED
#endif

namespace support {

/// While host memory is poisoned, even reading it is reported.
inline void set_poisoned([[maybe_unused]] const void* first, [[maybe_unused]] std::size_t bytes,
                         [[maybe_unused]] bool poisoned) {
#ifdef TEAMPRIM_TEST_ASAN
  (poisoned ? __asan_poison_memory_region : __asan_unpoison_memory_region)(first, bytes);
#endif
}

}  // namespace support
