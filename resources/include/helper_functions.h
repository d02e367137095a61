// Stands in for a helper header of NVIDIA's samples.
// Its names are supplied one by one where the compiler misses them.
#pragma once

#include <assert.h>
#include <stdio.h>
