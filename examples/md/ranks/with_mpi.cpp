// MPI's default error handler ends the run, so no call's result needs a look.

#include <mpi.h>

#include <cstdint>

#include "memory.hpp"
#include "ranks/ranks.hpp"

namespace md {
namespace {

// Counting items in place of bytes keeps MPI's int counts from overflowing.
class ItemType {
 public:
  explicit ItemType(std::size_t bytes) {
    MPI_Type_contiguous(static_cast<int>(bytes), MPI_BYTE, &handle);
    MPI_Type_commit(&handle);
  }
  ItemType(const ItemType&) = delete;
  ItemType& operator=(const ItemType&) = delete;
  ~ItemType() { MPI_Type_free(&handle); }

  MPI_Datatype handle{};
};

class MpiRanks final : public Ranks {
 public:
  MpiRanks() {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm machine{};
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, rank_, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &local_size_);
    MPI_Comm_rank(machine, &local_rank_);
    MPI_Comm_free(&machine);
  }
  // A launcher may kill all ranks once one has ended badly, so none ends before all have had their
  // say.
  ~MpiRanks() override {
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Finalize();
  }

  int size() const override { return size_; }
  int rank() const override { return rank_; }
  int local_size() const override { return local_size_; }
  int local_rank() const override { return local_rank_; }

  void abort(int status) const override {
    if (size_ > 1) MPI_Abort(MPI_COMM_WORLD, status);
  }

  void complete(Route& route) const override {
    std::vector<int> counts(route.send.size() - 1);
    for (std::size_t r = 0; r < counts.size(); ++r) counts[r] = route.send[r + 1] - route.send[r];
    MPI_Alltoall(MPI_IN_PLACE, 1, MPI_INT, counts.data(), 1, MPI_INT, MPI_COMM_WORLD);
    for (std::size_t r = 0; r < counts.size(); ++r) {
      require_countable(std::int64_t{route.receive[r]} + counts[r]);
      route.receive[r + 1] = route.receive[r] + counts[r];
    }
  }

  // Only ranks that have something for each other meet, however many there are.
  void exchange(const Route& route, const void* out, void* in,
                std::size_t item_bytes) const override {
    const ItemType item(item_bytes);
    requests_.clear();
    for (int r = 0; r < size_; ++r) {
      if (const int count = route.receive[r + 1] - route.receive[r]; count > 0) {
        MPI_Irecv(static_cast<char*>(in) + item_bytes * route.receive[r], count, item.handle, r, 0,
                  MPI_COMM_WORLD, &requests_.emplace_back());
      }
      if (const int count = route.send[r + 1] - route.send[r]; count > 0) {
        MPI_Isend(static_cast<const char*>(out) + item_bytes * route.send[r], count, item.handle, r,
                  0, MPI_COMM_WORLD, &requests_.emplace_back());
      }
    }
    MPI_Waitall(static_cast<int>(requests_.size()), requests_.data(), MPI_STATUSES_IGNORE);
  }

 private:
  void gather_bytes(const void* own, void* all, std::size_t bytes) const override {
    MPI_Allgather(own, static_cast<int>(bytes), MPI_BYTE, all, static_cast<int>(bytes), MPI_BYTE,
                  MPI_COMM_WORLD);
  }
  void broadcast_items(void* items, std::size_t count, std::size_t item_bytes) const override {
    MPI_Bcast(items, static_cast<int>(count), ItemType(item_bytes).handle, 0, MPI_COMM_WORLD);
  }

  int size_ = 1;
  int rank_ = 0;
  int local_size_ = 1;
  int local_rank_ = 0;
  mutable std::vector<MPI_Request> requests_;
};

}  // namespace

std::unique_ptr<Ranks> start_ranks() { return std::make_unique<MpiRanks>(); }

}  // namespace md
