// The program reads an argument that it was not given.
#include <cstdlib>

int main(int argc, char **argv)
{
#ifdef FIXED
    if (argc < 2) return 0;
#endif
    return atoi(argv[1]);  // expect: null-pointer
}
