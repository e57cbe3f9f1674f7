// Reorders arrays in place. Indices may repeat; one outside an array aborts.
#pragma once

#include <teamprim/view/move.hpp>

namespace teamprim {
namespace detail {

// Gathers as much as `room` bytes hold, and copies that back: two kernels for each such batch.
template <class Runner, class Out, class Back>
void permute_in_batches(Runner& runner, const ArrayInfos& arrays, Index64 room, Out out,
                        Back back) {
  const Index64 count = out.count;
  char* const memory = runner.template take<char>(room).data;
  Index64 used = 0;
  const auto flush = [&] {
    out.launch(runner, "gather");
    back.launch(runner, "copy_back");
    used = 0;
  };
  for (const ArrayInfo& array : arrays) {
    array.layout.each_piece(room / count, [&](const Strided& piece) {
      const Index64 bytes = count * piece.item_bytes();
      const bool is_full = array.accessor == ArrayInfo::in_memory &&
                           !(out.plan.has_room_for(piece) && back.plan.has_room_for(piece));
      if (used > 0 && (used + bytes > room || is_full)) flush();
      const Strided copy = piece.compact_at(memory + used, count);
      out.add(copy, piece, array.accessor);
      back.add(piece, copy, array.accessor);
      used += round_up<Index64>(bytes, widest_access);
    });
  }
  flush();
}

// Item first + i becomes the old item first + indices[i]. The arrays have been checked.
template <class Call, class Indices, class... Arrays>
void permute_from(const Call& call, const Indices& indices, Index64 first, const ArrayInfos& infos,
                  const Arrays&... arrays) {
  const Index64 count = indices.size();
  if (count == 0 || infos.size() == 0) return;

  Index64 all = 0;
  Index64 least = 0;
  for (const ArrayInfo& array : infos) {
    all = round_up<Index64>(all, widest_access) + count * array.layout.item_bytes();
    least = larger(least,
                   count * lesser<Index64>(array.layout.element_bytes, array.layout.item_bytes()));
  }
  const auto room = larger(least, static_cast<Index64>(lesser<std::size_t>(all, call.limit())));
  call.launch([&](auto& runner) {
    const Inbounds inbounds{infos.shortest() - first, runner.site("permutation"), first};
    permute_in_batches(
        runner, infos, room,
        detail::mover_of<Flow::ToBuffer>(Unlisted{0}, detail::listed(indices, inbounds), count,
                                         arrays...),
        detail::mover_of<Flow::FromBuffer>(Unlisted{first}, Unlisted{0}, count, arrays...));
  });
}

}  // namespace detail

/// Item i of every array becomes its old item permutation(i), for i below permutation.size(); later
/// items stay untouched. It takes the size of those items, or under a workspace's limit works in
/// batches, down to one element of each item.
template <class Scope, class Permutation, class... Arrays, detail::ForViews<Scope> = 0>
void permute(const Scope& s, const Permutation& permutation, const Arrays&... arrays) {
  using namespace detail;
  (require_array<typename Scope::execution_space, Use::Write, Arrays>(), ...);
  const auto call = view_call(s, "permute");
  const auto indices = call.input("permutation", permutation);
  const ArrayInfos infos(call, "arrays", arrays...);
  infos.require_writable(call, 0, indices.size(), indices);
  detail::permute_from(call, indices, 0, infos, arrays...);
}

}  // namespace teamprim
