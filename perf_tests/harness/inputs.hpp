// The inputs and the output hash, as functions of a word's place, so that a GPU can compute them.

#pragma once

#include <cstring>

#include "harness/job.hpp"

namespace perf {

enum class Input {
  distinct,      // random words, no two alike
  ties,          // keys drawn from 1024 random words
  three_values,  // short runs of equal items
  floats,        // finite, of both signs
  few_highs,     // 64-bit keys: one of 16 high halves, and a random low half
  positions,     // the ints are places in the tile
  ranks,         // the ints are a different shuffle of each tile
  run_lengths,   // the ints are 1 to 7, and runs_per_tile of them fill a tile
};

constexpr int poison_byte = 0xA5;

// A bijection: the finaliser of MurmurHash3.
PERF_FUNCTION Word scramble(Word x) {
  x = (x ^ (x >> 16)) * 0x85EBCA6BU;
  x = (x ^ (x >> 13)) * 0xC2B2AE35U;
  return x ^ (x >> 16);
}

// Each step is a bijection modulo tile_items.
PERF_FUNCTION Word shuffled_place(Word place, Word seed) {
  for (int step = 0; step < 3; ++step) {
    seed = scramble(seed + 1);
    place = (place * (seed | 1U) + (seed >> 16)) % tile_items;
    place ^= place >> 5;
  }
  return place;
}

PERF_FUNCTION Word input_word(Input input, Word place, Word items) {
  const Word random = scramble(place + 1);
  const bool is_int = place >= items;
  switch (input) {
    case Input::distinct:
      break;
    case Input::ties:
      return is_int ? random : scramble(random % 1024 + 1);
    case Input::three_values:
      return random % 3;
    case Input::floats: {
      const float key = static_cast<float>(static_cast<std::int32_t>(random)) / 1024;
      Word bits = 0;
      std::memcpy(&bits, &key, sizeof(bits));
      return bits;
    }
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
