// Message buffers. A record holds one item of every array, in their order, with the last index
// fastest in any layout. There is no padding, and a buffer may start at any address.
#pragma once

#include <cstddef>
#include <cstdint>

#include <teamprim/view/move.hpp>

namespace teamprim {
namespace detail {

template <class Buffer>
auto require_buffer() {
  refuse_look_alikes<Buffer>();
  static_assert(is_view_v<Buffer>, "teamprim: a buffer is a View of char or std::byte.");
  static_assert(is_one_of_v<std::remove_const_t<typename Buffer::value_type>, char, signed char,
                            unsigned char, std::byte>,
                "teamprim: a buffer is a View of char or std::byte.");
}

// The bytes of `count` records, which the buffer must have.
template <class Call, class Buffer>
Index64 bytes_of_records(const Call& call, const Buffer& buffer, Index64 count, Index64 record) {
  const Index64 has = call.length("buffer", buffer);
  const Named named("buffer", buffer);
  if (record > 0 && has / record < count)
    call.refuse(named, " has ", has, " bytes where ", count, " items of ", record, " are needed.");
  if (has > 1 && detail::stride_of(buffer, 0) != 1)
    call.refuse(named, " has the stride ", detail::stride_of(buffer, 0), " where 1 is needed.");
  return count * record;
}

template <Flow Way, class Runner, class Mover>
void move_records(Runner& runner, const char* step, const ArrayInfos& arrays, const void* buffer,
                  Mover mover) {
  const Index64 record = arrays.item_bytes();
  char* next = static_cast<char*>(const_cast<void*>(buffer));
  for (const ArrayInfo& array : arrays) {
    const Strided packed = array.layout.packed_at(next, record);
    mover.add_or_launch(runner, step, Way == Flow::ToBuffer ? packed : array.layout,
                        Way == Flow::ToBuffer ? array.layout : packed, array.accessor);
    next += packed.item_bytes();
  }
  mover.launch(runner, step);
}

}  // namespace detail

namespace calls {

/// The bytes of one item of all the arrays together.
template <class... Arrays>
std::int64_t packed_bytes(const Arrays&... arrays) {
  using namespace detail;
  (require_array<void, Use::Read, Arrays>(), ...);
  return ArrayInfos(ViewArguments<void>("packed_bytes"), "arrays", arrays...).item_bytes();
}

/// Item indices(k) of the arrays goes to bytes [k b, (k + 1) b) of the buffer, where b is
/// packed_bytes(arrays...). Indices may repeat; one outside an array aborts.
template <class Scope, class Indices, class Buffer, class... Arrays, detail::ForViews<Scope> = 0>
void pack(const Scope& s, const Indices& indices, const Buffer& buffer, const Arrays&... arrays) {
  using namespace detail;
  require_buffer<Buffer>();
  (require_array<typename Scope::execution_space, Use::Read, Arrays>(), ...);
  const auto call = view_call(s, "pack");
  const auto list = call.input("indices", indices);
  const ArrayInfos infos(call, "arrays", arrays...);
  const auto bytes = call.output("buffer", buffer,
                                 bytes_of_records(call, buffer, list.size(), infos.item_bytes()));
  call.require_apart(bytes, list);
  if (list.size() == 0) return;
  infos.require_items(call, 1);
  infos.require_apart(call, 0, infos.shortest(), Named("buffer", buffer), detail::block_of(bytes));
  call.launch([&](auto& runner) {
    const Inbounds inbounds{infos.shortest(), runner.site("indices")};
    move_records<Flow::ToBuffer>(
        runner, "pack", infos, bytes.data,
        detail::mover_of<Flow::ToBuffer>(Unlisted{0}, detail::listed(list, inbounds), list.size(),
                                         arrays...));
  });
}

/// The first `count` records of the buffer become items [first, first + count) of the arrays.
template <class Scope, class Buffer, class... Arrays, detail::ForViews<Scope> = 0>
void unpack(const Scope& s, const Buffer& buffer, std::int64_t first, std::int64_t count,
            const Arrays&... arrays) {
  using namespace detail;
  require_buffer<Buffer>();
  (require_array<typename Scope::execution_space, Use::Write, Arrays>(), ...);
  const auto call = view_call(s, "unpack");
  if (first < 0 || first > longest_input)
    call.refuse("`first` is ", first, ", outside 0 to ", longest_input, ".");
  if (count < 0 || count > longest_input)
    call.refuse("`count` is ", count, ", outside 0 to ", longest_input, ".");
  const ArrayInfos infos(call, "arrays", arrays...);
  const auto bytes =
      call.input("buffer", buffer, bytes_of_records(call, buffer, count, infos.item_bytes()));
  infos.require_writable(call, first, count, bytes);
  if (bytes.size() == 0) return;
  call.launch([&](auto& runner) {
    move_records<Flow::FromBuffer>(
        runner, "unpack", infos, bytes.data,
        detail::mover_of<Flow::FromBuffer>(Unlisted{first}, Unlisted{0}, count, arrays...));
  });
}

}  // namespace calls

}  // namespace teamprim
