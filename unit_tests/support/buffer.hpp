// Arrays in a space's memory, for any trivially copyable item, with guard bytes on both sides.

#pragma once

#include <gtest/gtest.h>

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <cstring>
#include <memory>
#include <type_traits>
#include <vector>

#include "support/sanitizer.hpp"

namespace support {

/// The byte that fills a buffer made from a size alone.
inline constexpr unsigned char junk_byte = 0x5A;

/// What an item that nothing wrote to looks like. Not for bool.
template <class T>
T junk() {
  alignas(T) unsigned char bytes[sizeof(T)];
  std::memset(bytes, junk_byte, sizeof(T));
  const T* const item = reinterpret_cast<const T*>(bytes);
  return *item;
}

/// Untyped memory on the host or the GPU, starting `offset` bytes after a 256-byte boundary.
class Bytes {
 public:
  Bytes(bool on_gpu, std::size_t size, std::size_t offset, const void* source)
      : on_gpu_(on_gpu), size_(size), front_(guard + offset) {
    std::vector<unsigned char> image(front_ + size + guard, guard_byte);
    std::memset(&image[front_], junk_byte, size);
    if (source != nullptr && size > 0) std::memcpy(&image[front_], source, size);
    if (on_gpu_) {
      gpu_memory_ = decltype(gpu_memory_)(
          Kokkos::view_alloc("test::bytes", Kokkos::WithoutInitializing), image.size() + guard);
      memory_ = gpu_memory_.data() + -reinterpret_cast<std::uintptr_t>(gpu_memory_.data()) % guard;
    } else {
      memory_ = static_cast<unsigned char*>(::operator new(image.size(), alignment));
    }
    copy(Direction::in, memory_, image.data(), image.size());
    poison_guards(true);
  }
  Bytes(const Bytes&) = delete;
  Bytes& operator=(const Bytes&) = delete;

  /// Fails the running test if anything was written just outside.
  ~Bytes() {
    poison_guards(false);
    unsigned char sides[2 * guard];
    copy(Direction::out, sides, data() - guard, guard);
    copy(Direction::out, sides + guard, data() + size_, guard);
    if (sides[0] != guard_byte || std::memcmp(sides, sides + 1, 2 * guard - 1) != 0) {
      ADD_FAILURE() << "a kernel wrote outside a buffer of " << size_ << " bytes";
    }

    if (!on_gpu_) ::operator delete(memory_, alignment);
  }

  unsigned char* data() const { return memory_ + front_; }
  void read(void* target) const { copy(Direction::out, target, data(), size_); }
  void write(const void* source) const { copy(Direction::in, data(), source, size_); }

 private:
  static constexpr std::size_t guard = 256;
  static constexpr unsigned char guard_byte = 0xC3;
  static constexpr std::align_val_t alignment{256};

  enum class Direction { in, out };

  void copy(Direction direction, void* to, const void* from, std::size_t bytes) const {
    if (bytes == 0) return;
    if (!on_gpu_) {
      std::memcpy(to, from, bytes);
      return;
    }
    using OnHost = Kokkos::View<unsigned char*, Kokkos::HostSpace>;
    using OnGpu = decltype(gpu_memory_);
    auto* const target = static_cast<unsigned char*>(to);
    auto* const source = static_cast<unsigned char*>(const_cast<void*>(from));
    if (direction == Direction::in) {
      Kokkos::deep_copy(OnGpu(target, bytes), OnHost(source, bytes));
    } else {
      Kokkos::deep_copy(OnHost(target, bytes), OnGpu(source, bytes));
    }
  }

  void poison_guards(bool poisoned) const {
    if (on_gpu_) return;
    set_poisoned(memory_, front_, poisoned);
    set_poisoned(data() + size_, guard, poisoned);
  }

  Kokkos::View<unsigned char*, Kokkos::DefaultExecutionSpace::memory_space> gpu_memory_;
  bool on_gpu_;
  std::size_t size_;
  std::size_t front_;
  unsigned char* memory_ = nullptr;
};

/// Owns an array that Exec can reach. Kernels capture view() or data(), which last as long as the
/// buffer. `offset` moves the start by that many items from a 256-byte boundary.
template <class Exec, class T>
class Buffer {
 public:
  using view_type = Kokkos::View<T*, typename Exec::memory_space>;

  explicit Buffer(std::size_t size, std::size_t offset = 0) : Buffer(size, offset, nullptr) {}
  explicit Buffer(const std::vector<T>& items, std::size_t offset = 0)
      : Buffer(items.size(), offset, Flat(items).data) {}

  int size() const { return static_cast<int>(size_); }
  T* data() const { return reinterpret_cast<T*>(bytes_->data()); }
  view_type view() const { return view_type(data(), size_); }

  std::vector<T> to_host() const {
    if constexpr (std::is_same_v<T, bool>) {
      std::vector<unsigned char> bytes(size_);
      bytes_->read(bytes.data());
      return std::vector<bool>(bytes.begin(), bytes.end());
    } else {
      std::vector<T> items(size_, junk<T>());
      bytes_->read(items.data());
      return items;
    }
  }

 private:
  // std::vector<bool> has no array to copy from.
  struct Flat {
    explicit Flat(const std::vector<T>& items) {
      if constexpr (std::is_same_v<T, bool>) {
        bools.assign(items.begin(), items.end());
        data = bools.data();
      } else {
        data = items.data();
      }
    }
    std::vector<unsigned char> bools;
    const void* data = nullptr;
  };

  Buffer(std::size_t size, std::size_t offset, const void* source)
      : size_(size),
        bytes_(new Bytes(!std::is_same_v<typename Exec::memory_space, Kokkos::HostSpace>,
                         size * sizeof(T), offset * sizeof(T), source)) {}

  std::size_t size_;
  std::unique_ptr<Bytes> bytes_;
};

}  // namespace support
