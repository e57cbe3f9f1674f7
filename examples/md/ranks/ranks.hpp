// The processes that share a run. This class is a single one; with MPI, start_ranks gives a derived
// class.
#pragma once

#include <cstddef>
#include <cstring>
#include <memory>
#include <vector>

namespace md {

// Rank r is sent the items from send[r] up to send[r + 1], and what it sends lands likewise at
// receive[r].
struct Route {
  explicit Route(int ranks) : send(static_cast<std::size_t>(ranks) + 1), receive(send) {}

  std::vector<int> send;
  std::vector<int> receive;
};

class Ranks {
 public:
  Ranks() = default;
  Ranks(const Ranks&) = delete;
  Ranks& operator=(const Ranks&) = delete;
  virtual ~Ranks() = default;

  virtual int size() const { return 1; }
  virtual int rank() const { return 0; }
  // The same among those on this machine.
  virtual int local_size() const { return 1; }
  virtual int local_rank() const { return 0; }

  // Ends the other ranks, after a failure that they cannot know about.
  virtual void abort(int /*status*/) const {}

  // All ranks make each of the following calls together.

  // Fills in `receive`.
  virtual void complete(Route& route) const { route.receive = route.send; }
  virtual void exchange(const Route& route, const void* out, void* in,
                        std::size_t item_bytes) const {
    if (route.send.back() > 0)
      std::memcpy(in, out, item_bytes * static_cast<std::size_t>(route.send.back()));
  }

  // Every rank's value, by rank. Callers fold them in that order, so sums have the same bits
  // everywhere and always.
  template <class T>
  std::vector<T> gather(const T& own) const {
    std::vector<T> all(static_cast<std::size_t>(size()));
    gather_bytes(&own, all.data(), sizeof(T));
    return all;
  }

  template <class T>
  T sum(const T& own) const {
    T total{};
    for (const T& part : gather(own)) total = total + part;
    return total;
  }

  // Gives every rank the string or vector of rank 0.
  template <class Container>
  void broadcast(Container& items) const {
    items.resize(gather(items.size()).front());
    broadcast_items(items.data(), items.size(), sizeof(typename Container::value_type));
  }

 private:
  virtual void gather_bytes(const void* own, void* all, std::size_t bytes) const {
    std::memcpy(all, own, bytes);
  }
  virtual void broadcast_items(void* /*items*/, std::size_t /*count*/,
                               std::size_t /*item_bytes*/) const {}
};

// Defined by either with_mpi.cpp or without_mpi.cpp.
std::unique_ptr<Ranks> start_ranks();

}  // namespace md
