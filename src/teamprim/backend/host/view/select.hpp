// Selection. Several threads first count what they keep, then write it.
#pragma once

#include <teamprim/backend/common/view/selection.hpp>
#include <teamprim/backend/host/select.hpp>
#include <teamprim/backend/host/view/scan.hpp>

namespace teamprim::detail::host {

// Returns `earlier` plus the number kept.
template <bool EmitRest, class In, class Keep, class Emit>
TEAMPRIM_DETAIL_FN Index64 select_stretch(const In& in, Stretch stretch, Index64 earlier, const Keep keep,
                                          const Emit emit) {
  using T = ItemOf<In>;
  stretch.each_window([&](Index64 first, int count) {
    earlier += select_piece<EmitRest>(
        in.window(first, count), Piece{0, count}, 0, [&](int at, const T& item) { return keep(first + at, item); },
        [&, earlier](int at, const T& item, bool kept, int before) { emit(first + at, item, kept, earlier + before); });
  });
  return earlier;
}

// In place, a later thread would overwrite what an earlier one has yet to read. So the threads go through the input in
// rounds: all sift a batch into buffers of their own, and then all write. The position given to `emit` means nothing.
template <class Exec, class In, class Keep, class Emit, class Total>
void select_in_rounds(Runner<Exec>& run, const In& in, int parts, const Keep& keep, const Emit& emit,
                      const Total& total) {
  using T = ItemOf<In>;
  const Index64 batch = clamped<Index64>(in.size() / (64 * parts), 1, tuning::round_items);
  const Strip<T> buffers = run.template take<T>(parts * batch);
  const Strip<Index64> starts = run.template take<Index64>(parts + 1);
  if (!run.live()) return;
  starts[parts] = 0;
  for (Index64 first = 0; first < in.size(); first += parts * batch) {
    starts[0] = starts[parts];
    run.tasks("sift", parts, [&](Index64 part) {
      const Stretch own{first + part * batch, lesser(in.size(), first + (part + 1) * batch)};
      starts[part + 1] =
          select_stretch<false>(in, own, 0, keep, PutSelected<Strip<T>>{buffers.sub(part * batch, batch)});
    });
    for (int part = 0; part < parts; ++part) starts[part + 1] += starts[part];
    run.tasks("write", parts, [&](Index64 part) {
      for (Index64 place = starts[part]; place < starts[part + 1]; ++place)
        emit(0, buffers[part * batch + place - starts[part]], true, place);
    });
  }
  total.put(0, starts[parts]);
}

// Calls emit(position, item, kept, number kept before it) for the items with keep(position, item), or for all.
template <bool EmitRest, class Exec, class In, class Keep, class Emit, class Total>
void select_view(Runner<Exec>& run, const In& in, const Keep& keep, const Emit& emit, const Total& total,
                 [[maybe_unused]] bool in_place) {
  const Split split = run.split(in.size());
  if constexpr (only_writes_v<Emit> && is_strip_v<In>) {
    if (in_place && split.parts > 1) {
      select_in_rounds(run, in, split.parts, keep, emit, total);
      return;
    }
  }
  const auto before = fold_parts(run, split.parts - 1, Sum{}, Fold<Index64, Sum>{}, [&](int part) {
    Index64 kept = 0;
    for (Index64 i = split[part].begin, end = split[part].end; i < end; ++i) kept += keep(i, in[i]) ? 1 : 0;
    return Fold<Index64, Sum>(kept);
  });
  run.stretches("select", split, [&](int part, Stretch own) {
    const Index64 upto = select_stretch<EmitRest>(in, own, before[part].value(), keep, emit);
    if (part == split.parts - 1) total.put(0, upto);
  });
}

}  // namespace teamprim::detail::host
