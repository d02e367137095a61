// Stands in for a header of Visual Studio's project template.
// Its names are supplied one by one where the compiler misses them.
#pragma once
