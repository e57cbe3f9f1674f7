// A fiber: a stack and a place to resume. On x86-64 a switch is a few moves; elsewhere it is
// swapcontext.

#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <new>

#include "support/sanitizer.hpp"

#if defined(__x86_64__) && defined(__ELF__) && !defined(TEAMPRIM_TEST_UCONTEXT)
// Pushes the callee-saved registers, leaves the stack pointer in *from, and undoes the same on the
// stack `to`.
extern "C" void teamprim_test_switch(void** from, void* to);
asm(R"(
.ifndef teamprim_test_switch
.pushsection .text.teamprim_test_switch,"axG",@progbits,teamprim_test_switch,comdat
.weak teamprim_test_switch
.type teamprim_test_switch,@function
teamprim_test_switch:
  pushq %rbp; pushq %rbx; pushq %r12; pushq %r13; pushq %r14; pushq %r15
  movq %rsp, (%rdi)
  movq %rsi, %rsp
  popq %r15; popq %r14; popq %r13; popq %r12; popq %rbx; popq %rbp
  ret
.size teamprim_test_switch, .-teamprim_test_switch
.popsection
.endif
)");
#else
#include <ucontext.h>
#ifndef TEAMPRIM_TEST_UCONTEXT
#define TEAMPRIM_TEST_UCONTEXT
#endif
#endif

namespace support::simt {

/// Default-constructed, it stands for the calling thread. Stacks are kept until the program ends.
class Fiber {
 public:
  bool has_stack() const { return bottom_ != nullptr; }

  /// The first switch to this fiber will call `entry`, which must call `entered` first and never
  /// return.
  void create(void (*entry)(), int number) {
    void* memory = mmap(nullptr, fence_bytes + stack_bytes, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED || mprotect(memory, fence_bytes, PROT_NONE) != 0)
      throw std::bad_alloc();
    char* const bottom = static_cast<char*>(memory) + fence_bytes;
    bottom_ = bottom;
    // Staggered, or the tops of all stacks would compete for the same cache sets.
    size_ = stack_bytes - static_cast<std::size_t>(number % 64) * 1088;
#ifdef TEAMPRIM_TEST_UCONTEXT
    getcontext(&context_);
    context_.uc_stack.ss_sp = bottom;
    context_.uc_stack.ss_size = size_;
    makecontext(&context_, entry, 0);
#else
    // From the top: a null return address, `entry`, and six registers.
    void** const top = reinterpret_cast<void**>(bottom + size_);
    top[-2] = reinterpret_cast<void*>(entry);
    context_ = top - 8;
#endif
  }

  /// Tells the address sanitizer that a new fiber runs, and learns where the stack of its starter
  /// is.
  static void entered([[maybe_unused]] Fiber& starter) {
#ifdef TEAMPRIM_TEST_ASAN
    __sanitizer_finish_switch_fiber(nullptr, &starter.bottom_, &starter.size_);
#endif
  }

  TEAMPRIM_TEST_UNSANITIZED void switch_to(Fiber& next) {
#ifdef TEAMPRIM_TEST_ASAN
    void* fake_stack = nullptr;
    __sanitizer_start_switch_fiber(&fake_stack, next.bottom_, next.size_);
#endif
#ifdef TEAMPRIM_TEST_UCONTEXT
    swapcontext(&context_, &next.context_);
#else
    teamprim_test_switch(&context_, next.context_);
#endif
#ifdef TEAMPRIM_TEST_ASAN
    __sanitizer_finish_switch_fiber(fake_stack, nullptr, nullptr);
#endif
  }

 private:
  static constexpr std::size_t stack_bytes = 1024 * 1024;  // only the pages in use cost memory
  static constexpr std::size_t fence_bytes = 64 * 1024;

#ifdef TEAMPRIM_TEST_UCONTEXT
  ucontext_t context_{};
#else
  void* context_ = nullptr;
#endif
  const void* bottom_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace support::simt
