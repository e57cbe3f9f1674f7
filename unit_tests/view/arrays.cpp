#include "view/arrays.hpp"

namespace view_test {
namespace {

void spread(const Items& items, int count, int stride, Items& image) {
  const std::size_t size = items.item_bytes;
  const std::size_t bytes = std::min(items.bytes.size(), size * static_cast<std::size_t>(count));
  const std::size_t step = stride == 1 ? bytes : size;
  for (std::size_t at = 0; at < bytes; at += step) {
    std::memcpy(&image.bytes[at * static_cast<std::size_t>(stride)], &items.bytes[at], step);
  }
}

}  // namespace

void* Arrays::add(const Items& before, const Items& after, int count, int stride) {
  Items image = before;
  image.bytes.assign(before.item_bytes * count * stride, static_cast<char>(junk_byte));
  spread(before, count, stride, image);
  const std::size_t shift = calls_ % 3 == 2 ? (1 + arrays_.size() % 3) * before.item_bytes : 0;
  const auto memory =
      std::make_shared<Bytes>(on_gpu_, image.bytes.size(), shift, image.bytes.data());
  arrays_.push_back({memory, image, image, false});
  spread(after, count, stride, arrays_.back().after);
  return memory->data();
}

void Arrays::close() {
  for (Array& array : arrays_) {
    if (array.open) array.memory->read(array.after.bytes.data());
    array.open = false;
  }
}

void Arrays::restore() const {
  for (const Array& array : arrays_) array.memory->write(array.before.bytes.data());
}

void Arrays::clear() {
  arrays_.clear();
  ++calls_;
}

testing::AssertionResult Arrays::hold(Items Array::*state) const {
  for (const Array& array : arrays_) {
    if (array.open && state == &Array::after) continue;
    const Items& expected = array.*state;
    std::string actual(expected.bytes.size(), '\0');
    array.memory->read(actual.data());
    const std::size_t count = actual.size() / expected.item_bytes;
    auto same = same_items(actual.data(), count, expected.bytes.data(), count, expected.item_bytes,
                           expected.text);
    if (!same) return same << " in array " << &array - arrays_.data() << " of call " << calls_;
  }
  return testing::AssertionSuccess();
}

}  // namespace view_test
