// Stands in for the console header of DOS and Windows.
// Its names are supplied one by one where the compiler misses them.
#pragma once
