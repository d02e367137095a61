#include "engine/frontend/header_cache.h"
#include "engine/frontend/preamble.h"
#include "tests/frontend/compiled.h"

#include <cstdlib>

namespace warplens {
namespace {

namespace fs = std::filesystem;

std::string directivesIn(const std::string& text) {
    return splitPreamble({{}, "test.cu", text}, {}).directives;
}

TEST(Preamble, EndsWithTheLastLeadingInclude) {
    EXPECT_EQ(
        directivesIn("// A\n#define A\n#include <a.h> // a\n#define N 4\nint x;\n#include <b.h>"),
        "#define A\n#include <a.h>\n");
}

TEST(Preamble, TakesAConditionWholeOrNotAtAll) {
    const std::string whole = "#ifdef _WIN32\n#include <a.h>\n#else\n#include <b.h>\n#endif\n";
    EXPECT_EQ(directivesIn(whole), whole);
    EXPECT_EQ(directivesIn("#ifndef GUARD\n#include <a.h>\nint x;\n#endif"), "");
}

class HeaderCache : public testing::Test {
protected:
    void SetUp() override {
        if (const char* value = std::getenv("XDG_CACHE_HOME")) {
            usual = value;
        }
        setenv("XDG_CACHE_HOME", folder.path.c_str(), 1);
    }

    void TearDown() override { setenv("XDG_CACHE_HOME", usual.c_str(), 1); }

    [[nodiscard]] std::vector<fs::path> files() const {
        return {fs::directory_iterator(folder.path / "warplens/headers"), {}};
    }

    TemporaryFolder folder;
    std::string usual;
};

std::string program(int size) {
    return "#include <stdio.h>\n#define N " + std::to_string(size) + "\nint main() { puts(\"\"); }";
}

TEST_F(HeaderCache, ServesEditsBelowTheIncludes) {
    EXPECT_TRUE(Compiled(program(1)).module);
    EXPECT_TRUE(Compiled(program(2)).module);
    EXPECT_EQ(files().size(), 1U);
}

TEST_F(HeaderCache, ReplacesADamagedFile) {
    EXPECT_TRUE(Compiled(program(1)).module);
    const uintmax_t whole = fs::file_size(files().at(0));
    for (const uintmax_t size : {uintmax_t{0}, uintmax_t{100}, whole / 2}) {
        fs::resize_file(files().at(0), size);
        const Compiled compiled(program(1));
        EXPECT_TRUE(compiled.module) << compiled.said();
        EXPECT_GT(fs::file_size(files().at(0)), whole / 2);
    }
}

TEST_F(HeaderCache, IsNotNeeded) {
    folder.write("warplens", "a file where the folder should be");
    EXPECT_TRUE(compiles(program(1)));
}

TEST_F(HeaderCache, EvictsWhatWasUsedLongestAgo) {
    int age = 0;
    for (const char* name : {"new", "middle", "old"}) {
        folder.write(name, "1234");
        fs::last_write_time(folder.path / name,
                            fs::file_time_type::clock::now() - std::chrono::hours(++age));
    }
    evictHeaders(folder.path, 8);
    EXPECT_TRUE(fs::exists(folder.path / "new"));
    EXPECT_TRUE(fs::exists(folder.path / "middle"));
    EXPECT_FALSE(fs::exists(folder.path / "old"));
}

}  // namespace
}  // namespace warplens
