__global__ void pull(Body* bodies, float dt, int n) {
    int i = blockDim.x * blockIdx.x + threadIdx.x;
    if (i >= n) return;
    float force = 0;
    for (int j = 0; j < n; j++) {
        float dx = bodies[j].x - bodies[i].x;
        force += bodies[j].mass * dx * rsqrtf(dx * dx + SOFTENING);
    }
    bodies[i].vx += dt * force;
#ifndef FIXED
    bodies[i].x += dt * bodies[i].vx;  // expect: data-race
#endif
}
