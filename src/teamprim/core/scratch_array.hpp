// A typed, aligned, bounded array out of team or thread scratch.
//
//   policy.set_scratch_size(0, Kokkos::PerTeam(tp::ScratchArray<Atom>::bytes(n)));
//   tp::ScratchArray<Atom> atoms(member.team_scratch(0), n);   // in the kernel; the items are
//   uninitialised
#pragma once

#include <cstddef>
#include <cstdint>

#include <teamprim/core/bit_math.hpp>
#include <teamprim/core/failure.hpp>

namespace teamprim {

template <class T, std::size_t Alignment = alignof(T)>
class ScratchArray {
  static_assert(is_pow2(Alignment) && Alignment >= alignof(T),
                "teamprim: a ScratchArray's alignment is a power of two, at least its item's own.");

 public:
  using value_type = T;

  /// The scratch that `count` items take, wherever the allocator stands.
  TEAMPRIM_DETAIL_FN static constexpr std::size_t bytes(std::size_t count) {
    if (count > (std::size_t{1} << 40) / sizeof(T))
      detail::abort_with("teamprim::ScratchArray: the count is negative or too large.");
    return count == 0 ? 0 : (count * sizeof(T) + Alignment - 1 + 7) / 8 * 8;
  }

  ScratchArray() = default;

  /// Aborts if the scratch is used up. Aligns by hand: Kokkos's aligned call can miss that its
  /// padding does not fit.
  template <class ScratchSpace>
  TEAMPRIM_DETAIL_FN ScratchArray(const ScratchSpace& scratch, std::size_t count) : size_(count) {
    if (count == 0) return;
    char* const start = static_cast<char*>(scratch.get_shmem(bytes(count)));
    detail::require(start != nullptr,
                    "teamprim: the launch has too little scratch. Launch with the policy from "
                    "over(), teams() or "
                    "reserve(), declare your own scratch there or before it, and make the scope "
                    "once per kernel body.");
    const auto padding =
        (Alignment - reinterpret_cast<std::uintptr_t>(start) % Alignment) % Alignment;
    data_ = static_cast<T*>(static_cast<void*>(start + padding));
  }

  TEAMPRIM_DETAIL_FN T* data() const { return data_; }
  TEAMPRIM_DETAIL_FN std::size_t size() const { return size_; }
  TEAMPRIM_DETAIL_FN T* begin() const { return data_; }
  TEAMPRIM_DETAIL_FN T* end() const { return data_ + size_; }

  /// Checks the index where a View does: if Kokkos was built with Kokkos_ENABLE_DEBUG_BOUNDS_CHECK.
  TEAMPRIM_DETAIL_FN T& operator[](std::size_t i) const {
#ifdef KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK
    if (i >= size_) {
      detail::fail("ScratchArray", "index # is outside its # items.", static_cast<long long>(i),
                   static_cast<long long>(size_));
    }
#endif
    return data_[i];
  }

 private:
  T* data_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace teamprim
