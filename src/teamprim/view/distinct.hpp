// The check that no index of a scatter is listed twice.
#pragma once

#include <atomic>
#include <cstdint>

#include <teamprim/backend/common/checksum.hpp>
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
TEAMPRIM_DETAIL_FN Index64 untransposed(Index64 bit) {
  return (bit & -transposed_bits) | (bit & 63) << 5 | (bit >> 6 & 31);
}

// Of indices that are as many as their places, and are no permutation. It halves the places, and
// keeps a half with more indices than room. If there is none, it keeps one with a wrong checksum.
template <class G, class Indices>
TEAMPRIM_DETAIL_FN Index64 find_repeat(const G& g, const Indices& indices) {
  const auto all = indices.window(0, static_cast<int>(indices.size()));
  int low = 0;
  TEAMPRIM_DETAIL_NO_UNROLL
  for (int high = all.size(), surplus = 0; high - low > 1;) {
    const int middle = low + (high - low) / 2;
    int inside = 0;
    Checksum own;
    g.share_items(all, [&](int k, auto index) {
      if (k >= low && k < middle) own.remove(k);
      if (static_cast<Index64>(index) < low || static_cast<Index64>(index) >= middle) return;
      own.add(static_cast<std::uint32_t>(index));
      ++inside;
    });
    const int lower = group_sum(g, inside) - (middle - low);
    const bool is_lower = lower != 0 || surplus != 0 ? lower > 0 : !own.balances(g);
    (is_lower ? high : low) = middle;
    surplus = is_lower ? lower : surplus - lower;
  }
  return low;
}

// A GPU notes each index in the kernel that moves its item.
struct Distinct : Inbounds {
  static constexpr int window_bits = 4 * transposed_bits;
  PositionSet seen;
  std::uint64_t* tally = nullptr;  // in place of that, for a permutation
  bool notes = true;               // until a launch has noted all indices

  // item(k) is indices[start + k] for k below `count`, or negative if that is bad. It overwrites
  // the start of the group's scratch, and the `window`.
  template <class G, class Indices, class Item>
  TEAMPRIM_DETAIL_FN void note(const G& g, char* window, const Indices& indices, Index64 start,
                               const Item& item, int count) const {
    if (tally == nullptr) return note_in_set(g, window, item, count);
    // A permutation has the checksum of its own positions. The tally's upper half adds up the
    // groups' sums, and its lower half their indices.
    Checksum own;
    g.share(count, [&](int k) {
      own.add(static_cast<std::uint32_t>(item(k)));
      own.remove(static_cast<std::uint32_t>(start + k));
    });
    g.sync();
    std::uint64_t all = std::uint64_t{group_sum(g, own.sum)} << 32 | static_cast<unsigned>(count);
    if (g.rank() == 0) all += g.fetch_add(tally, all);
    const bool is_last = g.rank() == 0 && static_cast<std::uint32_t>(all) == indices.size();
    if (is_last) *tally = 0;
    if (g.any(is_last && all >> 32 != 0)) stop_at_repeat(*this, detail::find_repeat(g, indices));
  }

  // A group's indices mostly lie near each other, so it collects those in a window of the bitmap in
  // scratch, and passes on whole words.
  template <class G, class Item>
  TEAMPRIM_DETAIL_FN void note_in_set(const G& g, char* scratch, const Item& item,
                                      int count) const {
    auto* const window = static_cast<std::uint32_t*>(static_cast<void*>(scratch));
    g.share(window_bits / 32, [&](int word) { window[word] = 0; });
    g.sync();
    const Index64 start =
        (item(count / 2) - (window_bits - transposed_bits) / 2) & -transposed_bits;
    g.share(count, [&](int k) {
      const Index64 index = item(k);
      if (index < 0) return;
      const Index64 bit = transposed(index) - start;
      const std::uint32_t mask = 1U << (bit & 31);
      const bool is_new = seen.is_bitmap && bit >= 0 && bit < window_bits
                              ? (Kokkos::atomic_fetch_or(window + (bit >> 5), mask) & mask) == 0
                              : seen.insert(start + bit);
      if (!is_new) stop_at_repeat(*this, index);
    });
    g.sync();
    g.share(window_bits / 64, [&](int word) {
      const std::uint64_t bits = std::uint64_t{window[2 * word + 1]} << 32 | window[2 * word];
      const std::uint64_t twice = bits != 0 ? seen.insert_bits(start / 64 + word, bits) : 0;
      if (twice != 0)
        stop_at_repeat(*this, untransposed(start + 64 * word + 63 - detail::leading_zeros(twice)));
    });
  }
};

template <class Indices>
inline constexpr int repeat_check_bytes<Listed<Indices, Distinct>> = Distinct::window_bits / 8;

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
  if constexpr (!Runner::has_few_threads) {
    if (indices.size() == inbounds.items && indices.size() <= 1 << 30)
      return Distinct{inbounds, {}, runner.template counters<std::uint64_t>(1)};
  }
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
