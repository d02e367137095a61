// A kernel walks a list whose nodes the host made with a managed operator new.
struct Node {
    Node *next;
    int value;
    void *operator new(size_t bytes) { void *p; cudaMallocManaged(&p, bytes); return p; }
    void operator delete(void *p) { cudaFree(p); }
};

__global__ void total(Node *head) { for (Node *n = head->next; n; n = n->next) head->value += n->value; }

int main()
{
    Node *head = nullptr;
    for (int i = 0; i < 50; i++) head = new Node{head, i};
    total<<<1, 1>>>(head);
    cudaDeviceSynchronize();
    int sum = head->value;
    while (Node *n = head) { head = n->next; delete n; }
    return sum != 1225;
}
