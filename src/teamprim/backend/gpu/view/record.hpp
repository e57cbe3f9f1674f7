// A value that one team publishes for others. Each word has its own "ready" bit, so no fence is
// needed, whatever the size. Many teams poll the same records, so they are kept short: a count
// takes one word, and anything else a word per 32 bits.
#pragma once

#include <teamprim/backend/common/view/segments.hpp>
#include <teamprim/backend/gpu/arrangement.hpp>

namespace teamprim::detail::gpu {

inline constexpr std::uint64_t ready_bit = std::uint64_t{1} << 63;

template <class T>
struct RecordFormat {
  static constexpr int size = ceil_div(size_v<T>, 4);

  TEAMPRIM_DETAIL_FN static void pack(const T& value, std::uint64_t* words) {
    Items<std::uint32_t, size> parts{};
    detail::copy_bytes(parts, value);
    each_slot<size>([&](int i) { words[i] = parts[i]; });
  }
  TEAMPRIM_DETAIL_FN static void unpack(const std::uint64_t* words, T& value) {
    Items<std::uint32_t, size> parts;
    each_slot<size>([&](int i) { parts[i] = static_cast<std::uint32_t>(words[i]); });
    detail::copy_bytes(value, parts);
  }
};

struct CountFormat {
  static constexpr int size = 1;

  TEAMPRIM_DETAIL_FN static void pack(Index64 count, std::uint64_t* words) {
    words[0] = static_cast<std::uint64_t>(count);
  }
  TEAMPRIM_DETAIL_FN static void unpack(const std::uint64_t* words, Index64& count) {
    count = static_cast<Index64>(words[0] & ~ready_bit);
  }
};

template <class T>
struct RecordFormat<LongSegment<T>> {
  static constexpr int size = 1 + RecordFormat<T>::size;

  TEAMPRIM_DETAIL_FN static void pack(const LongSegment<T>& run, std::uint64_t* words) {
    CountFormat::pack(run.heads, words);
    RecordFormat<T>::pack(run.value, words + 1);
  }
  TEAMPRIM_DETAIL_FN static void unpack(const std::uint64_t* words, LongSegment<T>& run) {
    CountFormat::unpack(words, run.heads);
    RecordFormat<T>::unpack(words + 1, run.value);
  }
};

// Whether a segment has begun takes a spare bit.
template <class T>
struct RecordFormat<Segment<T, bool>> {
  static constexpr int size = RecordFormat<T>::size;

  TEAMPRIM_DETAIL_FN static void pack(const Segment<T, bool>& run, std::uint64_t* words) {
    RecordFormat<T>::pack(run.value, words);
    words[0] |= std::uint64_t{run.heads} << 32;
  }
  TEAMPRIM_DETAIL_FN static void unpack(const std::uint64_t* words, Segment<T, bool>& run) {
    RecordFormat<T>::unpack(words, run.value);
    run.heads = (words[0] >> 32 & 1) != 0;
  }
};

// `Count` records that lie one after the other.
template <class T, class Format, int Count>
class Records {
 public:
  TEAMPRIM_DETAIL_FN static void write(std::uint64_t* to, const T& value) {
    Items<std::uint64_t, Format::size> words;
    Format::pack(value, words.data());
    each_slot<Format::size>([&](int i) { store_relaxed(to + i, words[i] | ready_bit); });
  }

  TEAMPRIM_DETAIL_FN void load(const std::uint64_t* from) {
    if constexpr (size % 2 == 0) {
      each_slot<size / 2>(
          [&](int i) { load_relaxed(from + 2 * i, words_[2 * i], words_[2 * i + 1]); });
    } else {
      each_slot<size>([&](int i) { words_[i] = load_relaxed(from + i); });
    }
  }

  TEAMPRIM_DETAIL_FN bool ready(int record) const {
    std::uint64_t all = ready_bit;
    each_slot<Format::size>([&](int i) { all &= words_[record * Format::size + i]; });
    return all != 0;
  }

  TEAMPRIM_DETAIL_FN T value_or(int record, T value) const {
    if (ready(record)) Format::unpack(words_.data() + record * Format::size, value);
    return value;
  }

 private:
  static constexpr int size = Count * Format::size;
  Items<std::uint64_t, size> words_{};
};

}  // namespace teamprim::detail::gpu
