#include "tests/frontend/compiled.h"

namespace warplens {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Outline outlineOf(const std::string& text) {
    const Compiled compiled(text);
    EXPECT_TRUE(compiled.module) << compiled.said() << text;
    return compiled.module ? *compiled.translation.outline : Outline();
}

std::string edited(const std::string& text, const std::vector<TextEdit>& edits) {
    std::string result;
    size_t copied = 0;
    for (const TextEdit& edit : edits) {
        EXPECT_GE(edit.offset, copied);
        result += text.substr(copied, edit.offset - copied) + edit.text;
        copied = edit.offset + edit.length;
    }
    return result + text.substr(copied);
}

std::string toggled(const std::string& text) {
    const Outline outline = outlineOf(text);
    EXPECT_EQ(outline.syncPoints.size(), 1U) << text;
    return outline.syncPoints.empty() ? "" : edited(text, outline.syncPoints.front().toggle);
}

std::string inKernel(const std::string& body) {
    return "__global__ void k(int* a, float* f, int i) {\n" + body + "\n}\n";
}

std::string inMain(const std::string& body) {
    return "#define OK(call) if ((call) != cudaSuccess) return 1\nint main() {\n" + body + "\n}\n";
}

void expectPair(const std::string& first, const std::string& second) {
    EXPECT_EQ(toggled(first), second);
    EXPECT_EQ(toggled(second), first);
    EXPECT_NE(outlineOf(first).syncPoints.at(0).on, outlineOf(second).syncPoints.at(0).on);
}

TEST(SyncPoints, CommentABarrierOutAndBringItBack) {
    expectPair(inKernel("\u00A0 __syncthreads(); // wait"),
               inKernel("\u00A0 // __syncthreads(); // wait"));
    expectPair(inKernel("__syncwarp(3); i = 1;"), inKernel("/* __syncwarp(3); */ i = 1;"));
    expectPair(inKernel("if (i)\n __syncthreads();"),
               inKernel("if (i)\n (void)0 /* __syncthreads() */;"));
}

TEST(SyncPoints, CommentAHostWaitOutAndBringItBack) {
    expectPair(inMain("cudaDeviceSynchronize();"), inMain("// cudaDeviceSynchronize();"));
    expectPair(inMain("cudaThreadSynchronize();"), inMain("// cudaThreadSynchronize();"));
    expectPair(inMain("OK(cudaStreamSynchronize(0));"),
               inMain("OK(cudaSuccess /* cudaStreamSynchronize(0) */);"));
    EXPECT_EQ(toggled(inMain("//OK(cudaDeviceSynchronize());")),
              inMain("OK(cudaDeviceSynchronize());"));
}

TEST(SyncPoints, LeaveOutProseAndWhatWouldNotCompile) {
    for (const std::string& text : {
             inKernel("// __syncthreads() would not help"),
             inKernel("if (i) // __syncthreads();\n i = 1;"),
             inKernel("if (i) {}\n// __syncthreads();\nelse {}"),
             inKernel("#if 0\n__syncthreads();\n#endif"),
             "// __syncthreads();\n" + inKernel(""),
             inMain("// __syncthreads();"),
         }) {
        EXPECT_TRUE(outlineOf(text).syncPoints.empty()) << text;
    }
}

TEST(SyncPoints, MakeAnUpdateAtomicAndPlain) {
    expectPair(inKernel("a[i] += 2;"), inKernel("atomicAdd(&a[i], 2);"));
    expectPair(inKernel("if (i) *a -= i;"), inKernel("if (i) atomicSub(a, i);"));
    expectPair(inKernel("*(a + 1) |= 4;"), inKernel("atomicOr(a + 1, 4);"));
    expectPair(inKernel("f[i] -= 1 + i;"), inKernel("atomicAdd(&f[i], -(1 + i));"));
    expectPair(inKernel("__shared__ int s; s += i;"),
               inKernel("__shared__ int s; atomicAdd(&s, i);"));
    EXPECT_EQ(toggled(inKernel("a[a[i]]++;")), inKernel("atomicAdd(&a[a[i]], 1);"));
    EXPECT_EQ(toggled(inKernel("f[0] = f[0] + i;")), inKernel("atomicAdd(&f[0], i);"));
}

TEST(SyncPoints, OfferNoAtomicWhereNoneFits) {
    const std::string text = inKernel("int own[2]; own[i] += 1; i++; a[i] *= 2; i = a[0]++;\n"
                                      "((short*)a)[i] += 1; i = atomicAdd(a, 1); a[0] = a[1] + 1;");
    EXPECT_TRUE(outlineOf(text).syncPoints.empty());
}

TEST(SyncPoints, ComeOnceForATemplate) {
    const Outline outline = outlineOf("template <class T> __global__ void k(T* a) {\n"
                                      " __syncthreads();\n a[0] += 1;\n}\n"
                                      "template __global__ void k(int*);\n"
                                      "template __global__ void k(float*);");
    ASSERT_EQ(outline.syncPoints.size(), 2U);
    EXPECT_EQ(outline.syncPoints[0].text, "__syncthreads()");
    EXPECT_EQ(outline.syncPoints[1].text, "a[0]");
    EXPECT_EQ(outline.syncPoints[1].line, 3U);
    EXPECT_EQ(outline.barrierSlots.size(), 2U);
}

TEST(BarrierSlots, FollowEachStatement) {
    const std::string text = "__global__ void k(int* a) {\r\n"
                             "\tfor (int s = 1; s < 8; s *= 2) {\r\n"
                             "\t\tif (threadIdx.x < s) {\r\n"
                             "\t\t\ta[0] = s;\r\n"
                             "\t\t}  // half\r\n"
                             "\t}\r\n"
                             "\treturn;\r\n"
                             "}\r\n"
                             "int main() { int host = 0; }\r\n";
    const Outline outline = outlineOf(text);
    std::vector<std::string> places;
    places.reserve(outline.barrierSlots.size());
    for (const BarrierSlot& slot : outline.barrierSlots) {
        places.push_back(std::to_string(slot.afterLine) + " " + slot.place);
    }
    ASSERT_THAT(places,
                ElementsAre("4 inside the if of line 3", "5 inside the loop of line 2", "6 "));
    EXPECT_THAT(edited(text, outline.barrierSlots[1].insert),
                HasSubstr("}  // half\r\n\t\t__syncthreads();\r\n\t}"));
}

TEST(BarrierSlots, GiveALoopItsBraces) {
    const std::string text = inKernel("  while (i--)\n    a[i] = 0;");
    const Outline outline = outlineOf(text);
    ASSERT_EQ(outline.barrierSlots.size(), 2U);
    EXPECT_EQ(edited(text, outline.barrierSlots[0].insert),
              inKernel("  while (i--) {\n    a[i] = 0;\n    __syncthreads();\n  }"));
    EXPECT_EQ(edited(text, outline.barrierSlots[1].insert),
              inKernel("  while (i--)\n    a[i] = 0;\n  __syncthreads();"));
}

TEST(BarrierSlots, EachGiveOneBarrierOnALineOfTheirOwnOrNot) {
    const std::string text = "#define TWICE(s) { s; s; }\n" +
                             inKernel("int t[] = {1, 2}; /* two\nlines */\n"
                                      "#pragma unroll\n"
                                      "for (int v : t) for (;;) if (v) break; else a[v] = 0;\n"
                                      "do i--; while (i);\n"
                                      "if (i) for (; i; i--) { f[i] = 0; } else i = 1;\n"
                                      "switch (i) {\ncase 1: i = 2;\nbreak;\n}\n"
                                      "TWICE(i = 3)\n"
                                      "auto set = [&] { a[0] = 1; };");
    const Outline outline = outlineOf(text);
    EXPECT_GE(outline.barrierSlots.size(), 12U);
    for (const BarrierSlot& slot : outline.barrierSlots) {
        const std::string changed = edited(text, slot.insert);
        EXPECT_EQ(outlineOf(changed).syncPoints.size(), 1U) << changed;
    }
}

}  // namespace
}  // namespace warplens
