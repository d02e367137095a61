// Random functions run as a kernel and on the host, and must agree to the bit.
#include "tests/engine/checker.h"

#include <fmt/format.h>

#include <random>

namespace warplens {
namespace {

using fmt::format;

constexpr int functionCount = 12;

/// Each thread has a State. The kernel calls the functions in turn with a shuffle after each, and
/// the host does the same for all threads at once.
constexpr const char* opening = R"(#include <cmath>
#include <cstdio>
#include <cstring>
#define BOTH __host__ __device__
struct State { unsigned w[4]; unsigned long long l; float f; short h; signed char c; };
// It also keeps a product from being contracted with a sum, which only the device would do.
BOTH float tame(float x) { return x > -1e6f && x < 1e6f ? x : 1.5f; }
BOTH State start(unsigned t) {
    return {{t, t * 2654435761u, 7, ~t}, t * 0x9e3779b97f4a7c15ull, t * 0.25f, short(-t), 3};
}
)";

constexpr const char* closing = R"(
__managed__ State results[80];
__global__ void run() {
    const unsigned t = blockIdx.x * 40 + threadIdx.x, mask = threadIdx.x < 32 ? ~0u : 0xff;
    State s = start(t);
#define STEP(f, n) s.w[0] += f(s, t); s.w[1] ^= __shfl_xor_sync(mask, s.w[0], n % 8);
    STEPS
    results[t] = s;
}
int main() {
    run<<<2, 40>>>();
    cudaDeviceSynchronize();
    State all[80];
    for (int t = 0; t < 80; ++t) all[t] = start(t);
#undef STEP
#define STEP(f, n) \
    for (int t = 0; t < 80; ++t) all[t].w[0] += f(all[t], t); \
    for (int t = 0; t < 80; ++t) all[t].w[1] ^= all[t ^ n % 8].w[0];
    STEPS
    for (int t = 0; t < 80; ++t)
        if (memcmp(&all[t], &results[t], 31) != 0) printf("thread %d differs\n", t);
})";

class Generator {
public:
    explicit Generator(unsigned seed) : random(seed) {}

    std::string program() {
        std::string text = opening;
        std::string steps = "#define STEPS";
        for (; function < functionCount; ++function) {
            text += format("BOTH unsigned f{}(State& s, unsigned t) {{\n"
                           "unsigned a = t, b = s.w[2];\n{}return a ^ b;\n}}\n",
                           function, block(3, false));
            steps += format(" STEP(f{0}, {0})", function);
        }
        return text + steps + closing;
    }

private:
    std::string pick(std::initializer_list<const char*> choices) {
        return choices.begin()[random() % choices.size()];
    }

    /// Fills in # with a word, @ with a real and ~ with a condition, one level further down.
    std::string expand(const std::string& pattern, int depth) {
        std::string text;
        for (const char c : pattern) {
            if (c == '#' || c == '@') {
                text += c == '#' ? word(depth - 1) : real(depth - 1);
            } else {
                text += c == '~' ? condition(depth - 1) : std::string(1, c);
            }
        }
        return text;
    }

    std::string word(int depth) {
        if (depth <= 0) {
            return pick({"a", "b", "t", "s.w[1]", "s.w[t % 4]", "3u", "0x80000001u",
                         "unsigned(s.h)", "unsigned(s.c)", "unsigned(s.l >> 20)"});
        }
        return expand(pick({"(# + #)", "(# - #)", "(# * #)", "(# ^ #)", "(# & #)", "(# | #)",
                            "(# / (# | 1))", "(# % (# | 1))", "unsigned(int(#) / int(# % 99 + 1))",
                            "unsigned(int(#) % int(# % 99 + 1))", "(# << # % 32)", "(# >> # % 32)",
                            "unsigned(int(#) >> # % 32)", "(~ ? # : #)", "unsigned(int(@))",
                            "unsigned(s.l / (# | 1))", "unsigned((long long)s.l >> # % 64)",
                            "min(#, #)", "unsigned(max(int(#), int(#)))"}),
                      depth);
    }

    std::string real(int depth) {
        if (depth <= 0) {
            return pick({"s.f", "0.1f", "float(t % 999)", "float(s.h)"});
        }
        return expand(pick({"tame(@ + @)", "tame(@ - @)", "tame(@ * @)", "tame(@ / @)",
                            "tame(fmaf(@, @, @))", "sqrtf(fabsf(@))", "floorf(@)", "tame(float(#))",
                            "tame(float(double(@) / 3))", "tame(float(int(#)))"}),
                      depth);
    }

    std::string condition(int depth) {
        return expand(depth <= 0 ? "(# % 3 == 0)"
                                 : pick({"(# < #)", "(int(#) >= int(#))", "(@ < @)", "(~ && ~)",
                                         "(~ || ~)", "(# % 4 != 1)"}),
                      depth);
    }

    std::string statement(int depth, bool inLoop) {
        const auto inner = [&](bool loops) { return block(depth - 1, loops); };
        switch (depth <= 0 ? 9 : random() % 10) {
        case 0:
        case 1:
            return expand("if ~ ", 3) + inner(inLoop) + "else " + inner(inLoop);
        case 2:
            return expand(format("for (unsigned i{0} = # % 5; i{0} > 0; --i{0}) ", depth), 2) +
                   inner(true);
        case 3:
            return format("{{ int n{0} = 0; do {1} while (++n{0} < 4 && {2}); }}\n", depth,
                          inner(true), condition(1));
        case 4:
            return expand("switch (# % 5) { case 0: ", 2) + inner(inLoop) +
                   "case 1: " + inner(inLoop) + "break; case 3: " + inner(inLoop) + "}\n";
        default:
            break;
        }
        if (inLoop && random() % 4 == 0) {
            return expand(pick({"if ~ break;\n", "if ~ continue;\n", "if (~ && ~) return #;\n"}),
                          2);
        }
        // Calls go to the first few functions only, or the work would grow exponentially.
        if (function > 2 && random() % 16 == 0) {
            return format("b += f{}(s, a);\n", random() % 3);
        }
        return expand(pick({"a += #;\n", "b ^= #;\n", "s.w[# % 4] += #;\n", "s.l = s.l * 31 + #;\n",
                            "s.f = @;\n", "s.h = #;\n", "s.c ^= #;\n"}),
                      3);
    }

    std::string block(int depth, bool inLoop) {
        std::string text = "{\n";
        for (auto count = 1 + random() % 3; count > 0; --count) {
            text += statement(depth, inLoop);
        }
        return text + "}\n";
    }

    std::mt19937 random;
    int function = 0;
};

class Differential : public testing::TestWithParam<unsigned> {};

TEST_P(Differential, AgreesWithTheHost) {
    const std::string source = Generator(GetParam()).program();
    const Checked checked = checkText(source);
    EXPECT_EQ(checked.exitStatus, 0) << checked.err;
    EXPECT_EQ(checked.out, "") << source;
}

INSTANTIATE_TEST_SUITE_P(, Differential, testing::Range(0U, 8U));

}  // namespace
}  // namespace warplens
