#include "gpu/device.hpp"

#include <cub/version.cuh>

namespace perf {
namespace {

constexpr int gpu_items = 1 << 27;
constexpr int blocks = 4096;
constexpr int threads = 256;
constexpr long long launch_cycles = 200'000;  // about 0.1 ms, many times what a launch takes

__global__ void generate_kernel(Input input, Word items, Word* to, Word words) {
  for (Word place = blockIdx.x * threads + threadIdx.x; place < words; place += blocks * threads) {
    to[place] = input_word(input, place, items);
  }
}

__global__ void hash_kernel(const Word* from, Word words, unsigned long long* total) {
  unsigned long long sum = 0;
#pragma unroll 4
  for (Word place = blockIdx.x * threads + threadIdx.x; place < words; place += blocks * threads) {
    sum += hash_term(from[place], place);
  }
  for (int distance = 16; distance > 0; distance /= 2) sum += __shfl_down_sync(~0U, sum, distance);
  if (threadIdx.x % 32 == 0) atomicAdd(total, sum);
}

__global__ void delay_kernel() {
  const long long start = clock64();
  while (clock64() - start < launch_cycles) {
  }
}

class Gpu final : public Machine {
 public:
  explicit Gpu(const std::string& libraries) {
    int device = 0;
    cudaDeviceProp properties{};
    check_cuda(cudaGetDevice(&device));
    check_cuda(cudaGetDeviceProperties(&properties, device));
    description_ = std::string(properties.name) + ", CUDA " +
                   std::to_string(CUDART_VERSION / 1000) + "." +
                   std::to_string(CUDART_VERSION / 10 % 100) + ", CUB " +
                   std::to_string(CUB_MAJOR_VERSION) + "." + std::to_string(CUB_MINOR_VERSION) +
                   "." + std::to_string(CUB_SUBMINOR_VERSION) + ", " + libraries;
    check_cuda(cudaEventCreate(&start_));
    check_cuda(cudaEventCreate(&stop_));
    total_ = reinterpret_cast<unsigned long long*>(allocate(2));
  }

  ~Gpu() override {
    for (void* block : memory_) cudaFree(block);
    cudaEventDestroy(start_);
    cudaEventDestroy(stop_);
  }

  std::string description() const override { return description_; }
  int items() const override { return gpu_items; }
  double warm_up_seconds() const override { return 0; }

  Word* allocate(std::size_t words) override {
    void* block = nullptr;
    check_cuda(cudaMalloc(&block, words * sizeof(Word)));
    memory_.push_back(block);
    return static_cast<Word*>(block);
  }

  const int* upload(const std::vector<int>& values) override {
    Word* to = allocate(values.size());
    check_cuda(cudaMemcpyAsync(to, values.data(), values.size() * sizeof(int),
                               cudaMemcpyHostToDevice, stream()));
    finish();
    return reinterpret_cast<const int*>(to);
  }

  void generate(Input input, int items, Word* to, std::size_t words) override {
    generate_kernel<<<blocks, threads, 0, stream()>>>(input, items, to, static_cast<Word>(words));
  }

  void poison(Word* to, std::size_t words) override {
    check_cuda(cudaMemsetAsync(to, poison_byte, words * sizeof(Word), stream()));
  }

  void copy(const Word* from, Word* to, std::size_t words) override {
    check_cuda(cudaMemcpyAsync(to, from, words * sizeof(Word), cudaMemcpyDeviceToDevice, stream()));
  }

  std::uint64_t hash(const Word* from, std::size_t words) override {
    unsigned long long total = 0;
    check_cuda(cudaMemsetAsync(total_, 0, sizeof(total), stream()));
    hash_kernel<<<blocks, threads, 0, stream()>>>(from, static_cast<Word>(words), total_);
    check_cuda(cudaMemcpyAsync(&total, total_, sizeof(total), cudaMemcpyDeviceToHost, stream()));
    finish();
    return total;
  }

  double seconds(const std::function<void()>& call, Clock clock) override {
    if (clock == Clock::wall) {
      finish();
    } else {
      delay_kernel<<<1, 1, 0, stream()>>>();
    }
    check_cuda(cudaEventRecord(start_, stream()));
    call();
    check_cuda(cudaEventRecord(stop_, stream()));
    finish();
    float milliseconds = 0;
    check_cuda(cudaEventElapsedTime(&milliseconds, start_, stop_));
    return milliseconds * 1e-3;
  }

 private:
  static void finish() {
    check_cuda(cudaStreamSynchronize(stream()));
    check_cuda(cudaGetLastError());
  }

  std::string description_;
  std::vector<void*> memory_;
  unsigned long long* total_ = nullptr;
  cudaEvent_t start_ = nullptr;
  cudaEvent_t stop_ = nullptr;
};

void plain_copy(const Job& job) {
  check_cuda(cudaMemcpyAsync(job.out, job.in, job.items * sizeof(Word), cudaMemcpyDeviceToDevice,
                             stream()));
}

const Registration registration([] {
  add({"tile/load_store", "copy", "", "cudaMemcpy", plain_copy});
});

}  // namespace

void check_cuda(cudaError_t status) {
  if (status != cudaSuccess) throw MachineLost(std::string("CUDA: ") + cudaGetErrorString(status));
}

std::unique_ptr<Machine> make_gpu(const std::string& libraries) {
  return std::make_unique<Gpu>(libraries);
}

}  // namespace perf
