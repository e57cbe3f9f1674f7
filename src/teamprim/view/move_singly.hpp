// A small move on a GPU, whose time is mostly its launch. Each thread moves one word, so nothing is
// staged, and the kernel's argument is short.
#pragma once

#include <teamprim/backend/common/view/column.hpp>
#include <teamprim/backend/gpu/vendor/view_tuning.hpp>
#include <teamprim/core/word_traits.hpp>
#include <teamprim/view/move_ends.hpp>

namespace teamprim::detail {

template <class Targets, class Sources>
struct MoveSingly {
  static constexpr int most_columns = 4;
  Targets targets;
  Sources sources;
  int count;
  Column columns[most_columns] = {};

  // Returns false, with nothing done, if the plan is too large.
  template <class Runner, class Plan>
  static bool launch(Runner& runner, const char* step, const Targets& targets,
                     const Sources& sources, Index64 count, const Plan& plan) {
    if (plan.columns == 0 || plan.columns > most_columns || count > most_unstaged<Sources>)
      return false;
    MoveSingly body{targets, sources, static_cast<int>(count)};
    Index64 words = 0;
    Column* next = body.columns;
    for (int move = 0; move < plan.count; ++move) {
      for (Index64 number = 0; number < plan.moves[move].columns; ++number, ++next) {
        *next = plan.column(move, number);
        words += count * next->words;
      }
    }
    if (words > gpu::tuning::most_single_words) return false;
    runner.each(step, words, body);
    return true;
  }

  TEAMPRIM_DETAIL_FN void operator()(Index64 i) const {
    auto at = static_cast<int>(i);
    Column own = columns[0];
    TEAMPRIM_DETAIL_UNROLL
    for (int next = 1; next < most_columns; ++next) {
      if (at < count * own.words) break;
      at -= count * own.words;
      own = columns[next];
    }
    const int k = own.words == 1 ? at : at / own.words;
    const Index64 to = targets.item(k);
    const Index64 from = sources.item(k);
    if ((to | from) < 0) return;
    const int offset = (at - k * own.words) * own.word;
    char* const target = own.to + to * own.to_stride + offset;
    const char* const source = own.from + from * own.from_stride + offset;
    const auto copy = [&](auto word) {
      using Unit = decltype(word);
      if (own.word == size_v<Unit>)
        *reinterpret_cast<Unit*>(target) = *reinterpret_cast<const Unit*>(source);
    };
    copy(Word<16>{});
    copy(Word<8>{});
    copy(Word<4>{});
    copy(Word<2>{});
    copy(Word<1>{});
  }
};

}  // namespace teamprim::detail
