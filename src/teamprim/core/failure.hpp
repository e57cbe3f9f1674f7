// How misuse and bad data are reported from inside a kernel.
//
// Other threads run on for a moment after one has aborted. So a check does not replace the bounds
// that keep them inside their Views.
#pragma once

#include <teamprim/backend/gpu/vendor/scalar.hpp>

namespace teamprim::detail {

// Costs a kernel no stack, so tile kernels use this one.
TEAMPRIM_DETAIL_FN void require(bool holds, const char* message) {
  if (!holds) abort_with(message);
}

// The part of `fail` that is not inlined.
TEAMPRIM_DETAIL_COLD void format_and_abort(const char* call, const char* format, long long first,
                                           long long second, const char* argument) {
  constexpr int room = 200;
  constexpr int longest_number = 20;
  char text[room + longest_number + 1];
  int length = 0;
  const char* const parts[] = {"teamprim::", call, ": ", format};
  TEAMPRIM_DETAIL_NO_UNROLL
  for (const char* part : parts) {
    TEAMPRIM_DETAIL_NO_UNROLL
    for (; *part != '\0' && length < room; ++part) {
      if (*part == '$') {
        TEAMPRIM_DETAIL_NO_UNROLL
        for (const char* name = argument; *name != '\0' && length < room; ++name)
          text[length++] = *name;
        continue;
      }
      if (*part != '#') {
        text[length++] = *part;
        continue;
      }
      if (first < 0) text[length++] = '-';
      auto number = first < 0 ? 0ULL - static_cast<unsigned long long>(first)
                              : static_cast<unsigned long long>(first);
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
  abort_in_callee(text);
}

// Aborts with "teamprim::<call>: <format>", where `first` and `second` take the places of the two
// '#', and `argument` that of a '$'.
TEAMPRIM_DETAIL_NORETURN TEAMPRIM_DETAIL_FN void fail(const char* call, const char* format,
                                                      long long first = 0, long long second = 0,
                                                      const char* argument = "") {
  format_and_abort(call, format, first, second, argument);
  end_caller();
}

TEAMPRIM_DETAIL_FN constexpr const char* misfit_format() {
  return "the integer # in `$` does not fit the output's type; use a wider one.";
}

// The call and the argument that a check is about.
struct Site {
  const char* call;
  const char* argument;

  TEAMPRIM_DETAIL_NORETURN TEAMPRIM_DETAIL_FN void stop(const char* format, long long first = 0,
                                                        long long second = 0) const {
    fail(call, format, first, second, argument);
  }

  TEAMPRIM_DETAIL_FN void misfit(long long number) const { stop(misfit_format(), number); }
};

}  // namespace teamprim::detail
