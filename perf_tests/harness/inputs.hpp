// The inputs and the output hash, as functions of a word's place, so that a GPU can compute them.

#pragma once

#include <cstring>

#include "harness/job.hpp"

namespace perf {

enum class Input {
  distinct,       // random words, no two alike
  rising,         // sorted, at any width
  falling,        // reversed, at any width
  nearly_rising,  // 64-bit keys, each less than 64 places from where it belongs
  heavy_tailed,   // 64-bit keys, random ones shifted right by 0 to 63 bits
  ties,           // keys drawn from 1024 random words
  three_values,   // short runs of equal items
  floats,         // finite, of both signs
  few_highs,      // 64-bit keys: one of 16 high halves, and a random low half
  positions,      // the ints are places in the tile
  ranks,          // the ints are a different shuffle of each tile
  run_lengths,    // the ints are 1 to 7, and runs_per_tile of them fill a tile
  long_runs,      // runs of equal items, 256 long on average
  whole_floats,   // -3 to 3, so that sums are exact in any order
  samples,        // below sample_range
  float_samples,  // the same numbers as floats
  cells,          // below items / items_per_cell
  one_cell,       // all are crowded_cell
  permutation,    // a shuffle of all places, followed by random words
};

constexpr int poison_byte = 0xA5;
constexpr int crowded_cell = 12345;

// A bijection: the finaliser of MurmurHash3.
PERF_FUNCTION Word scramble(Word x) {
  x = (x ^ (x >> 16)) * 0x85EBCA6BU;
  x = (x ^ (x >> 13)) * 0xC2B2AE35U;
  return x ^ (x >> 16);
}

// Each step is a bijection modulo `places`, a power of two.
PERF_FUNCTION Word shuffled_place(Word place, Word seed, Word places = tile_items) {
  for (int step = 0; step < 3; ++step) {
    seed = scramble(seed + 1);
    place = (place * (seed | 1U) + (seed >> 16)) % places;
    place ^= place >> 5;
  }
  return place;
}

// HIP has no std::memcpy on the device.
PERF_FUNCTION Word float_word(float number) {
  Word bits = 0;
  __builtin_memcpy(&bits, &number, sizeof(bits));
  return bits;
}

PERF_FUNCTION Word mixed(Word seed, double number) {
  Word halves[2] = {};
  memcpy(halves, &number, sizeof(halves));
  return scramble(scramble(seed + halves[0]) + halves[1]);
}

PERF_FUNCTION Word input_word(Input input, Word place, Word items) {
  const Word random = scramble(place + 1);
  const bool is_int = place >= items;
  switch (input) {
    case Input::distinct:
      break;
    case Input::rising:
      return place;
    case Input::falling:
      return ~place;
    case Input::nearly_rising:
      return place % 2 == 1 ? place / 2 + random % 64 : random;
    case Input::heavy_tailed: {
      const Word low = scramble((place | 1U) + 1);
      const std::uint64_t key =
          (std::uint64_t{scramble(place | 1U)} << 32 | low) >> scramble(low) % 64;
      return static_cast<Word>(key >> place % 2 * 32);
    }
    case Input::ties:
      return is_int ? random : scramble(random % 1024 + 1);
    case Input::three_values:
      return random % 3;
    case Input::floats:
      return float_word(static_cast<float>(static_cast<std::int32_t>(random)) / 1024);
    case Input::few_highs:
      return place % 2 == 1 ? scramble(random % 16 + 1) : random;
    case Input::positions:
      return is_int ? place % tile_items : random;
    case Input::ranks:
      return is_int ? shuffled_place(place % tile_items, place / tile_items) : random;
    case Input::run_lengths: {
      const Word length = 1 + scramble(place / 2) % 7;
      return !is_int ? random : place % 2 == 0 ? length : 2 * tile_items / runs_per_tile - length;
    }
    case Input::long_runs: {
      const Word stretch = place / 512;  // of two runs
      return is_int ? random : 2 * stretch + (place % 512 > scramble(stretch) % 511 ? 1 : 0);
    }
    case Input::whole_floats:
      return float_word(static_cast<float>(static_cast<int>(random % 7) - 3));
    case Input::samples:
      return random % sample_range;
    case Input::float_samples:
      return float_word(static_cast<float>(random % sample_range));
    case Input::cells:
      return random % (items / items_per_cell);
    case Input::one_cell:
      return crowded_cell;
    case Input::permutation:
      return is_int ? random : shuffled_place(place, 0, items);
  }
  return random;
}

// A buffer's hash is the sum of these. Changing any one word changes the sum.
PERF_FUNCTION std::uint64_t hash_term(Word word, Word place) {
  std::uint64_t x = std::uint64_t{place} << 32 | word;
  x = (x ^ (x >> 33)) * 0xFF51AFD7ED558CCDULL;
  x = (x ^ (x >> 33)) * 0xC4CEB9FE1A85EC53ULL;
  return x ^ (x >> 33);
}

}  // namespace perf
