// Stands in for a helper header of NVIDIA's old SDK.
// Its names are supplied one by one where the compiler misses them.
#pragma once

#include <stdio.h>
