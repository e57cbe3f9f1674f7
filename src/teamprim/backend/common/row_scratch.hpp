// The scratch of the team and lanes scopes: what a tag asks for, and what a call finds.
#pragma once

#include <cstdint>

#include <teamprim/core/accessors.hpp>
#include <teamprim/core/bit_math.hpp>

namespace teamprim::detail {

// The group that a reservation is made for.
struct RowShape {
  int most_threads;  // hardware threads; for AUTO, the most it can choose
  bool is_auto;
  bool lanes;         // one thread's lanes, not a team
  int longest;        // row
  std::int64_t room;  // the level-0 scratch left for it
};

struct RowNeed {
  std::int64_t least = 0;   // without this much the primitive cannot run
  std::int64_t wanted = 0;  // with this much it runs at full speed
  // A second area, at level 1, for merging long rows. Any part of it helps.
  std::int64_t overflow = 0;
};

struct RowScratch {
  char* start;
  int bytes;
  bool shared;  // whether `start` is at level 0
  char* overflow;
  int overflow_bytes;

  TEAMPRIM_DETAIL_FN static RowScratch at_level0(char* start, int bytes) {
    return {start, bytes, /*shared=*/true, /*overflow=*/nullptr, /*overflow_bytes=*/0};
  }
  TEAMPRIM_DETAIL_FN static RowScratch in_memory(char* start, int bytes) {
    return {start, bytes, /*shared=*/false, /*overflow=*/nullptr, /*overflow_bytes=*/0};
  }

  TEAMPRIM_DETAIL_FN Span<char> largest() const {
    return overflow_bytes > bytes ? Span<char>{overflow, overflow_bytes} : Span<char>{start, bytes};
  }
};

// Room for `capacity` keys and values.
template <class Key, class Value>
struct PairBuffer {
  Key* keys;
  Value* values;
  int capacity;

  static constexpr int item_bytes = size_v<Key> + (has_value_v<Value> ? size_v<Value> : 0);

  TEAMPRIM_DETAIL_FN static constexpr std::int64_t bytes_for(std::int64_t count) {
    return count * item_bytes;
  }

  // The more strictly aligned array comes first, so there is no gap between them.
  TEAMPRIM_DETAIL_FN static PairBuffer in(const RowScratch& scratch) {
    void* const start = scratch.largest().data;
    const int count = scratch.largest().size() / item_bytes;
    if constexpr (alignof(Key) >= alignof(Value)) {
      return {static_cast<Key*>(start),
              static_cast<Value*>(static_cast<void*>(static_cast<Key*>(start) + count)), count};
    } else {
      return {static_cast<Key*>(static_cast<void*>(static_cast<Value*>(start) + count)),
              static_cast<Value*>(start), count};
    }
  }

  TEAMPRIM_DETAIL_FN PairBuffer sub(int first, int count) const {
    return {keys + first, has_value_v<Value> ? values + first : values, count};
  }
  TEAMPRIM_DETAIL_FN Span<Key> key_window(int count) const { return {keys, count}; }
  TEAMPRIM_DETAIL_FN auto value_window([[maybe_unused]] int count) const {
    if constexpr (has_value_v<Value>) {
      return Span<Value>{values, count};
    } else {
      return NoValues{};
    }
  }
};

}  // namespace teamprim::detail
