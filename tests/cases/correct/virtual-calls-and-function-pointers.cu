// Kernels call virtual methods of local objects, and a function pointer fetched by the host.
struct Shape { __device__ virtual int area() const = 0; };
struct Square : Shape { int side = 3; __device__ int area() const override { return side * side; } };
struct Dot : Shape { __device__ int area() const override { return 0; } };

typedef int (*Op)(int);
__device__ int negate(int x) { return -x; }
__device__ Op chosen = negate;
__managed__ int out[2];

__global__ void measure(Op op)
{
    Square square;
    Dot dot;
    const Shape *shape = threadIdx.x ? (Shape *)&square : &dot;
    out[threadIdx.x] = op(shape->area());
}

int main()
{
    Op op;
    cudaMemcpyFromSymbol(&op, chosen, sizeof op);
    measure<<<1, 2>>>(op);
    cudaDeviceSynchronize();
    return out[0] != 0 || out[1] != -9;
}
