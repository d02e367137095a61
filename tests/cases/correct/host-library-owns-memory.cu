// Memory passes between the program and the C and C++ libraries.
#include <cstdlib>
#include <cstring>
#include <map>
#include <sstream>
#include <string>

int main()
{
    char *text = strdup("3 1 2");
    text = (char *)realloc(text, 64);
    strcat(text, " 4");
    std::istringstream in(text);
    free(text);
    int *v = (int *)aligned_alloc(64, 64), n = 0;
    while (in >> v[n]) n++;
    qsort(v, n, sizeof *v, [](const void *a, const void *b) { return *(const int *)a - *(const int *)b; });
    std::map<std::string, int> names{{std::string(40, 'x'), v[3]}};
    free(v);
    return names.begin()->second != 4;
}
