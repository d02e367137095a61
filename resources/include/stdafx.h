// Stands in for the precompiled header of a Visual Studio project.
// Its names are supplied one by one where the compiler misses them.
#pragma once

#include <stdio.h>
