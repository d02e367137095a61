// A buffer class is passed by value, so its destructor frees the memory twice.
struct Buffer {
    int *p;
    Buffer(int n) { cudaMalloc(&p, n * sizeof(int)); }
    ~Buffer() { cudaFree(p); }  // expect: invalid-free
};

#ifndef FIXED
void clear(Buffer b) { cudaMemset(b.p, 0, 16); }
#else
void clear(Buffer &b) { cudaMemset(b.p, 0, 16); }
#endif

int main()
{
    Buffer b(4);
    clear(b);
}
