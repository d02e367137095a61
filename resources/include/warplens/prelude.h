// Read before every CUDA source: what nvcc declares without being asked.
#pragma once

#include <__clang_cuda_runtime_wrapper.h>
#include <warplens/host_prelude.h>

// Clang ignores the attribute. The front end finds these variables by their section.
#undef __managed__
#define __managed__ __attribute__((device, section("warplens.managed")))
