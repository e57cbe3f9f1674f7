// A team's scratch at one level.

#pragma once

#include <cstdint>
#include <cstring>
#include <memory>

#include "support/simt/block.hpp"

namespace support::simt {

/// Exactly the bytes asked for, full of junk, between guard bytes.
class Scratch {
 public:
  explicit Scratch(std::size_t bytes)
      : bytes_(bytes), memory_(new unsigned char[bytes + 2 * guard + 32]) {}

  /// Starts a block's use of the scratch, at an address that is `misalignment` modulo 16.
  void* open(std::size_t misalignment) {
    unsigned char* const earliest = memory_.get() + guard;
    // A large area keeps what the last block left, which is junk too.
    const bool fill = first_ == nullptr || bytes_ <= 64 * 1024;
    first_ = earliest + (misalignment - reinterpret_cast<std::uintptr_t>(earliest)) % 16;
    if (fill) std::memset(first_, 0xA5, bytes_);
    for (unsigned char* side : {first_ - guard, first_ + bytes_}) {
      std::memset(side, guard_byte, guard);
      set_poisoned(side, guard, true);
    }
    return first_;
  }

  void close() const {
    for (const unsigned char* side : {first_ - guard, first_ + bytes_}) {
      set_poisoned(side, guard, false);
      if (side[0] != guard_byte || std::memcmp(side, side + 1, guard - 1) != 0) {
        fail(side < first_ ? "a team wrote in front of its scratch"
                           : "a team wrote past the end of its scratch");
      }
    }
  }

 private:
  static constexpr std::size_t guard = 1024;
  static constexpr unsigned char guard_byte = 0xC3;

  std::size_t bytes_;
  std::unique_ptr<unsigned char[]> memory_;
  unsigned char* first_ = nullptr;
};

}  // namespace support::simt
