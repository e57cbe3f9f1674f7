// A Site that a kernel of a whole-View call carries along: the host's strings are out of its reach.

#pragma once

#include <cstdint>
#include <cstring>

#include <teamprim/core/failure.hpp>

namespace teamprim::detail {

class CarriedSite {
 public:
  // With a `report`, an integer that does not fit is left there for the host, and the kernel goes
  // on.
  CarriedSite(const char* call, const char* argument, std::int64_t* report = nullptr)
      : report_(report) {
    keep(call, names_.call);
    keep(argument, names_.argument);
  }

  TEAMPRIM_DETAIL_NORETURN TEAMPRIM_DETAIL_FN void stop(const char* format, long long first = 0,
                                                        long long second = 0) const {
    stop_with(names_, format, first, second);
    end_caller();
  }

  TEAMPRIM_DETAIL_FN void misfit(long long number) const {
    if (report_ == nullptr) stop(misfit_format(), number);
    Kokkos::atomic_exchange(report_, static_cast<std::int64_t>(number));
  }

 private:
  struct alignas(8) Names {
    char call[32];
    char argument[16];
  };

  template <std::size_t N>
  static void keep(const char* name, char (&room)[N]) {
    std::memcpy(room, name, strnlen(name, N - 1));
  }

  // By value: the address of a kernel's argument would make every thread copy all of them to its
  // stack.
  TEAMPRIM_DETAIL_COLD static void stop_with(Names names, const char* format, long long first,
                                             long long second) {
    format_and_abort(names.call, format, first, second, names.argument);
  }

  Names names_{};
  std::int64_t* report_;
};

}  // namespace teamprim::detail
