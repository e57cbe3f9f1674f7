// How misuse is reported from inside a kernel.
#pragma once

#include <teamprim/core/kokkos_versions.hpp>

namespace teamprim::detail {

#ifdef TEAMPRIM_ENABLE_CHECKS
inline constexpr bool checks_enabled = true;
#else
inline constexpr bool checks_enabled = false;
#endif

// Costs a kernel no stack, so tile kernels use this one.
TEAMPRIM_DETAIL_FN void require(bool holds, const char* message) {
  if (!holds) Kokkos::abort(message);
}

// Aborts with "teamprim::<call>: <format>", where `first` and `second` take the places of the two '#'.
TEAMPRIM_NOINLINE KOKKOS_INLINE_FUNCTION void fail(const char* call, const char* format, long long first = 0,
                                                   long long second = 0) {
  constexpr int room = 200;
  constexpr int longest_number = 20;
  char text[room + longest_number + 1];
  int length = 0;
  const char* const parts[] = {"teamprim::", call, ": ", format};
  TEAMPRIM_DETAIL_NO_UNROLL
  for (const char* part : parts) {
    TEAMPRIM_DETAIL_NO_UNROLL
    for (; *part != '\0' && length < room; ++part) {
      if (*part != '#') {
        text[length++] = *part;
        continue;
      }
      if (first < 0) text[length++] = '-';
      auto number = first < 0 ? 0ULL - static_cast<unsigned long long>(first) : static_cast<unsigned long long>(first);
      TEAMPRIM_DETAIL_NO_UNROLL
      for (auto rest = number / 10; rest > 0; rest /= 10) ++length;
      int place = length++;
      TEAMPRIM_DETAIL_NO_UNROLL
      do {
        text[place--] = static_cast<char>('0' + number % 10);
        number /= 10;
      } while (number > 0);
      first = second;
    }
  }
  text[length] = '\0';
  Kokkos::abort(text);
}

}  // namespace teamprim::detail
