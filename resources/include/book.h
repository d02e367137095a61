// Stands in for the helper header of the book "CUDA by Example".
// Its names are supplied one by one where the compiler misses them.
#pragma once

#include <stdio.h>
