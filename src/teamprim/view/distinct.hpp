// The check that no index of a scatter is listed twice.
#pragma once

#include <atomic>
#include <cstdint>

#include <teamprim/view/move_ends.hpp>
#include <teamprim/view/position_set.hpp>

namespace teamprim::detail {

TEAMPRIM_DETAIL_FN void stop_at_repeat(const Inbounds& inbounds, Index64 index) {
  inbounds.site.stop("the index # is listed twice in $.", index);
}

// Within each block of 32 words of a bitmap, neighbours get different words, so that a warp's
// atomics do not wait for each other.
inline constexpr int transposed_bits = 32 * 64;
TEAMPRIM_DETAIL_FN Index64 transposed(Index64 index) {
  return (index & -transposed_bits) | (index & 31) << 6 | (index >> 5 & 63);
}

// A GPU notes each index in the kernel that moves its item.
struct Distinct {
  Inbounds inbounds;
  PositionSet seen;
  bool notes = true;

  // A launch has noted all indices.
  void checked() { notes = false; }
  TEAMPRIM_DETAIL_FN Index64 operator()(Index64 index, bool is_first_reader = true) const {
    const Index64 item = inbounds(index);
    if (notes && is_first_reader && item >= 0 && !seen.insert(transposed(index)))
      stop_at_repeat(inbounds, index);
    return item;
  }
};

// Rising indices, such as those that a selection gives, cannot repeat.
template <class Runner, class Indices>
bool rise_throughout(Runner& runner, const Indices& indices) {
  constexpr int batch = 256;
  std::atomic<bool> rise{true};
  runner.each_range("rise", runner.split(indices.size() - 1), [&](int /*part*/, LongRange own) {
    for (Index64 first = own.begin; first < own.end && rise; first += batch) {
      const int count = count_from(first, own.end, batch);
      const auto some = indices.window(first, count + 1);
      int falls = 0;
      for (int k = 0; k < count; ++k) falls |= some[k] < some[k + 1] ? 0 : 1;
      if (falls != 0) rise = false;
    }
  });
  return rise;
}

// For a thread that has the bitmap to itself. It goes by bytes, so that few updates wait for each
// other.
template <class Indices>
void note_alone(const Indices indices, const Inbounds& inbounds, std::uint64_t* bitmap) {
  const auto items = static_cast<std::uint64_t>(inbounds.items);
  auto* const bytes = static_cast<unsigned char*>(static_cast<void*>(bitmap));
  for (Index64 i = 0; i < indices.size(); ++i) {
    const auto index = static_cast<Index64>(indices[i]);
    if (static_cast<std::uint64_t>(index) >= items) inbounds(index);
    const unsigned bit = 1U << (index & 7);
    if ((bytes[index >> 3] & bit) != 0) stop_at_repeat(inbounds, index);
    bytes[index >> 3] = static_cast<unsigned char>(bytes[index >> 3] | bit);
  }
}

// Neighbouring indices mostly share a word of the bitmap, which then waits in a register.
template <class Indices>
void note_range(const Indices indices, LongRange own, const Inbounds& inbounds,
                const PositionSet seen) {
  const auto items = static_cast<std::uint64_t>(inbounds.items);
  Index64 word = 0;
  std::uint64_t bits = 0;
  const auto flush = [&] {
    if (const std::uint64_t twice = seen.insert_bits(word, bits); twice != 0)
      stop_at_repeat(inbounds, 64 * word + log2_floor(twice));
    bits = 0;
  };
  for (Index64 i = own.begin; i < own.end; ++i) {
    const auto index = static_cast<Index64>(indices[i]);
    if (static_cast<std::uint64_t>(index) >= items) inbounds(index);
    if (!seen.is_bitmap) {
      if (!seen.insert(index)) stop_at_repeat(inbounds, index);
      continue;
    }
    if (index >> 6 != word) flush();
    word = index >> 6;
    const std::uint64_t bit = std::uint64_t{1} << (index & 63);
    if ((bits & bit) != 0) stop_at_repeat(inbounds, index);
    bits |= bit;
  }
  if (bits != 0) flush();
}

// Returns the check that is left to the move.
template <class Runner, class Indices>
auto distinct(Runner& runner, const Indices& indices, const Inbounds& inbounds) {
  const auto places = round_up<Index64>(inbounds.items, transposed_bits);
  const auto words =
      runner.template take<std::uint64_t>(PositionSet::words_for(indices.size(), places));
  const PositionSet seen = PositionSet::in(words, places);
  if constexpr (Runner::has_few_threads) {
    if (indices.size() < 2 || detail::rise_throughout(runner, indices)) return inbounds;
    clear_view(runner, words);
    const auto split = runner.split(indices.size());
    runner.each_range("distinct", split, [&](int /*part*/, LongRange own) {
      if (split.parts == 1 && seen.is_bitmap) {
        detail::note_alone(indices, inbounds, seen.words.data);
      } else {
        detail::note_range(indices, own, inbounds, seen);
      }
    });
    return inbounds;
  } else {
    clear_view(runner, words);
    return Distinct{inbounds, seen};
  }
}

}  // namespace teamprim::detail
