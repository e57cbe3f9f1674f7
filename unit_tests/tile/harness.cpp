#include "tile/harness.hpp"

namespace tile_test {

Case& Case::add(vector<Part>& parts, const char* what, const vector<bool>& items) {
  return add(parts, what, vector<char>(items.begin(), items.end()));
}

Case& Case::add(vector<Part>& parts, const char* what, const void* items, std::size_t count,
                std::size_t item_bytes, bool in_every_thread, std::string (*text)(const void*)) {
  const char* const first = static_cast<const char*>(items);
  parts.push_back({what, std::string(first, first + count * item_bytes), static_cast<int>(count),
                   static_cast<int>(item_bytes), in_every_thread, text});
  return *this;
}

Cases::Cases() = default;
Cases::Cases(Cases&&) noexcept = default;
Cases::~Cases() = default;

Case& Cases::add(const char* name) { return cases_.emplace_back(Case{name, {}, {}}); }

vector<int> lengths(int tile_size) {
  Random random(static_cast<std::uint64_t>(tile_size));
  vector<int> all{0, 1, 33, random.below(tile_size), tile_size - 1, tile_size};
  if (tile_size <= 2048) all.insert(all.end(), {2, 7, 32, tile_size / 2, random.below(tile_size)});
  for (int& length : all) length = std::min(length, tile_size);
  std::sort(all.begin(), all.end());
  all.erase(std::unique(all.begin(), all.end()), all.end());
  return all;
}

vector<int> positions(int count) {
  vector<int> all(static_cast<std::size_t>(count));
  std::iota(all.begin(), all.end(), 0);
  return all;
}

vector<int> stable_order(int count, const std::function<bool(int, int)>& before) {
  vector<int> order = positions(count);
  std::sort(order.begin(), order.end(),
            [&](int a, int b) { return a < b ? !before(b, a) : before(a, b); });
  return order;
}

namespace {

constexpr std::size_t gap = 32;  // junk after every part, and the alignment of each

std::string expected_bytes(const Case::Part& part, int threads) {
  std::string bytes;
  for (int i = 0; i < (part.in_every_thread ? threads : 1); ++i) bytes += part.bytes;
  return bytes;
}

testing::AssertionResult matches(const Case::Part& part, const Slot& slot, const char* actual,
                                 int threads) {
  if (slot.actual_count != slot.count || slot.actual_item_bytes != slot.item_bytes) {
    return testing::AssertionFailure()
           << slot.actual_count << " items of " << slot.actual_item_bytes << " bytes, expected "
           << slot.count << " of " << slot.item_bytes;
  }
  const std::string expected = expected_bytes(part, threads);
  if (std::string(actual + expected.size(), gap) != std::string(gap, junk_byte)) {
    return testing::AssertionFailure() << "written past its end";
  }
  const auto item_bytes = static_cast<std::size_t>(part.item_bytes);
  const std::size_t count = expected.size() / item_bytes;
  return same_items(actual, count, expected.data(), count, item_bytes, part.describe);
}

}  // namespace

void run_cases(const Target& target, Cases (*make_cases)(int tile_size)) {
  const Cases made = make_cases(target.tile_size);
  const vector<Case>& cases = made.all();
  ASSERT_FALSE(cases.empty());
  const std::size_t inputs = cases[0].inputs.size();
  const std::size_t outputs = cases[0].outputs.size();
  ASSERT_GT(outputs, 0U);

  std::string image;
  vector<std::size_t> offsets;
  vector<Slot> slots;
  const auto append = [&](const Case::Part& part, const std::string& bytes) {
    offsets.push_back(image.size());
    slots.push_back({nullptr, part.count, part.item_bytes, part.count, part.item_bytes});
    image += bytes;
    image.resize((image.size() + 2 * gap - 1) / gap * gap, junk_byte);
  };
  for (const Case& one : cases) {
    ASSERT_TRUE(one.inputs.size() == inputs && one.outputs.size() == outputs) << one.name;
    for (const auto& part : one.inputs) append(part, part.bytes);
    for (const auto& part : one.outputs) {
      append(part, std::string(expected_bytes(part, target.threads).size(), junk_byte));
    }
  }

  const Bytes data(target.on_gpu, image.size(), 0, image.data());
  for (std::size_t i = 0; i < slots.size(); ++i) slots[i].data = data.data() + offsets[i];
  const Bytes table(target.on_gpu, slots.size() * sizeof(Slot), 0, slots.data());
  target.start(
      {reinterpret_cast<Slot*>(table.data()), static_cast<int>(inputs), static_cast<int>(outputs)},
      size_of(cases));
  data.read(image.data());
  table.read(slots.data());

  int failures = 0;
  for (std::size_t c = 0; c < cases.size(); ++c) {
    for (std::size_t o = 0; o < outputs; ++o) {
      const Case::Part& part = cases[c].outputs[o];
      const std::size_t i = c * (inputs + outputs) + inputs + o;
      const auto result = matches(part, slots[i], &image[offsets[i]], target.threads);
      if (result) continue;
      ADD_FAILURE() << target.space << ", " << target.threads << " threads, tile of "
                    << target.tile_size << ", case " << c << " (" << cases[c].name << ", length "
                    << cases[c].inputs[0].count << "), " << part.name
                    << (part.in_every_thread ? " in each thread: " : ": ") << result.message();
      if (++failures == 4) return;
    }
  }
}

}  // namespace tile_test
