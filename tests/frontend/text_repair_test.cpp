#include "engine/frontend/text_repair.h"
#include "engine/frontend/tokens.h"
#include "tests/frontend/compiled.h"

#include <random>

namespace warplens {
namespace {

using testing::HasSubstr;

std::string repaired(const std::string& text) {
    std::vector<Adjustment> adjustments;
    std::string result = repairText("test.cu", text, adjustments);
    EXPECT_EQ(result.size(), text.size());
    EXPECT_EQ(lineOf(result, result.size()), lineOf(text, text.size()));
    return result;
}

/// The repaired text, with one space for every run of them.
std::string squeezed(const std::string& text) {
    std::string result;
    for (const char c : repaired(text)) {
        if (c != ' ' || !result.ends_with(' ')) {
            result += c;
        }
    }
    return std::string(trimmed(result));
}

TEST(TextRepair, LeavesPlainCodeAlone) {
    const std::string text = "#include <vector>\n"
                             "std::vector<std::vector<std::vector<int> > > v(1'000);\n"
                             "template <> S operator<< <int>(S, int);\n"
                             "void main_loop(); auto* p = &lt;\n"
                             "int main() { k<<<1, 2>>>('\"'); }\n";
    std::vector<Adjustment> adjustments;
    EXPECT_EQ(repairText("test.cu", text, adjustments), text);
    EXPECT_TRUE(adjustments.empty());
}

TEST(TextRepair, LeavesCommentsAndStringsAlone) {
    const std::string text = "// \u201Ca\u201D \u2013 b\u00A0\n/*\n```\n*/ "
                             "f(\"\u201Cx\u201D \u2013\u00A0\", R\"(\"\u2013)\");";
    EXPECT_EQ(repaired(text), text);
}

TEST(TextRepair, LeavesNamesInOtherScriptsAlone) {
    const std::string text = "int \u0420\u0413\u0451, \u4E2D;";
    EXPECT_EQ(repaired(text), text);
}

TEST(TextRepair, MakesEverySpacePlain) {
    EXPECT_EQ(squeezed("int\u00A0a\u2003=\u30001\u202F;"), "int a = 1 ;");
    EXPECT_EQ(squeezed("int\xA0x;"), "int x;");
}

TEST(TextRepair, SplitsNoNameOrNumber) {
    EXPECT_EQ(squeezed("\uFEFFthread\u200BIdx.x\u00AD+1e\u20135;"), "threadIdx.x+1e-5 ;");
    EXPECT_EQ(squeezed("p\u2013>x \u2212= 1;"), "p->x -= 1;");
}

TEST(TextRepair, StraightensQuotes) {
    EXPECT_EQ(squeezed("f(\u201Cit\u2019s \u2013 %d\\n\u201D, \u2018x\u2019);"),
              "f( \"it\u2019s \u2013 %d\\n\" , 'x' );");
    EXPECT_EQ(squeezed("f(\"a\u201D);"), "f(\"a\" );");
    EXPECT_EQ(squeezed("f(\x93x\x94);"), "f(\"x\");");
}

TEST(TextRepair, ReadsALoneDashAsDecrement) {
    EXPECT_EQ(squeezed("i\u2013; j\u2013\u2013;"), "i-- ; j-- ;");
}

TEST(TextRepair, ReadsADashAsDecrementWhereAMinusWouldDoNothing) {
    for (const std::string code : {"for (;; @i) {}", "{ @i; }", "while (@i) {}", "if (f(a)) @i;",
                                   "a[@i];", "while (i@ > 0) {}"}) {
        const std::string text = std::string(code).replace(code.find('@'), 1, "\u2013");
        EXPECT_THAT(repaired(text), HasSubstr("--")) << code;
    }
    for (const std::string code :
         {"x = @i;", "(a + b) @i;", "int a[] = {@i, i};", "p@>x;", "a[@i + 4];"}) {
        const std::string text = std::string(code).replace(code.find('@'), 1, "\u2013");
        EXPECT_THAT(repaired(text), testing::Not(HasSubstr("--"))) << code;
    }
}

TEST(TextRepair, LeavesAVariableCalledAmpAlone) {
    const std::string text = "float amp; float* p = &amp; bool b = 1 < 2;";
    EXPECT_EQ(repaired(text), text);
}

TEST(TextRepair, RemovesQuoteMarksAndProse) {
    EXPECT_EQ(squeezed("> int a;\n> int b;"), "int a;\n int b;");
    EXPECT_EQ(squeezed("Look:\n__global__ void k() {}\nThanks!"), "__global__ void k() {}");
    const std::string text = "template <class T>\n__global__ void k() {}\nINSTANTIATE(int)";
    EXPECT_EQ(repaired(text), text);
}

TEST(TextRepair, ReadsFullWidthFormsAndHtmlEscapes) {
    EXPECT_EQ(squeezed("f\uFF08a\uFF0Cb\uFF09\uFF1B"), "f(a,b);");
    EXPECT_EQ(squeezed("k&lt;&lt;&lt;1, 2&gt;&gt;&gt;(&amp;a);"), "k<<<1 , 2>>>(&a );");
}

TEST(TextRepair, JoinsLaunchBrackets) {
    EXPECT_EQ(repaired("k << <n >> 1, 2 >> > (a);"), "k <<< n >> 1, 2 >>>  (a);");
    EXPECT_EQ(repaired("k<int> < < <1, 2> > >();"), "k<int> <<<  1, 2>>>  ();");
}

TEST(TextRepair, RemovesFencesWithTheirProse) {
    EXPECT_EQ(squeezed("Here's my code:\n```cuda\nint a;\n```\nWhy?"), "int a;");
    EXPECT_EQ(squeezed("[code]int a;[/code]"), "int a;");
    EXPECT_EQ(squeezed("int a;\n```"), "int a;");
}

TEST(TextRepair, RemovesLineNumbers) {
    EXPECT_EQ(squeezed("1 int a;\n2\n3 int b;"), "int a;\n \n int b;");
}

TEST(TextRepair, KeepsLengthAndLinesOfAnyText) {
    const std::vector<std::string> pieces{
        "\"",     "'",       "\\",     "\n",     "\r\n", "/*",    "*/",   "//",
        "R\"(",   "<",       ">",      "(",      ";",    " ",     "#",    "```",
        "[code]", "[/code]", "main",   "void ",  "\xE2", "\x93",  "&lt;", "\u201C",
        "\u2019", "\u2013",  "\u200B", "\u00A0", "1",    "\u2026"};
    for (unsigned seed = 0; seed < 5000; ++seed) {
        std::mt19937 random(seed);
        std::string text;
        for (int i = 0; i < 14; ++i) {
            text += pieces[random() % pieces.size()];
        }
        SCOPED_TRACE(text);
        repaired(text);
    }
}

TEST(TextRepair, GivesMainItsType) {
    EXPECT_TRUE(compiles("void main() { return; }"));
    EXPECT_TRUE(compiles("main() {}"));
    EXPECT_TRUE(compiles("int _tmain(int argc, _TCHAR* argv[]) { return 0; }"));
}

TEST(TextRepair, IsToldInOneNoteFromTheDeviceSide) {
    const std::string text = "__global__ void k() {}\nvoid\u00A0main() {\n k << <1, 1 >> > ();\n}";
    const Compiled device(text);
    ASSERT_EQ(device.translation.findings.size(), 1U);
    const Finding& note = device.translation.findings.front();
    EXPECT_EQ(note.kind, "adjusted-source");
    EXPECT_EQ(note.severity, Severity::Note);
    EXPECT_EQ(note.line, 2U);
    EXPECT_THAT(note.explanation, HasSubstr("void main is read as int main (line 2)"));
    EXPECT_THAT(note.explanation, HasSubstr("are ignored (line 3)"));
    EXPECT_EQ(Compiled(text, Side::Host).said(), "");
}

TEST(TextRepair, ReachesLocalHeaders) {
    const Scratch folder;
    folder.write("size.h", "const\u00A0int size = 4;\n");
    Request request = requestFor("#include \"size.h\"\nint main() { return size; }");
    request.sources.front().path = folder.path / "test.cu";
    EXPECT_TRUE(compiles(request));
    EXPECT_EQ(Compiled(request).translation.findings.at(0).file, folder.path / "size.h");
}

}  // namespace
}  // namespace warplens
