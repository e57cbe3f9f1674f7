// Memory from the heap, for the rare call whose scratch is far too small.

#pragma once

#include <cstddef>
#include <cstdint>

#include <teamprim/backend/common/checksum.hpp>

namespace teamprim::detail {

// One array for the whole group, or null if the heap has no room. It takes the scratch of a scan of
// 8-byte numbers.
template <class G, class T>
class Borrowed {
 public:
  TEAMPRIM_DETAIL_FN Borrowed(const G& g, std::size_t count) : g_(g) {
    const auto own = reinterpret_cast<std::uintptr_t>(
        g.rank() == 0 ? heap_allocate(count * sizeof(T)) : nullptr);
    data_ = reinterpret_cast<T*>(group_sum(g, own));  // NOLINT(performance-no-int-to-ptr)
  }

  TEAMPRIM_DETAIL_FN ~Borrowed() {
    g_.sync();
    if (g_.rank() == 0) heap_free(data_);
  }

  Borrowed(const Borrowed&) = delete;
  Borrowed& operator=(const Borrowed&) = delete;

  TEAMPRIM_DETAIL_FN T* data() const { return data_; }

 private:
  const G& g_;
  T* data_;
};

}  // namespace teamprim::detail
