// The qualifiers that Kokkos lacks. Use KOKKOS_FUNCTION and its relatives for everything else.
#pragma once

#include <Kokkos_Macros.hpp>

/// Keeps a function out of line, for rare paths that would cost registers or code in their callers.
#define TEAMPRIM_NOINLINE __attribute__((noinline))

/// Declares a constant at namespace scope that host and device code can both index and take the
/// address of.
#ifdef __CUDA_ARCH__
#define TEAMPRIM_DEVICE_CONSTANT __device__ constexpr
#else
#define TEAMPRIM_DEVICE_CONSTANT constexpr
#endif

/// Gives a struct one alignment on host and device, wide enough for 16-byte accesses.
#define TEAMPRIM_ALIGN16 alignas(16)

// Internal. Whether the compiler also makes device code, and whether it is doing so in this pass.
#if defined(__CUDACC__) || defined(__HIP__) || defined(SYCL_LANGUAGE_VERSION)
#define TEAMPRIM_DETAIL_GPU_COMPILER
#endif
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__) || defined(__SYCL_DEVICE_ONLY__)
#define TEAMPRIM_DETAIL_ON_DEVICE
#endif

// Internal. Intel's compiler for CPUs gives sub-groups of one to a kernel with a path that does not
// return.
#ifdef __SYCL_DEVICE_ONLY__
#define TEAMPRIM_DETAIL_NORETURN
#else
#define TEAMPRIM_DETAIL_NORETURN [[noreturn]]
#endif

// Internal. Items stay in registers only if every call is inlined and every loop over them
// unrolled. Host compilers do better, and finish sooner, when left to decide.
#ifdef TEAMPRIM_DETAIL_ON_DEVICE
#define TEAMPRIM_DETAIL_FN KOKKOS_FORCEINLINE_FUNCTION
#define TEAMPRIM_DETAIL_UNROLL _Pragma("unroll")
#define TEAMPRIM_DETAIL_NO_UNROLL _Pragma("unroll 1")
#else
#define TEAMPRIM_DETAIL_FN KOKKOS_INLINE_FUNCTION
#define TEAMPRIM_DETAIL_UNROLL
#define TEAMPRIM_DETAIL_NO_UNROLL
#endif

// Internal. For rare paths. With relocatable device code, a function that other files can call is
// compiled without its callers' limit on registers, and a kernel with a tight launch bound may then
// not call it. Intel's compiler for CPUs misaligns the stack for a call with many arguments.
#if defined(__CUDACC_RDC__) || defined(__SYCL_DEVICE_ONLY__)
#define TEAMPRIM_DETAIL_COLD KOKKOS_FORCEINLINE_FUNCTION
#else
#define TEAMPRIM_DETAIL_COLD TEAMPRIM_NOINLINE KOKKOS_INLINE_FUNCTION
#endif

// Internal. GCC keeps a short array in vector registers at -O2 only if the loop over it is
// unrolled.
#if defined(__GNUC__) && !defined(__clang__) && !defined(__CUDACC__)
#define TEAMPRIM_DETAIL_HOST_UNROLL _Pragma("GCC unroll 32")
#else
#define TEAMPRIM_DETAIL_HOST_UNROLL
#endif
