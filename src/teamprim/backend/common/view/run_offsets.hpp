// The runs of equal neighbouring keys as segments, whose number only the device knows.
#pragma once

#include <teamprim/backend/common/view/segments.hpp>
#include <teamprim/backend/interface.hpp>

namespace teamprim::detail {

template <class Keys>
struct IsHead {
  StartsRun<Keys> starts_run;
  TEAMPRIM_DETAIL_FN bool operator()(Index64 at, const ItemOf<Keys>& /*key*/) const {
    return starts_run(at);
  }
};

// Offsets for as many runs as there is room for. Those past the last real one are empty.
struct RunOffsets {
  LongSpan<Index64> heads;
  const Index64* count;
  Index64 items;

  TEAMPRIM_DETAIL_FN Index64 operator()(Index64 run) const {
    return run < *count ? heads[run] : items;
  }
};

template <class KeysOut>
struct NoteHead {
  LongSpan<Index64> heads;
  KeysOut keys_out;

  template <class Key>
  TEAMPRIM_DETAIL_FN void operator()(Index64 at, const Key& key, bool /*kept*/, Index64 run) const {
    if (run < heads.size()) heads[run] = at;
    if constexpr (!std::is_same_v<KeysOut, NoValues>) {
      if (run < keys_out.size()) keys_out.put(run, key);
    }
  }
};

// The offsets of the first `most` runs. Also writes each run's first key, as far as they fit.
template <class Runner, class Keys, class KeysOut>
RunOffsets find_runs(Runner& runner, const Keys& keys, Index64 most, const KeysOut& keys_out) {
  const auto heads = runner.template take<Index64>(most + 1);
  const auto count = runner.template take<Index64>(1);
  select_view<Emits::Kept>(runner, keys, IsHead<Keys>{{keys}}, NoteHead<KeysOut>{heads, keys_out},
                           count);
  return {heads, count.data, keys.size()};
}

}  // namespace teamprim::detail
