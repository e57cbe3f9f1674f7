// Storage for items that may have no default constructor.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <type_traits>

#include <teamprim/core/failure.hpp>
#include <teamprim/core/qualifiers.hpp>

namespace teamprim {

/// The value type of a sort that has keys only.
struct NoValue {};

/// Specialise it as true for an item type whose hand-written copy constructor only copies.
template <class T>
inline constexpr bool is_bitwise_copyable =
    std::is_trivially_copy_constructible_v<T>&& std::is_trivially_destructible_v<T>;

/// Room for one T, which may be an array, with T's size and alignment. It runs no constructor, so
/// it can sit in a union or in scratch. Assign through get() before reading.
template <class T, bool = std::is_trivially_default_constructible_v<T>>
class Uninitialized {
 public:
  TEAMPRIM_DETAIL_FN T& get() { return value_; }
  TEAMPRIM_DETAIL_FN const T& get() const { return value_; }

 private:
  T value_;
};

template <class T>
class Uninitialized<T, false> {
 public:
  TEAMPRIM_DETAIL_FN T& get() { return *static_cast<T*>(static_cast<void*>(bytes_)); }
  TEAMPRIM_DETAIL_FN const T& get() const {
    return *static_cast<const T*>(static_cast<const void*>(bytes_));
  }

 private:
  alignas(T) unsigned char bytes_[sizeof(T)];
};

/// Two buffers (pointers or Views) that take turns as the source and the target of a pass.
template <class Buffer>
class DoubleBuffer {
 public:
  TEAMPRIM_DETAIL_FN DoubleBuffer(const Buffer& current, const Buffer& alternate)
      : buffers_{current, alternate} {}

  TEAMPRIM_DETAIL_FN const Buffer& current() const { return buffers_[selector_]; }
  TEAMPRIM_DETAIL_FN const Buffer& alternate() const { return buffers_[1 - selector_]; }
  TEAMPRIM_DETAIL_FN void flip() { selector_ = 1 - selector_; }

 private:
  Buffer buffers_[2];
  int selector_ = 0;
};

namespace detail {

// Kokkos's pair, complex and reducer values declare assignments that only copy, so assignment is
// not checked.
template <class T>
TEAMPRIM_DETAIL_FN constexpr auto require_item() {
  static_assert(is_bitwise_copyable<T>,
                "teamprim: items are moved as bytes; if this type's copy constructor only copies, "
                "specialise tp::is_bitwise_copyable<T> as true.");
  return true;
}

template <class T>
inline constexpr bool has_value_v = !std::is_same_v<T, NoValue>;

template <class To, class From>
TEAMPRIM_DETAIL_FN void copy_bytes(To& to, const From& from) {
  memcpy(static_cast<void*>(&to), static_cast<const void*>(&from),
         sizeof(To) < sizeof(From) ? sizeof(To) : sizeof(From));
}

// Call it as detail::bit_cast: for one of Kokkos's types, lookup would also find Kokkos::bit_cast.
template <class To, class From>
TEAMPRIM_DETAIL_FN To bit_cast(const From& from) {
  static_assert(sizeof(To) == sizeof(From));
  Uninitialized<To> to;
  detail::copy_bytes(to, from);
  return to.get();
}

template <class T>
TEAMPRIM_DETAIL_FN void swap_items(T& a, T& b) {
  const T old = a;
  a = b;
  b = old;
}

// N zeroed items that start a cache line.
template <class T, int N>
class HeapItems {
 public:
  TEAMPRIM_DETAIL_FN HeapItems() : memory_(static_cast<char*>(malloc(bytes + alignment))) {
    require(memory_ != nullptr,
            "teamprim: there is no memory left for a tile; use a smaller Shape.");
    memset(static_cast<void*>(get()), 0, bytes);
  }
  TEAMPRIM_DETAIL_FN HeapItems(const HeapItems& other) : HeapItems() { *this = other; }
  TEAMPRIM_DETAIL_FN ~HeapItems() { free(memory_); }

  TEAMPRIM_DETAIL_FN HeapItems& operator=(const HeapItems& other) {
    if (this != &other)
      memcpy(static_cast<void*>(get()), static_cast<const void*>(other.get()), bytes);
    return *this;
  }

  TEAMPRIM_DETAIL_FN T* get() const {
    return static_cast<T*>(
        static_cast<void*>(memory_ + -reinterpret_cast<std::uintptr_t>(memory_) % alignment));
  }

 private:
  static constexpr std::size_t bytes = sizeof(T) * N;
  static constexpr std::size_t alignment = alignof(T) > 64 ? alignof(T) : 64;
  char* memory_;
};

// A host thread holds whole tiles, and a call makes several copies, so large ones would overflow
// its stack.
template <class T, int N>
inline constexpr bool is_on_heap_v =
#ifdef TEAMPRIM_DETAIL_ON_DEVICE
    false;
#else
    sizeof(T) * N > 64 * 1024;
#endif

// Not a std::conditional_t: through an alias, GCC 12 forgets that Uninitialized's bytes may hold
// any type, and then loses stores to the items.
template <class T, int N, bool = is_on_heap_v<T, N>>
struct ItemStorage {
  Uninitialized<T[N]> items;
};
template <class T, int N>
struct ItemStorage<T, N, true> {
  HeapItems<T, N> items;
};

// The items of one thread. `Items<T, N> x{}` zeroes them.
template <class T, int N>
struct Items {
  ItemStorage<T, N> storage;

  TEAMPRIM_DETAIL_FN T& operator[](int i) { return storage.items.get()[i]; }
  TEAMPRIM_DETAIL_FN const T& operator[](int i) const { return storage.items.get()[i]; }
  TEAMPRIM_DETAIL_FN T* data() { return storage.items.get(); }
  TEAMPRIM_DETAIL_FN const T* data() const { return storage.items.get(); }
};

}  // namespace detail
}  // namespace teamprim
