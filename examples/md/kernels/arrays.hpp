// Arrays in an execution space's memory, and buffers whose length changes from one rebuild to the
// next.
#pragma once

#include <Kokkos_Core.hpp>
#include <cstddef>
#include <cstdint>
#include <string>
#include <teamprim/teamprim.hpp>
#include <utility>

#include "memory.hpp"

namespace md {

namespace tp = teamprim;

using Offset = std::int64_t;

template <class Exec, class T>
using Array = Kokkos::View<T*, typename Exec::memory_space>;

template <class Exec>
using Range = Kokkos::RangePolicy<Exec, Kokkos::IndexType<int>>;

template <class View>
KOKKOS_FUNCTION int size_of(const View& view) {
  return view.extent_int(0);
}

template <class T, class Space>
Kokkos::View<T*, Space> slice(const Kokkos::View<T*, Space>& array, Offset begin, Offset end) {
  return Kokkos::subview(array, Kokkos::make_pair(begin, end));
}

// An array that keeps its memory and grows with room to spare, so that a steady run never
// allocates.
template <class Exec, class T>
class Buffer {
 public:
  explicit Buffer(std::string name) : name_(std::move(name)) {}

  const Array<Exec, T>& items() const { return items_; }
  const Array<Exec, T>& room() const { return room_; }

  // The items are undefined afterwards if the buffer had to grow.
  const Array<Exec, T>& resize(Offset size) {
    if (size > static_cast<Offset>(room_.extent(0))) {
      release();
      const Offset room = size + size / 8 + 1024;
      require_memory(typename Exec::memory_space{}, static_cast<double>(room) * sizeof(T),
                     std::to_string(size) + " " + name_);
      room_ = Array<Exec, T>(Kokkos::view_alloc(Kokkos::WithoutInitializing, "md::" + name_), room);
    }
    return items_ = slice(room_, 0, size);
  }

  // The items stay, as far as the new size goes.
  const Array<Exec, T>& resize_keeping(const Exec& exec, Offset size) {
    const Array<Exec, T> old = items_;
    resize(size);
    if (old.extent(0) > 0 && old.data() != room_.data()) {
      Kokkos::deep_copy(exec, slice(room_, 0, static_cast<Offset>(old.extent(0))), old);
      exec.fence();
    }
    return items_;
  }

  void release() { items_ = room_ = {}; }

 private:
  std::string name_;
  Array<Exec, T> room_;
  Array<Exec, T> items_;
};

// [select]
// copy_if writes what fits and returns the full count, so only a buffer that has to grow costs a
// second pass.
template <class Exec, class In, class T, class Pred>
Array<Exec, T> select(const tp::Workspace<Exec>& workspace, const In& in, Buffer<Exec, T>& out,
                      const Pred& pred) {
  Offset count = tp::copy_if(workspace, in, out.room(), pred);
  if (count > static_cast<Offset>(out.room().extent(0)))
    count = tp::copy_if(workspace, in, out.resize(count), pred);
  return out.resize(count);
}
// [select]

}  // namespace md
